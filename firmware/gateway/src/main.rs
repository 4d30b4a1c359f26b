//! The sensor's other end. Reads a packet in hex from each line of standard input, and opens it.

mod key;
mod window_file;

use anyhow::{Context, Result, bail};
use lwc_modes::Ocb;
use lwc_modes::link::{End, Opener};
use lwc_speck::Speck128_128;
use std::{env, io, io::BufRead, path::PathBuf};

type Mode = Ocb<Speck128_128>;

const USAGE: &str = "\
usage: gateway [--new-key] WINDOW_FILE

The file remembers which packets were opened, and serves one gateway at a time. --new-key makes it,
for a key under which nothing has been opened yet.";

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let path = match &arguments[..] {
        [flag, path] if flag.as_os_str() == "--new-key" => {
            window_file::create(path)?;
            path
        }
        [path] if !path.to_string_lossy().starts_with('-') => path,
        _ => bail!(USAGE),
    };

    let mut opener = Opener::<Mode>::new(&key::KEY.into(), End::Gateway, window_file::load(path)?);
    for (number, line) in (1u64..).zip(io::stdin().lock().split(b'\n')) {
        let message = open(&mut opener, &line?);
        if message.is_ok() {
            // If the gateway acted first and then lost power, it would accept this packet again.
            window_file::save(path, opener.window())?;
        }
        if let Err(cause) = message.and_then(|message| act_on(&message)) {
            eprintln!("packet {number} refused: {cause:#}");
        }
    }
    Ok(())
}

fn open(opener: &mut Opener<Mode>, line: &[u8]) -> Result<Vec<u8>> {
    let mut packet = hex::decode(line.trim_ascii()).context("the packet is not hex")?;
    Ok(opener.open(&mut packet)?.to_vec())
}

/// Replace this with what your gateway does with a message.
fn act_on(message: &[u8]) -> Result<()> {
    let hundredths = message.try_into().ok().context("the message is not a temperature")?;
    println!("{:.2} C", f32::from(i16::from_le_bytes(hundredths)) / 100.0);
    Ok(())
}
