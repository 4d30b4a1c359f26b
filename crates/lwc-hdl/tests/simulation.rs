//! Every kind of core is lint-clean and passes its bench, and the bench notices a broken core.

use clap::ValueEnum;
use lwc_hdl::{Architecture, Core, Direction, Options, Schedule, Spec, variants};
use std::{fs, process::Command};
use tempfile::TempDir;

const FAMILIES: [&str; 4] = ["Simon64/128", "Speck48/72", "Simeck32/64", "Twine80"];

fn core(cipher: &str, architecture: Architecture, options: Options) -> Core {
    Core::new(Spec::find(cipher).unwrap(), architecture, options).unwrap()
}

/// What `command` printed, as an error if it failed.
fn run(command: &str, folder: &TempDir) -> Result<String, String> {
    let (program, arguments) = command.split_once(' ').unwrap();
    let output = Command::new(program).args(arguments.split(' ')).current_dir(folder).output();
    let output = output.unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"));
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

/// Compiles a core with its bench, which must give no warning.
fn compile(verilog: &str, bench: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("core.v"), verilog).unwrap();
    fs::write(folder.path().join("bench.v"), bench).unwrap();
    assert_eq!(run("iverilog -g2005 -o bench bench.v core.v", &folder), Ok(String::new()));
    folder
}

fn check(core: Core, seed: usize) {
    let (name, folder) = (core.name(), compile(&core.verilog(), &core.testbench(seed as u32)));
    assert_eq!(run("verilator --lint-only -Wall core.v", &folder), Ok(String::new()), "{name}");
    assert_eq!(run("vvp -n bench", &folder), Ok("PASS\n".into()), "{name} with seed {seed}");
}

#[test]
#[ignore = "needs Icarus Verilog and Verilator: run .ci/verilog"]
fn every_architecture_of_every_family_in_every_direction() {
    for (seed, cipher) in FAMILIES.into_iter().enumerate() {
        for &architecture in Architecture::value_variants() {
            for &direction in Direction::value_variants() {
                let options = Options { direction: Some(direction), ..Options::default() };
                check(core(cipher, architecture, options), seed);
            }
        }
    }
}

#[test]
#[ignore = "needs Icarus Verilog and Verilator: run .ci/verilog"]
fn every_schedule_with_one_round_a_clock_and_more() {
    // An even and an odd number, and all the rounds at once.
    let choices = [(0, 1), (1, 1), (2, 1), (3, 1), (0, 4), (1, 11), (2, 32), (3, 3)];
    for (seed, (family, rounds)) in choices.into_iter().enumerate() {
        for (i, &schedule) in Schedule::value_variants().iter().enumerate() {
            let one_way = [Direction::Encrypt, Direction::Decrypt][(seed + i) % 2];
            for direction in [Direction::Both, one_way] {
                let options = Options {
                    direction: Some(direction),
                    schedule: Some(schedule),
                    rounds_per_clock: Some(rounds),
                };
                check(core(FAMILIES[family], Architecture::Iterative, options), seed);
            }
        }
    }
}

#[test]
#[ignore = "needs Icarus Verilog and Verilator: run .ci/verilog"]
fn every_variant_iterative_and_pipelined() {
    use Architecture::{InnerPipeline, Iterative, OuterPipeline};
    for (i, spec) in variants().iter().enumerate() {
        let schedule = Some(Schedule::value_variants()[i % 3]);
        check(core(spec.name, Iterative, Options { schedule, ..Options::default() }), 100 + i);
        check(core(spec.name, InnerPipeline, Options::default()), 200 + i);
        check(core(spec.name, OuterPipeline, Options::default()), 300 + i);
    }
}

/// Runs the bench beside a second core whose idle inputs are zero, and compares their registers in
/// every clock. The bench cannot do so itself, because it knows only a core's ports.
fn run_with_twin(core: Core, verilog: &str) -> Result<String, String> {
    let name = core.name();
    let (top, _) = verilog.split_once("endmodule").unwrap();
    let registers: Vec<&str> = top
        .lines()
        .filter_map(|line| line.strip_prefix("  reg ")?.split_once(';'))
        .flat_map(|(names, _)| names.rsplit(']').next().unwrap().split(',').map(str::trim))
        .collect();
    let all =
        |instance: &str| format!("{{{instance}.{}}}", registers.join(&format!(", {instance}.")));
    let (ours, twins) = (all("core"), all("twin"));
    let twin = format!(
        r#"
  {name} twin (
    .clk(clk), .reset(reset), .key_valid(key_valid), .in_valid(in_valid),
    .key(key_valid ? key : 1'b0), .in_block(in_valid ? in_block : 1'b0),
    .in_decrypt(in_valid && in_decrypt), .out_ready(out_valid && out_ready));
  always @(negedge clk) if ({ours} !== {twins}) $fatal(1, "FAIL: an idle input reached a register");
endmodule"#
    );
    run("vvp -n bench", &compile(verilog, &core.testbench(1).replace("endmodule", &twin)))
}

#[test]
#[ignore = "needs Icarus Verilog: run .ci/verilog"]
fn idle_inputs_reach_no_register() {
    use Architecture::{InnerPipeline, Iterative, MixedPipeline, OuterPipeline};
    // Each core also gets a fault that only the comparison of registers can see.
    for (architecture, schedule, mask) in [
        (Iterative, Some(Schedule::Cache), "if (running || in_valid) "),
        (Iterative, Some(Schedule::Ram), "if (expanding || take_key) "),
        (Iterative, Some(Schedule::Separate), "if (running || in_valid) "),
        (InnerPipeline, None, "if (middle_running || in_valid) "),
        (OuterPipeline, None, " && in_valid"),
        (MixedPipeline, None, " && in_valid"),
    ] {
        let core = core("Simeck32/64", architecture, Options { schedule, ..Options::default() });
        let (name, verilog) = (core.name(), core.verilog());
        assert_eq!(run_with_twin(core, &verilog), Ok("PASS\n".into()), "{name}");
        let verdict = run_with_twin(core, &verilog.replace(mask, ""));
        assert!(verdict.is_err_and(|log| log.contains("idle input")), "{name} without `{mask}`");
    }
}

#[test]
#[ignore = "needs Icarus Verilog: run .ci/verilog"]
fn the_bench_fails_on_a_planted_fault() {
    use Architecture::{InnerPipeline, Iterative, OuterPipeline, Round, Unrolled};
    let faults = [
        // The cipher is wrong.
        (Round, " & ", " | "),
        (Unrolled, "32'hfffffffc", "32'hfffffffd"),
        (Iterative, "6'd20: constants = 32'hf", "6'd20: constants = 32'h7"),
        // Back-pressure loses a result, or repeats one.
        (Iterative, "(advance && !(running && last))", "!(running && last)"),
        (Iterative, "(advance && !(running && last))", "(take_block && !(running && last))"),
        (InnerPipeline, "advance = !out_valid || out_ready", "advance = 1'b1"),
        (OuterPipeline, "if (advance) state_30 <=", "state_30 <="),
        (OuterPipeline, "move_window = advance && ", "move_window = "),
        // A new key reaches a block that is in flight.
        (Iterative, "key_ready = !reset && !running && !expanding", "key_ready = !reset"),
        (InnerPipeline, "!running && !middle_running && ", ""),
        (OuterPipeline, "if (token[30])", "if (|token[30:28])"),
        // A later key overtakes a waiting block.
        (Iterative, "key_turn = !(", "key_turn = 1'b1 || !("),
        (InnerPipeline, "key_turn = !(", "key_turn = 1'b1 || !("),
        (OuterPipeline, "key_turn = !(", "key_turn = 1'b1 || !("),
        // A key that waits its turn is used all the same.
        (Iterative, "take_key) window_0", "key_valid) window_0"),
        (OuterPipeline, ": key_first);", ": key_valid);"),
        // A block that had to wait for its key gets the one after it.
        (Iterative, "(!key_first || key_ready)", "!key_first"),
        (OuterPipeline, "(!key_first || key_ready)", "!key_first"),
        // A block overtakes its key, or keeps the place of the block before it.
        (Iterative, "(!key_first || key_ready)", "1'b1"),
        (OuterPipeline, "in_valid && !in_ready && ", "in_valid && "),
        // An undriven input reaches a handshake.
        (Iterative, "fresh && !decrypt_next", "fresh && !in_decrypt"),
        (InnerPipeline, "started && !decrypt_next", "started && !in_decrypt"),
        (OuterPipeline, "in_valid && decrypt_next != ", "in_decrypt != "),
        // Reset leaves a block or a key behind.
        (
            OuterPipeline,
            "{valid, token, keyed, sweeping} <= 0",
            "{valid[44:1], token, keyed, sweeping} <= 0",
        ),
        (Iterative, "filled <= !reset && ", "filled <= "),
        // Inner state reaches the output.
        (Iterative, "{out_valid, out_block} <= 0", "{out_valid, out_block} <= {1'b0, state}"),
        (OuterPipeline, "(advance && !valid[43])", "1'b0"),
        // The core hangs.
        (OuterPipeline, "keyed && wrong_way", "1'b0"),
        (OuterPipeline, "block_first && keyed", "block_first"),
        (InnerPipeline, "!middle_running && !key_first", "!middle_running && !key_valid"),
    ];
    for (architecture, right, wrong) in faults {
        let core = core("Simon64/128", architecture, Options::default());
        assert!(core.verilog().contains(right), "nowhere to plant `{wrong}`");
        let folder = compile(&core.verilog().replace(right, wrong), &core.testbench(1));
        let verdict = run("vvp -n bench", &folder);
        assert!(verdict.is_err_and(|log| log.contains("FAIL")), "`{wrong}` for `{right}` passed");
    }
}
