//! Runs each variant on each simulated board, built for size and for speed, and prints Markdown.

mod flash;
mod jobs;
mod limits;
#[allow(dead_code, reason = "the firmware checks the blocks")]
#[path = "../../../src/published.rs"]
mod published;
mod simulate;

use anyhow::{Context, Result, ensure};
use lwc_trace::Spec;
use published::{PUBLISHED, Published};
use simulate::{BOARDS, Board, Goal, Report};
use std::thread;

const USAGE: &str = "\
usage: table [--board cortex-m3|cortex-m0|rv32|avr] [--features FEATURES] [--jobs | CIPHER...]

Measures the ciphers named, such as Speck64/128, or else all 25. With --jobs it measures whole
packets beside the peers instead. FEATURES are those of the firmware.
Fails on a wrong result, a count that depends on a secret, or a figure over its limit.";

/// The symbol of each call, and its heading.
const COLUMNS: [(&str, &str); 9] = [
    ("set_up", "set-up"),
    ("encrypt", "encrypt"),
    ("decrypt", "decrypt"),
    ("ctr", "CTR, 64 B"),
    ("eax", "EAX, 64 B"),
    ("fly_set_up", "on the fly: set-up"),
    ("fly_encrypt", "encrypt"),
    ("fly_decrypt_set_up", "set-up to decrypt"),
    ("fly_decrypt", "decrypt"),
];

fn row(name: &str, report: &Report) -> String {
    let cells = COLUMNS.map(|(call, _)| match report.costs.get(call) {
        Some(cost) => format!("{} / {} / {}", cost.count, cost.flash, cost.stack),
        None => "–".into(),
    });
    format!(
        "| {name} | {}, {} | {} |\n",
        report.ram["stored"],
        report.ram["fly"],
        cells.join(" | ")
    )
}

/// Both of a board's tables, and what was wrong.
fn tables(board: &Board, variants: &[&Published], features: &str) -> (String, Vec<String>) {
    let (mut text, mut faults) = (String::new(), Vec::new());
    for goal in [Goal::Size, Goal::Speed] {
        let title = format!("{}, built for {goal}", board.name);
        let headings = COLUMNS.map(|(_, heading)| heading).join(" | ");
        text += &format!("### {title}\n\nEach cell is {} / flash / stack.\n\n", board.unit);
        text += &format!("| cipher | RAM: stored, on the fly | {headings} |\n");
        text += &format!("|{}\n", " --- |".repeat(2 + COLUMNS.len()));
        for variant in variants {
            let checked =
                simulate::measure(board, goal, Some(variant.name), features).and_then(|report| {
                    text += &row(variant.name, &report);
                    limits::check(board, goal, variant, &report)
                });
            faults.extend(
                checked.err().map(|cause| format!("{} on {title}: {cause:#}", variant.name)),
            );
        }
        text += "\n";
    }
    (text, faults)
}

fn find(name: &str) -> Result<&'static Published> {
    let spec = Spec::find(name)?;
    let found = PUBLISHED.iter().find(|variant| Spec::find(variant.name) == Ok(spec));
    found.with_context(|| format!("{spec} has no published vector"))
}

fn main() -> Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    let mut boards = Vec::from(BOARDS);
    if let Some(name) = arguments.opt_value_from_str::<_, String>("--board")? {
        boards.retain(|board| board.name.eq_ignore_ascii_case(&name));
        ensure!(!boards.is_empty(), "`{name}` is not a board\n\n{USAGE}");
    }
    let features: String = arguments.opt_value_from_str("--features")?.unwrap_or_default();
    if arguments.contains("--jobs") {
        return jobs::print(&boards);
    }
    let names = arguments.finish();
    let mut variants: Vec<_> =
        names.iter().map(|name| find(&name.to_string_lossy())).collect::<Result<_>>()?;
    if variants.is_empty() {
        variants.extend(&PUBLISHED);
    }

    let mut faults = Vec::new();
    thread::scope(|scope| {
        let runs = boards.iter().map(|board| scope.spawn(|| tables(board, &variants, &features)));
        for run in runs.collect::<Vec<_>>() {
            let (text, found) = run.join().expect("the firmware reports every call");
            print!("{text}");
            faults.extend(found);
        }
    });
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
