//! `speed`: each variant on one core of this machine.

use anyhow::Result;
use clap::Args;
use lwc_ciphers::Backend;
use lwc_ciphers::runtime::{AnyCipher, Mode, Suite, VARIANTS, VariantInfo};
use std::io::Write;
use std::time::{Duration, Instant};
use std::{array, hint::black_box};

/// Just over 16 KiB, and whole blocks of every size.
const MESSAGE_BYTES: usize = 16_896;

const TIME_FOR_EACH: Duration = Duration::from_millis(10);

const MODES: [Mode; 6] = [Mode::Ecb, Mode::CtrLe, Mode::Cbc, Mode::Xts, Mode::Eax, Mode::Ocb];

#[derive(Args)]
#[command(after_help = "Examples:
  lwc speed
  lwc speed speck128/128 simon128/128")]
pub struct Arguments {
    /// The variants to measure [default: all]
    #[arg(value_parser = VariantInfo::find)]
    ciphers: Vec<&'static VariantInfo>,
}

pub fn run(Arguments { ciphers }: &Arguments, out: &mut impl Write) -> Result<()> {
    writeln!(
        out,
        "GB/s encrypting {MESSAGE_BYTES} bytes on one core, with {}\n",
        Backend::active()
    )?;
    writeln!(out, "{:13}{}", "", MODES.map(|mode| format!("{mode:>8}")).concat())?;
    for variant in VARIANTS.iter().filter(|variant| ciphers.is_empty() || ciphers.contains(variant))
    {
        write!(out, "{:13}", variant.to_string())?;
        for mode in MODES {
            match Suite::new(variant, variant.orders[0], mode) {
                Ok(suite) => write!(out, "{:8.2}", gigabytes_a_second(suite)?)?,
                Err(_) => write!(out, "{:>8}", "-")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The best of many runs, which is what survives a busy machine.
fn gigabytes_a_second(suite: Suite) -> Result<f64> {
    let (bytes, block_size): ([u8; 64], _) =
        (array::from_fn(|i| i as u8), suite.variant().block_size);
    let cipher = AnyCipher::without_data_limit(suite, &bytes[..suite.key_size()])?;
    let iv = &bytes[..block_size.min(*suite.iv_sizes().end())];
    let (message, tag) = (&mut vec![0; MESSAGE_BYTES], &mut vec![0; block_size]);
    let (mut best, began) = (Duration::MAX, Instant::now());
    while began.elapsed() < TIME_FOR_EACH {
        let start = Instant::now();
        for _ in 0..4 {
            match suite.mode().has_tag() {
                true => cipher.seal(iv, &[], black_box(message), tag)?,
                false => cipher.encrypt(iv, black_box(message))?,
            }
        }
        best = best.min(start.elapsed() / 4);
    }
    Ok(MESSAGE_BYTES as f64 / best.as_nanos() as f64)
}
