//! `round-keys`: a `static` cipher for a key, so that firmware can keep its round keys in flash.

use crate::key::{self, KeySource};
use anyhow::{Context, Result, ensure};
use clap::Args;
use lwc_ciphers::runtime::parse_order;
use lwc_trace::{Endian, Spec};
use std::io::{self, Write};

#[derive(Args)]
#[command(
    after_help = "With neither --key-file nor LWC_KEY, the key comes from standard input. The output is as secret as the key.

Example:
  lwc round-keys --key-file device.key speck64/128 > src/key.rs"
)]
pub struct Arguments {
    /// A variant, such as speck64/128
    #[arg(value_parser = Spec::find)]
    cipher: &'static Spec,
    /// The byte order, le or be, if not the family's usual one
    #[arg(value_parser = parse_order)]
    order: Option<Endian>,
    #[command(flatten)]
    key: KeySource,
}

pub fn run(Arguments { cipher, order, key }: &Arguments, out: &mut impl Write) -> Result<()> {
    let order = order.unwrap_or(cipher.orders[0]);
    ensure!(cipher.orders.contains(&order), "{cipher} has one byte order, be");
    let mut key = match key.read_if_given()? {
        Some(key) => key,
        None => key::read_from(io::stdin()).context("the key on standard input")?,
    };
    key::check_size(&key, &cipher.to_string(), [cipher.key_size])?;
    if order == Endian::Little {
        key.reverse();
    }

    let family = cipher.family().to_lowercase();
    let module = if order == cipher.orders[0] { String::new() } else { format!("{order}::") };
    let (name, width) = (cipher.name, 2 + cipher.block_size);
    writeln!(out, "use lwc_{family}::{module}{name};\n")?;
    writeln!(out, "static CIPHER: {name} = {name}::from_round_keys([")?;
    for line in cipher.round_keys(&key).chunks(96 / (width + 2)) {
        let numbers: Vec<String> = line.iter().map(|key| format!("{key:#0width$x},")).collect();
        writeln!(out, "    {}", numbers.join(" "))?;
    }
    Ok(writeln!(out, "]);")?)
}
