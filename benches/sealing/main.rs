//! The safe path beside its peers, in one run: OCB, EAX, links, images, IDs, and ciphers chosen by name.
//!
//! `cargo bench --bench sealing -- [SECTION]...` runs the named sections, or all of them.

mod by_name;
mod ids;
mod links;
mod modes;
#[path = "../common/race.rs"]
mod race;

use lwc_simd::Backend;
use std::{env, process::ExitCode};

/// The time that each piece of work gets for each figure, in microseconds.
const MICROS: u64 = 40_000;

fn main() -> ExitCode {
    let sections: [(&str, fn()); 7] = [
        ("peers", modes::beside_peers),
        ("shares", modes::as_a_share_of_ecb),
        ("links", links::one_packet),
        ("bursts", links::bursts),
        ("images", links::images),
        ("ids", ids::beside_fpe),
        ("by-name", by_name::beside_types),
    ];
    let wanted = Vec::from_iter(env::args().skip(1).filter(|argument| argument != "--bench"));
    let names = sections.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no section {unknown}; they are {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let fastest = Backend::active();
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            fastest.select().expect("it was active");
            println!("\n## {name}, on {fastest}\n");
            run();
        }
    }
    ExitCode::SUCCESS
}

/// Prints the head of a Markdown table.
fn head(columns: &[impl ToString]) {
    let names = Vec::from_iter(columns.iter().map(ToString::to_string));
    println!("| | {} |\n| --- |{}", names.join(" | "), " --: |".repeat(names.len()));
}

fn row(name: &str, figures: impl IntoIterator<Item = f64>, decimals: usize) {
    let cells = Vec::from_iter(figures.into_iter().map(|figure| format!("{figure:.decimals$}")));
    println!("| {name} | {} |", cells.join(" | "));
}
