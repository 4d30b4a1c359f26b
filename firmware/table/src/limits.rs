//! The figures that no change may make worse. Counts and sizes are exact for one compiler.

use crate::published::Published;
use crate::simulate::{Board, CORTEX_M3, Goal, Report};
use anyhow::{Result, ensure};

/// Instructions to encrypt a block on a Cortex-M3, built for speed.
const INSTRUCTIONS: [(&str, u64); 3] =
    [("Speck64/128", 184), ("Simon64/128", 400), ("Twine80", 4500)];
/// Bytes of flash for Speck64/128 to encrypt a block on a Cortex-M3, built for size.
const SPECK_FLASH: u64 = 120;
/// Bytes of stack for a block in either direction on a Cortex-M3.
const STACK: u64 = 96;
/// Likewise with keys made on the fly, for the variants that need more.
const ON_THE_FLY_STACK: [(&str, u64); 3] =
    [("Simon96/144", 104), ("Twine80", 112), ("Twine128", 144)];

fn at_most(what: &str, figure: u64, limit: u64) -> Result<()> {
    ensure!(figure <= limit, "{what} is {figure}, over the limit of {limit}");
    Ok(())
}

fn limit_for(variant: &Published, limits: &[(&str, u64)]) -> Option<u64> {
    limits.iter().find(|(name, _)| *name == variant.name).map(|&(_, limit)| limit)
}

pub fn check(board: &Board, goal: Goal, variant: &Published, report: &Report) -> Result<()> {
    at_most("the on-the-fly state", report.ram["fly"], variant.key.len() as u64)?;
    // Arithmetic in software may take a time that depends on its operands. A stream's position is
    // public.
    for (call, cost) in report.costs.iter().filter(|(call, _)| *call != "ctr") {
        for routine in &cost.flash.runtime {
            // OCB shifts by the last bits of its nonce, which is public too.
            let shifts_by_nonce = call == "ocb" && routine.starts_with("__aeabi_lls");
            let is_allowed = routine.contains("mem") || shifts_by_nonce;
            ensure!(is_allowed, "{call} calls the runtime's {routine}");
        }
    }
    if *board != CORTEX_M3 {
        return Ok(());
    }
    let fly = limit_for(variant, &ON_THE_FLY_STACK).unwrap_or(STACK);
    let calls =
        [("encrypt", STACK), ("decrypt", STACK), ("fly_encrypt", fly), ("fly_decrypt", fly)];
    for (call, limit) in calls {
        at_most(&format!("the stack for {call}"), report.costs[call].stack, limit)?;
    }
    let encrypt = &report.costs["encrypt"];
    match (goal, limit_for(variant, &INSTRUCTIONS)) {
        (Goal::Speed, Some(limit)) => at_most("the count for encrypt", encrypt.count, limit),
        (Goal::Size, _) if variant.name == "Speck64/128" => {
            ensure!(encrypt.flash.runtime.is_empty(), "encrypt calls the compiler's runtime");
            at_most("the flash for encrypt", encrypt.flash.bytes, SPECK_FLASH)
        }
        _ => Ok(()),
    }
}
