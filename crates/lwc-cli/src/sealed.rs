//! `seal` and `open`: the library's sealed images.

use crate::output::{Content, Files};
use crate::{key, recipe::order_of};
use anyhow::{Context, Result};
use clap::Args;
use lwc_ciphers::image::{self, HEADER_BYTES, Header, ImageCipher};
use lwc_ciphers::runtime::{VARIANTS, VariantInfo, WideVisitor, parse_order};
use lwc_ciphers::{Endian, internal::fill};
use std::io::{self, BufReader, BufWriter, Read, Write};

/// Chunks that are smaller than this are gathered, to spare a call to the system for each.
const GATHERED_BYTES: usize = 64 * 1024;

#[derive(Args)]
#[command(after_help = "Examples:
  lwc seal --key-file my.key notes.txt notes.lwc
  tar c photos | lwc seal --key-file my.key > photos.lwc
  lwc seal --key-file device.key --chunk-size 1024 firmware.bin update.lwc")]
pub struct Seal {
    #[command(flatten)]
    files: Files,
    /// A cipher with a 128-bit block [default: the Speck that fits the key]
    #[arg(long, short, value_parser = VariantInfo::find)]
    cipher: Option<&'static VariantInfo>,
    /// The cipher's byte order, le or be [default: le]
    #[arg(long, value_parser = parse_order)]
    order: Option<Endian>,
    /// The bytes in a chunk. Whoever opens the file needs this much memory
    #[arg(long, value_name = "BYTES", default_value_t = image::DEFAULT_CHUNK_BYTES)]
    chunk_size: usize,
}

#[derive(Args)]
#[command(
    after_help = "Nothing is written before its tag is checked. On standard output, discard what came if this fails.

Examples:
  lwc open --key-file my.key notes.lwc notes.txt
  LWC_KEY=$(cat my.key) lwc open < notes.lwc"
)]
pub struct Open {
    #[command(flatten)]
    files: Files,
}

/// One run of `image::seal` or `image::open`, for whichever cipher it turns out to need.
struct Job<'a> {
    key: &'a [u8],
    /// There is none for opening.
    chunk_size: Option<usize>,
    input: &'a mut dyn Read,
    output: &'a mut dyn Write,
}

impl WideVisitor for Job<'_> {
    type Output = io::Result<()>;

    fn visit<C: ImageCipher>(self) -> io::Result<()> {
        let key = self.key.try_into().expect("its size was checked");
        let input = BufReader::with_capacity(GATHERED_BYTES, self.input);
        let output = BufWriter::with_capacity(GATHERED_BYTES, self.output);
        match self.chunk_size {
            Some(chunk_size) => image::seal::<C>(key, chunk_size, input, output),
            None => image::open::<C>(key, input, output),
        }
    }
}

pub fn seal(Seal { files, cipher, order, chunk_size }: &Seal) -> Result<()> {
    let key = &files.key.read()?;
    let (user, choices) = match cipher {
        Some(cipher) => (cipher.to_string(), vec![*cipher]),
        None => {
            let is_default =
                |variant: &&VariantInfo| (variant.family, variant.block_size) == ("speck", 16);
            ("`seal`".to_owned(), VARIANTS.iter().filter(is_default).collect())
        }
    };
    key::check_size(key, &user, choices.iter().map(|variant| variant.key_size))?;
    let variant =
        choices.into_iter().find(|variant| variant.key_size == key.len()).expect("one fits");
    files.transform(Content::Ciphertext, |input, output| {
        let job = Job { key, chunk_size: Some(*chunk_size), input, output };
        Ok(variant.visit_wide(order_of(variant, *order), job).context("cannot seal")??)
    })
}

pub fn open(Open { files }: &Open) -> Result<()> {
    let key = &files.key.read()?;
    files.transform(Content::Plaintext, |input, output| {
        let mut start = [0; HEADER_BYTES];
        let len = fill(input, &mut start)?;
        let header = Header::read(&start[..len])?;
        let (name, order) = header.cipher_name().split_once(' ').unwrap_or_default();
        let (variant, order) = (VariantInfo::find(name).ok().zip(parse_order(order).ok()))
            .context("the image's header is damaged, or names a cipher that this program lacks")?;
        key::check_size(key, &format!("this image's {variant}"), [variant.key_size])?;
        let job = Job { key, chunk_size: None, input: &mut start.chain(input), output };
        Ok(variant.visit_wide(order, job).context("the image's header is damaged")??)
    })
}
