//! The tables of whole jobs.

use crate::limits;
use crate::simulate::{self, AVR, Board, Goal};
use anyhow::{Context, Result};

/// The symbol of each job, and its heading.
const JOBS: [(&str, &str); 9] = [
    ("link_ocb", "link, `Ocb<Speck128_128>`"),
    ("link_compact", "the same, `CompactSealer`"),
    ("link_eax", "link, `Eax<Speck64_128>`"),
    ("link_simon", "link, `Eax<Simon64_128>`"),
    ("link_twine", "link, `Eax<Twine128>`"),
    ("bare_ocb", "`Ocb<Speck128_128>` alone"),
    ("ascon", "Ascon-AEAD128"),
    ("chacha", "ChaCha20-Poly1305"),
    ("felics", "FELICS's counter mode"),
];

pub fn print(boards: &[Board]) -> Result<()> {
    for goal in [Goal::Size, Goal::Speed] {
        // Built for speed, the program outgrows the AVR's flash.
        let boards =
            Vec::from_iter(boards.iter().filter(|&board| goal == Goal::Size || *board != AVR));
        if boards.is_empty() {
            continue;
        }
        let measured = |board| {
            let report = simulate::measure(board, goal, None, "")?;
            limits::check_jobs(board, goal, &report).map(|()| report)
        };
        let reports = boards.iter().map(|board| {
            measured(board).with_context(|| format!("{}, built for {goal}", board.name))
        });
        let reports = reports.collect::<Result<Vec<_>>>()?;
        let headings =
            Vec::from_iter(boards.iter().map(|board| format!("{}: {}", board.name, board.unit)));
        println!("### Jobs, built for {goal}\n\nEach cell is the count / flash / RAM.\n");
        println!("| job | {} |\n|{}", headings.join(" | "), " --- |".repeat(1 + boards.len()));
        for (job, heading) in JOBS {
            let cells = reports.iter().map(|report| {
                let cost = &report.costs[job];
                format!("{} / {} / {}", cost.count, cost.flash, report.ram[job] + cost.stack)
            });
            println!("| {heading} | {} |", Vec::from_iter(cells).join(" | "));
        }
        println!();
    }
    Ok(())
}
