//! The `lwc` command. It parses, converts and reports, and leaves all cryptography to the library.

#![forbid(unsafe_code)]

mod crypt;
mod hex;
mod identify;
mod input;
mod key;
mod output;
mod padding;
mod ptx;
mod recipe;
mod round_keys;
mod sealed;
mod speed;
mod verilog;

use clap::Parser;
use lwc_ciphers::runtime::Direction;
use std::{io, process::ExitCode};

/// Simon, Speck, Simeck and TWINE: seal files, match a device, or identify a capture.
///
/// Data goes from standard input to standard output, unless files are named. A key is hex, in the file
/// that --key-file names or in the variable LWC_KEY.
#[derive(Parser)]
#[command(
    name = "lwc",
    version,
    after_help = "Examples:
  lwc keygen my.key
  lwc seal --key-file my.key notes.txt notes.lwc
  lwc open --key-file my.key notes.lwc
  lwc identify --key-file device.key --plaintext known.bin capture.bin"
)]
enum Command {
    /// Write a new random key to a file that only you can read
    Keygen(key::Keygen),
    /// Encrypt a file so that any change is detected: the safe choice
    Seal(sealed::Seal),
    /// Check and decrypt what `seal` wrote
    Open(sealed::Open),
    /// Encrypt in the cipher and mode that a device uses
    Encrypt(crypt::Arguments),
    /// Decrypt in the cipher and mode that a device uses
    Decrypt(crypt::Arguments),
    /// Find a capture's cipher, byte order and mode, from its key and the start of its plaintext
    Identify(identify::Arguments),
    /// Print a key's round keys as a Rust `static`, for firmware to keep in flash
    RoundKeys(round_keys::Arguments),
    /// Print a Verilog-2005 core, its test bench, or a table of its sizes
    Verilog(verilog::Arguments),
    /// Print a variant's GPU kernels as a PTX module
    Ptx(ptx::Arguments),
    /// Measure each variant's speed on this machine
    Speed(speed::Arguments),
}

fn main() -> ExitCode {
    let out = &mut io::stdout();
    let outcome = match Command::parse() {
        Command::Keygen(arguments) => key::generate(&arguments),
        Command::Seal(arguments) => sealed::seal(&arguments),
        Command::Open(arguments) => sealed::open(&arguments),
        Command::Encrypt(arguments) => crypt::run(&arguments, Direction::Encrypt),
        Command::Decrypt(arguments) => crypt::run(&arguments, Direction::Decrypt),
        Command::Identify(arguments) => identify::run(&arguments, out),
        Command::RoundKeys(arguments) => round_keys::run(&arguments, out),
        Command::Verilog(arguments) => verilog::run(&arguments, out),
        Command::Ptx(arguments) => ptx::run(&arguments, out),
        Command::Speed(arguments) => speed::run(&arguments, out),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // Whoever closed the pipe has read all that they want.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
