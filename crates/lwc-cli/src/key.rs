//! Where keys come from. None is ever an argument, which other users could see.

use crate::hex;
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use lwc_ciphers::runtime::VariantInfo;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::PathBuf;
use std::{env, str};
use zeroize::Zeroizing;

pub type Key = Zeroizing<Vec<u8>>;

/// A longer file is not a key, and was named by mistake.
const LONGEST_TEXT: usize = 16 * 1024;

#[derive(Args)]
pub struct KeySource {
    /// A file that holds the key in hex. Without it, the key comes from the variable LWC_KEY
    #[arg(long, short, value_name = "FILE")]
    pub key_file: Option<PathBuf>,
}

impl KeySource {
    pub fn read(&self) -> Result<Key> {
        self.read_if_given()?.context(
            "there is no key: give --key-file FILE, or set LWC_KEY. `lwc keygen FILE` makes one",
        )
    }

    pub fn read_if_given(&self) -> Result<Option<Key>> {
        let key = match (&self.key_file, env::var_os("LWC_KEY")) {
            (Some(path), _) => File::open(path)
                .map_err(Into::into)
                .and_then(read_from)
                .with_context(|| format!("the key in {}", path.display())),
            (None, Some(text)) => read_from(text.as_encoded_bytes()).context("the key in LWC_KEY"),
            (None, None) => return Ok(None),
        };
        key.map(Some)
    }
}

pub fn read_from(source: impl Read) -> Result<Key> {
    // It never grows, since that would free a copy of the key unwiped.
    let mut text = Zeroizing::new(Vec::with_capacity(2 * LONGEST_TEXT));
    source.take(LONGEST_TEXT as u64 + 1).read_to_end(&mut text)?;
    ensure!(text.len() <= LONGEST_TEXT, "it is far too long for a key");
    let text = str::from_utf8(&text)
        .map_err(|_| anyhow!("it is not text: write the key in hex, and save it as UTF-8"))?;
    let key = hex::decode(text)?;
    ensure!(!key.is_empty(), "it is empty");
    Ok(key)
}

/// Refuses a key whose length is not among `sizes`, which `user` takes.
pub fn check_size(key: &[u8], user: &str, sizes: impl IntoIterator<Item = usize>) -> Result<()> {
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_unstable();
    sizes.dedup();
    if sizes.contains(&key.len()) {
        return Ok(());
    }
    let sizes = Vec::from_iter(sizes.iter().map(usize::to_string));
    let sizes = match sizes.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} or {last}", earlier.join(", ")),
        _ => sizes.concat(),
    };
    bail!(
        "{user} takes a key of {sizes} bytes, at two hex digits each, and this one has {}",
        key.len()
    )
}

#[derive(Args)]
#[command(after_help = "Examples:
  lwc keygen my.key
  lwc keygen --cipher speck64/128 device.key")]
pub struct Keygen {
    /// The file to make. It must not exist yet
    #[arg(required_unless_present = "key_file")]
    file: Option<PathBuf>,
    /// The same, spelled as the other commands spell it
    #[arg(long, short, value_name = "FILE", conflicts_with = "file")]
    key_file: Option<PathBuf>,
    /// The cipher that the key is for
    #[arg(long, short, default_value = "Speck128/256", value_parser = VariantInfo::find)]
    cipher: &'static VariantInfo,
}

pub fn generate(Keygen { file, key_file, cipher }: &Keygen) -> Result<()> {
    let path = file.as_ref().or(key_file.as_ref()).expect("clap requires one");
    let mut key = Zeroizing::new(vec![0; cipher.key_size]);
    getrandom::fill(&mut key).context("the system's random generator failed")?;
    let mut line = Zeroizing::new(vec![b'\n'; 2 * key.len() + 1]);
    base16ct::lower::encode(&key, &mut line).expect("there is room");

    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = match options.write(true).create_new(true).open(path) {
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
            bail!("{} exists already, and a key is never overwritten", path.display())
        }
        opened => opened.with_context(|| format!("cannot make {}", path.display()))?,
    };
    file.write_all(&line)
        .and_then(|()| file.sync_all())
        .inspect_err(|_| _ = fs::remove_file(path))
        .with_context(|| format!("cannot write {}", path.display()))
}
