//! `identify`: the options with which `decrypt` turns a capture into its known plaintext.

mod capture;
mod libraries;
mod report;
mod search;
mod trial;

use crate::key::{self, KeySource};
use crate::{hex::Hex, input::Input};
use anyhow::Result;
use capture::Capture;
use clap::Args;
use lwc_ciphers::runtime::{VARIANTS, VariantInfo};
use search::Clues;
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
#[command(after_help = "The first line of the answer is the options for `lwc decrypt`.

Examples:
  lwc identify -k device.key --plaintext known.bin capture.bin
  lwc decrypt -k device.key $(lwc identify -k device.key --plaintext known.bin capture.bin | head -1) capture.bin")]
pub struct Arguments {
    #[command(flatten)]
    key: KeySource,
    /// The ciphertext, if not on standard input
    capture: Option<PathBuf>,
    /// A file that holds the start of the plaintext. Two blocks are usually enough
    #[arg(long, short, value_name = "FILE")]
    plaintext: PathBuf,
    /// The IV or nonce. Without it, this tries zeros and the capture's first bytes, and works it out where it can
    #[arg(long, value_name = "HEX", visible_alias = "nonce")]
    iv: Option<Hex>,
    /// Try only this variant
    #[arg(long, short, value_parser = VariantInfo::find)]
    cipher: Option<&'static VariantInfo>,
    /// What the tag covers besides the message, if the mode has one
    #[arg(long, value_name = "HEX", visible_alias = "aad")]
    associated_data: Option<Hex>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let key = &arguments.key.read()?;
    let is_allowed = |variant: &&VariantInfo| arguments.cipher.is_none_or(|only| only == *variant);
    let suites = Vec::from_iter(VARIANTS.iter().filter(is_allowed).flat_map(search::suites_of));
    let user = arguments.cipher.map_or("a cipher of this program".to_owned(), ToString::to_string);
    key::check_size(key, &user, suites.iter().map(|suite| suite.key_size()))?;
    let suites = Vec::from_iter(suites.into_iter().filter(|suite| suite.key_size() == key.len()));

    let clues = &Clues {
        key,
        plaintext: &Capture::read(Input::open(Some(&arguments.plaintext))?)?,
        capture: &Capture::read(Input::open(arguments.capture.as_deref())?)?,
        iv: arguments.iv.as_ref(),
        associated_data: arguments.associated_data.as_ref().filter(|data| !data.0.is_empty()),
    };
    match clues.answers(&suites).as_slice() {
        [] => Err(report::nothing_fits(clues, &suites)),
        answers => Ok(report::print(clues, answers, out)?),
    }
}
