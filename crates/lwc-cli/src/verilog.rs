//! `verilog`: a core, its bench, or a table of sizes and clock rates.

use anyhow::Result;
use clap::{Args, ValueEnum};
use lwc_hdl::{Architecture, Core, Options, Schedule, Spec};
use std::io::Write;

#[derive(Args)]
#[command(after_help = "Examples:
  lwc verilog simon64/128 --arch iterative > core.v
  lwc verilog simon64/128 --arch iterative --testbench > bench.v
  lwc verilog simon64/128 --report")]
pub struct Arguments {
    /// A variant, such as simon64/128, Speck128_256 or TWINE-80.
    #[arg(value_parser = Spec::find)]
    cipher: &'static Spec,
    /// How the core lays its rounds out. The default is `iterative`, or all of them in a report.
    #[arg(long, ignore_case = true)]
    arch: Option<Architecture>,
    #[command(flatten)]
    options: Options,
    /// Print a self-checking bench for the core instead.
    #[arg(long)]
    testbench: bool,
    /// Picks the bench's keys, blocks and stalls.
    #[arg(long, default_value_t = 1, requires = "testbench")]
    seed: u32,
    /// Print sizes and clock rates instead, from `yosys` and `nextpnr-ice40`.
    #[arg(long, conflicts_with = "testbench")]
    report: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    if arguments.report {
        return report(&cores_to_report(arguments)?, out);
    }
    let architecture = arguments.arch.unwrap_or(Architecture::Iterative);
    let core = Core::new(arguments.cipher, architecture, arguments.options)?;
    let text = if arguments.testbench { core.testbench(arguments.seed) } else { core.verilog() };
    Ok(out.write_all(text.as_bytes())?)
}

/// Every architecture and schedule that the arguments leave open.
fn cores_to_report(arguments: &Arguments) -> Result<Vec<Core>, lwc_hdl::Error> {
    let Arguments { cipher, arch, options, .. } = *arguments;
    let architectures = match arch {
        Some(architecture) => vec![architecture],
        None if options.schedule.is_some() || options.rounds_per_clock.is_some() => {
            vec![Architecture::Iterative]
        }
        None => Architecture::value_variants().to_vec(),
    };
    let mut cores = Vec::new();
    for architecture in architectures {
        let schedules = match (architecture, options.schedule) {
            (Architecture::Iterative, None) => {
                Schedule::value_variants().iter().copied().map(Some).collect()
            }
            (_, given) => vec![given],
        };
        for schedule in schedules {
            cores.push(Core::new(cipher, architecture, Options { schedule, ..options })?);
        }
    }
    Ok(cores)
}

/// Prints a Markdown table, a row as soon as it is known.
fn report(cores: &[Core], out: &mut impl Write) -> Result<()> {
    writeln!(
        out,
        "| core | LUTs | flattened | registers | latency | clocks a block | bits a clock a LUT | iCE40 MHz |"
    )?;
    writeln!(out, "| --- | --: | --: | --: | --: | --: | --: | --: |")?;
    for core in cores {
        let area = core.area()?;
        let flattened = core.flattened_area()?.luts;
        let rate = core.ice40_megahertz()?.map_or("does not fit".into(), |mhz| format!("{mhz:.1}"));
        let (name, latency, clocks) = (core.name(), core.latency(), core.clocks_per_block());
        let (luts, registers) = (area.luts, area.registers);
        let density = core.bits_per_clock() / luts as f64;
        writeln!(
            out,
            "| {name} | {luts} | {flattened} | {registers} | {latency} | {clocks} | {density:.4} | {rate} |"
        )?;
    }
    Ok(())
}
