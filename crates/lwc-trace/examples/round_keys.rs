//! Prints a `static` cipher for a key, so that firmware can keep its round keys in flash.
//!
//! `echo 000102 08090a 101112 | cargo run -p lwc-trace --example round_keys -- Speck48/72`

use clap::{Parser, ValueEnum};
use lwc_trace::{Endian, Spec};
use std::{error::Error, io, process::ExitCode};

/// Reads a key in hex from standard input, and prints Rust source that is as secret as the key.
#[derive(Parser)]
struct Arguments {
    /// The cipher, such as Speck64/128.
    #[arg(value_parser = Spec::find)]
    cipher: &'static Spec,
    /// The byte order, if not that of the crate's root.
    #[arg(ignore_case = true)]
    order: Option<Order>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Le,
    Be,
}

fn print_static(Arguments { cipher, order }: Arguments) -> Result<(), Box<dyn Error>> {
    let order = match order {
        None => cipher.orders[0],
        Some(Order::Le) => Endian::Little,
        Some(Order::Be) => Endian::Big,
    };
    if !cipher.orders.contains(&order) {
        return Err(format!("{cipher} has one byte order, be").into());
    }
    let digits: String = io::read_to_string(io::stdin())?.split_whitespace().collect();
    let mut key = hex::decode(digits.strip_prefix("0x").unwrap_or(&digits))
        .map_err(|cause| format!("the key is not hex: {cause}"))?;
    if key.len() != cipher.key_size {
        let (wanted, given) = (cipher.key_size, key.len());
        return Err(format!("{cipher} takes a key of {wanted} bytes, not {given}").into());
    }
    if order == Endian::Little {
        key.reverse();
    }

    let family = cipher.family().to_lowercase();
    let module = if order == cipher.orders[0] { String::new() } else { format!("{order}::") };
    let (name, width) = (cipher.name, 2 + cipher.block_size);
    println!("use lwc_{family}::{module}{name};\n");
    println!("static CIPHER: {name} = {name}::from_round_keys([");
    for line in cipher.round_keys(&key).chunks(96 / (width + 2)) {
        let numbers: Vec<String> = line.iter().map(|key| format!("{key:#0width$x},")).collect();
        println!("    {}", numbers.join(" "));
    }
    println!("]);");
    Ok(())
}

fn main() -> ExitCode {
    match print_static(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}
