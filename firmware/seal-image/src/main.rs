//! Seals standard input as an image that the bootloader opens, and writes it to standard output.

use anyhow::{Context, Result, bail};
use lwc_modes::image;
use lwc_speck::Speck128_128;
use std::{env, fs, io};

/// The most that the bootloader's buffer holds.
const CHUNK_BYTES: usize = 1024;

fn main() -> Result<()> {
    let [path] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: seal-image KEY_FILE <APPLICATION >SEALED_IMAGE");
    };
    let key = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let key = key[..].try_into().ok().context("the key's file must hold exactly 16 bytes")?;
    Ok(image::seal::<Speck128_128>(key, CHUNK_BYTES, io::stdin().lock(), io::stdout().lock())?)
}
