//! Builds the measuring firmware for one variant, runs it, and reads its report.

use crate::flash::Flash;
use anyhow::{Context, Result, bail, ensure};
use std::{collections::HashMap, env, fmt, fs, path::PathBuf, process::Command};

/// A simulated processor.
#[derive(PartialEq, Eq)]
pub struct Board {
    pub name: &'static str,
    /// What its counts are.
    pub unit: &'static str,
    target: &'static str,
    rustflags: &'static str,
    extension: &'static str,
    simulator: &'static str,
}

pub const BOARDS: [Board; 4] = [CORTEX_M3, CORTEX_M0, RV32, AVR];

pub const CORTEX_M3: Board = Board {
    name: "Cortex-M3",
    unit: "instructions",
    target: "thumbv7m-none-eabi",
    rustflags: "",
    extension: "",
    simulator: "qemu-system-arm -M mps2-an385 -display none -monitor none -serial none -nic none \
        -semihosting-config enable=on,target=native -icount shift=10 -kernel",
};

const CORTEX_M0: Board = Board {
    name: "Cortex-M0",
    target: "thumbv6m-none-eabi",
    simulator: "qemu-system-arm -M microbit -display none -monitor none -serial none -nic none \
        -semihosting-config enable=on,target=native -icount shift=10 -kernel",
    ..CORTEX_M3
};

const RV32: Board = Board {
    name: "RV32",
    target: "riscv32imac-unknown-none-elf",
    simulator: "qemu-system-riscv32 -M virt -bios none -display none -monitor none -serial stdio -nic none \
        -icount shift=0 -kernel",
    ..CORTEX_M3
};

pub const AVR: Board = Board {
    name: "AVR",
    unit: "cycles",
    target: "avr-none",
    rustflags: "-Ctarget-cpu=atmega1284p",
    extension: "elf",
    simulator: "simavr -m atmega1284p -f 16000000",
};

/// What the compiler optimises for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Size,
    Speed,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Size { "size" } else { "speed" })
    }
}

/// What one call costs.
pub struct Cost {
    pub count: u64,
    pub flash: Flash,
    pub stack: u64,
}

/// The figures of one variant, or of the jobs.
#[derive(Default)]
pub struct Report {
    /// By the call's symbol.
    pub costs: HashMap<String, Cost>,
    /// The bytes of a `stored` and of a `fly` cipher, or those that a job keeps.
    pub ram: HashMap<String, u64>,
}

/// Returns what the command printed, on both streams.
fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{command:?} ended with {}:\n{text}", output.status);
    Ok(text)
}

/// Returns the program, and the object file that it was linked from. With no variant, it measures the jobs.
fn build(board: &Board, goal: Goal, variant: Option<&str>, features: &str) -> Result<[PathBuf; 2]> {
    let profile = if goal == Goal::Size { "release" } else { "speed" };
    let name = if variant.is_some() { "measure" } else { "jobs" };
    // A folder for each board, because Cargo locks it.
    let folder = env::current_exe()?.with_file_name(board.target);
    let products = folder.join(board.target).join(profile);
    let object = products.join(format!("{name}{features}.o"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTFLAGS", board.rustflags)])
        .envs(variant.map(|variant| ("VARIANT", variant)))
        .env("CARGO_TARGET_DIR", &folder)
        .args([
            "rustc",
            "--quiet",
            "--locked",
            "--package=measure",
            "--bin",
            name,
            "-Zbuild-std=core",
        ])
        .args(["--target", board.target, "--profile", profile, "--features", features])
        .args(["--", &format!("--emit=obj={}", object.display())]);
    output(&mut cargo)?;
    Ok([products.join(name).with_extension(board.extension), object])
}

/// Fails if the firmware finds a wrong result, or a count that depends on a secret.
pub fn measure(board: &Board, goal: Goal, variant: Option<&str>, features: &str) -> Result<Report> {
    let [program, object] = build(board, goal, variant, features)?;
    let simulator = board.simulator.split_whitespace();
    let printed = output(Command::new("timeout").arg("60").args(simulator).arg(program))?;
    let object = fs::read(object)?;
    let object = object::File::parse(&*object)?;

    let mut report = Report::default();
    // simavr colours each line, and ends it with a full stop.
    for line in printed.replace("\x1b[32m", "").replace("\x1b[0m", "").lines() {
        match line.trim_end_matches('.').split_whitespace().collect::<Vec<_>>()[..] {
            ["cost", call, count, stack] => {
                let flash = Flash::of(&object, call)?;
                let cost = Cost { count: count.parse()?, flash, stack: stack.parse()? };
                report.costs.insert(call.into(), cost);
            }
            ["ram", kind, bytes] => _ = report.ram.insert(kind.into(), bytes.parse()?),
            ["fault", ref cause @ ..] => bail!("{}", cause.join(" ")),
            ["done"] => return Ok(report),
            _ => {}
        }
    }
    bail!("the firmware stopped early:\n{printed}")
}
