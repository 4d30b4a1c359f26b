//! Times every variant, byte order, mode, size and back end, and prints the worst cells first.
//! `docs/performance.md` explains the output.

mod cells;
mod chart;
mod cliffs;
mod cryptopp;
mod ecosystem;
mod jobs;
mod limit;
#[path = "../common/race.rs"]
mod race;
mod supercop;
mod table;
#[cfg(feature = "rayon")]
mod threads;
mod timer;

use clap::{Parser, ValueEnum};
use lwc::Entry;
use lwc_simd::Backend;
use std::{error::Error, path::PathBuf};
use supercop::Supercop;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Each variant at 16 KiB.
    Table,
    /// Every cell against its processor limit.
    Cells,
    /// Lengths up to 4 KiB that take longer than a longer message.
    Cliffs,
    /// One block, key set-up, and the `ctr` and `cbc` crates, beside `speck-cipher`.
    Ecosystem,
    /// Sectors, IDs and random numbers.
    Jobs,
    /// Beside Crypto++, if it is installed.
    Cryptopp,
    /// Beside the libraries that `--supercop` names.
    Supercop,
    /// The `par_` calls on rayon's threads, if built with `--features rayon`.
    Threads,
}

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench matrix --")]
struct Options {
    /// The sections to run; all of them by default.
    sections: Vec<Section>,
    /// Keep the ciphers whose name starts with this, such as `simon` or `Speck64/128`.
    #[arg(long, default_value = "")]
    only: String,
    /// The largest message to time, in bytes.
    #[arg(long, default_value_t = 64 << 20)]
    largest: usize,
    /// How many of the worst rows to print for each back end and size.
    #[arg(long, default_value_t = 3)]
    worst: usize,
    /// Shared libraries that export `crypto_stream_<variant>ctr_<level>_xor`.
    #[arg(long, num_args = 1.., value_name = "LIBRARY")]
    supercop: Vec<PathBuf>,
    /// Draw speed against message size into this SVG file.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// `cargo bench` passes this, and `cargo test --benches` does not.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Outcome {
    let options = Options::parse();
    if !options.bench {
        println!("skipped: the matrix runs under `cargo bench`");
        return Ok(());
    }
    let prefix = options.only.to_lowercase().replace('/', "_");
    let entries: Vec<&Entry> =
        lwc::catalog().iter().filter(|e| e.name.to_lowercase().starts_with(&prefix)).collect();
    if entries.is_empty() {
        return Err(format!("no cipher's name starts with {}", options.only).into());
    }
    let peers = Supercop::load(&options.supercop)?;

    let all = options.sections.is_empty();
    for section in if all { Section::value_variants() } else { &options.sections } {
        match section {
            Section::Table => table::report(&entries)?,
            Section::Cells => cells::report(&entries, options.largest, options.worst)?,
            Section::Cliffs => cliffs::report(&entries, options.worst)?,
            Section::Ecosystem => ecosystem::report(),
            Section::Jobs => jobs::report(),
            Section::Cryptopp => cryptopp::report(&entries)?,
            Section::Supercop => supercop::report(&peers, &entries)?,
            #[cfg(feature = "rayon")]
            Section::Threads => threads::report(),
            #[cfg(not(feature = "rayon"))]
            Section::Threads => println!("\nskipped: threads need --features rayon"),
        }
        Backend::best().select()?;
    }
    options.chart.map_or(Ok(()), |path| chart::draw(&path, &peers))
}

/// The back ends that this processor has, fastest first. Prints the others as skipped.
fn backends() -> Vec<Backend> {
    let (available, missing): (Vec<Backend>, _) =
        Backend::ALL.iter().rev().partition(|backend| backend.is_available());
    missing.iter().for_each(|backend| println!("skipped: this processor has no {backend}"));
    available
}
