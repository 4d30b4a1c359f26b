//! Speed against message size, key set-up included on both sides.

use crate::timer::{Buffer, KEY, Work, on_the_fly, race};
use crate::{Outcome, supercop::Supercop};
use cipher::{KeyIvInit, StreamCipher};
use lwc_simd::{Backend, Endian};
use plotters::prelude::*;
use std::{hint::black_box, path::Path};

const COLORS: [RGBColor; 3] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115)];

fn speck_cipher(data: &mut [u8]) {
    let key = &black_box(KEY)[..16];
    let stream = ctr::Ctr128BE::<speck_cipher::Speck128_128>::new_from_slices(key, key);
    stream.expect("16 bytes each").apply_keystream(data);
}

pub fn draw(path: &Path, peers: &[Supercop]) -> Outcome {
    let root = SVGBackend::new(path, (960, 400)).into_drawing_area();
    root.fill(&WHITE)?;
    let mut buffer = Buffer::new(1 << 16);
    for (name, panel) in ["Speck128/128", "Simon128/128"].into_iter().zip(root.split_evenly((1, 2)))
    {
        let entry = lwc::find(name, Endian::Little).expect("the variant exists");
        let mut lines: Vec<(String, Work<'_>)> =
            vec![(format!("lwc, on the fly, {}", Backend::active()), on_the_fly(entry))];
        let best_peer = peers.iter().find(|peer| peer.entry.name == entry.name);
        lines.extend(best_peer.map(|peer| (format!("SUPERCOP, {}", peer.level), peer.work())));
        if entry.family() == "Speck" {
            lines.push(("speck-cipher with ctr".into(), Box::new(speck_cipher)));
        }
        let (labels, mut works): (Vec<_>, Vec<_>) = lines.into_iter().unzip();

        // Four sizes to a doubling, so that most are not round.
        let sizes = (16..=64).map(|step| 2f64.powf(f64::from(step) / 4.0).round());
        let rows: Vec<(f64, Vec<f64>)> = sizes
            .map(|size| {
                (
                    size,
                    race(buffer.first(size as usize), 5000, &mut works)
                        .iter()
                        .map(|ns| size / ns)
                        .collect(),
                )
            })
            .collect();
        let top = rows.iter().flat_map(|row| &row.1).fold(0.0, |top: f64, &speed| top.max(speed));

        let mut chart = ChartBuilder::on(&panel)
            .caption(format!("{name}, counter mode with key set-up"), ("sans-serif", 20))
            .margin(16)
            .margin_right(28)
            .x_label_area_size(40)
            .y_label_area_size(44)
            .build_cartesian_2d((16.0..65536.0).log_scale().base(4.0), 0.0..top * 1.05)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 15))
            .x_label_formatter(&|size| format!("{size:.0}"))
            .x_desc("message bytes")
            .y_desc("GB/s")
            .draw()?;
        for (index, (label, color)) in labels.into_iter().zip(COLORS).enumerate() {
            let style = color.stroke_width(2);
            chart
                .draw_series(LineSeries::new(rows.iter().map(|row| (row.0, row.1[index])), style))?
                .label(label)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend
            .position(SeriesLabelPosition::UpperLeft)
            .label_font(("sans-serif", 15))
            .background_style(WHITE)
            .draw()?;
    }
    Ok(root.present()?)
}
