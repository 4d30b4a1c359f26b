//! `ptx`: a variant's GPU kernels.

use anyhow::{Result, bail};
use clap::Args;
use lwc_ciphers::runtime::parse_order;
use lwc_cuda::Algorithm;
use std::io::Write;

#[derive(Args)]
#[command(after_help = "Examples:
  lwc ptx speck64/128 > speck.ptx
  lwc ptx simon32/64 be 12")]
pub struct Arguments {
    /// A variant, such as speck64/128
    cipher: Algorithm,
    /// A byte order, le or be, and a number of rounds, if not the usual ones
    #[arg(value_name = "ORDER|ROUNDS")]
    changes: Vec<String>,
}

pub fn run(Arguments { cipher, changes }: &Arguments, out: &mut impl Write) -> Result<()> {
    let mut algorithm = *cipher;
    for change in changes {
        algorithm = match (parse_order(change), change.parse()) {
            (Ok(order), _) => algorithm.with_order(order)?,
            (_, Ok(rounds)) => algorithm.with_rounds(rounds)?,
            _ => bail!("`{change}` is not `le`, `be` or a number of rounds"),
        };
    }
    Ok(out.write_all(algorithm.ptx().as_bytes())?)
}
