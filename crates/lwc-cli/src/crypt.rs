//! `encrypt` and `decrypt`: one mode, exactly as a device has it.

use crate::output::{Content, Files};
use crate::{padding::Padding, recipe::Recipe};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use lwc_ciphers::XtsError;
use lwc_ciphers::internal::fill;
use lwc_ciphers::runtime::{AnyCipher, Direction, Error, Mode, Pieces};
use std::io::{self, Read, Write};

/// The bytes that are read at a time: whole blocks of every size.
const PIECE_BYTES: usize = 192 * 1024;

/// The longest message in a mode with a tag, which must all be in memory until that is checked.
const LONGEST_WITH_TAG: usize = 64 << 20;

#[derive(Args)]
#[command(
    after_help = "To protect a file of your own, use `lwc seal`. If you do not know a device's options, use `lwc identify`.

Examples:
  lwc encrypt -k device.key --cipher speck64/128 --mode ctr-le --iv 0000000001000000 command.bin
  lwc decrypt -k device.key --cipher simon128/128 --order be --mode cbc --iv-in-front --padding pkcs7 capture.bin
  lwc decrypt -k disk.key --cipher speck128/256 --mode xts --sector-size 4096 disk.img plain.img"
)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(Arguments { files, recipe }: &Arguments, direction: Direction) -> Result<()> {
    let cipher = &recipe.keyed(&files.key.read()?)?;
    let content =
        if direction == Direction::Encrypt { Content::Ciphertext } else { Content::Plaintext };
    let outcome = files.transform(content, |input, output| {
        let len = input.len();
        Job { recipe, cipher, direction }.run(input, len, output)
    });
    outcome.map_err(|error| match error.downcast_ref() {
        Some(Error::DataLimit) => anyhow!("{error}; --no-data-limit lifts it"),
        Some(Error::PartOfABlock { .. }) if direction == Direction::Encrypt => {
            anyhow!("{error}; see --padding")
        }
        Some(Error::Xts(XtsError::EqualKeys)) => {
            anyhow!("the two halves of an xts key must differ")
        }
        _ => error,
    })
}

pub struct Job<'a> {
    pub recipe: &'a Recipe,
    pub cipher: &'a AnyCipher,
    pub direction: Direction,
}

impl Job<'_> {
    /// `len` is that of the input, where it is known. Then all that can be refused is, before any output.
    pub fn run(
        &self,
        input: &mut impl Read,
        len: Option<u64>,
        output: &mut impl Write,
    ) -> Result<()> {
        let (iv, has_front) = (&self.iv(input)?, self.recipe.iv_in_front);
        let (front, skipped) = match self.direction {
            Direction::Encrypt if has_front => (&iv[..], 0),
            _ => (&[][..], if has_front { iv.len() as u64 } else { 0 }),
        };
        let len = len.map(|len| len.saturating_sub(skipped));
        let output = &mut Prefixed { front, output };
        match (self.recipe.mode, self.recipe.sector_size) {
            (Mode::Eax | Mode::Ocb, _) => self.with_tag(iv, input, len, output),
            (Mode::Xts, None) => {
                let longest = self.recipe.cipher.block_size << 20;
                let mut sector =
                    read_all(input, len, longest, "one xts sector; see --sector-size")?;
                self.cipher.in_pieces(self.direction, iv)?.apply(&mut sector)?;
                Ok(output.write(&sector)?)
            }
            _ => self.in_pieces(self.cipher.in_pieces(self.direction, iv)?, input, len, output),
        }
    }

    fn iv(&self, input: &mut impl Read) -> Result<Vec<u8>> {
        let (recipe, size) = (self.recipe, self.recipe.usual_iv_size());
        let is_read = recipe.iv_in_front && self.direction == Direction::Decrypt;
        let mut iv = vec![0; size];
        match (&recipe.iv, recipe.mode) {
            (Some(_), _) if is_read => bail!("give either --iv or --iv-in-front"),
            (Some(given), _) if recipe.iv_in_front && given.0.len() != size => {
                bail!("an IV in front has {size} bytes, not {}", given.0.len())
            }
            (Some(given), _) => iv.clone_from(&given.0),
            (None, _) if is_read => {
                ensure!(fill(input, &mut iv)? == size, "the input is shorter than its IV")
            }
            (None, Mode::Ecb) => iv.clear(),
            (None, Mode::Xts) => {}
            (None, mode) => bail!("{mode} needs --iv, such as {size} bytes in hex"),
        }
        Ok(iv)
    }

    fn with_tag(
        &self,
        nonce: &[u8],
        input: &mut impl Read,
        len: Option<u64>,
        output: &mut Prefixed<'_, impl Write>,
    ) -> Result<()> {
        let (tag_size, associated_data) = (self.recipe.tag_size(), self.recipe.associated_data());
        let what = "one message with a tag; `lwc seal` takes any size";
        if self.direction == Direction::Encrypt {
            let (mut message, mut tag) =
                (read_all(input, len, LONGEST_WITH_TAG, what)?, vec![0; tag_size]);
            self.cipher.seal(nonce, associated_data, &mut message, &mut tag)?;
            output.write(&message)?;
            return Ok(output.write(&tag)?);
        }
        let mut sealed = read_all(input, len, LONGEST_WITH_TAG + tag_size, what)?;
        let len = sealed.len().checked_sub(tag_size).context("the input is shorter than a tag")?;
        let (message, tag) = sealed.split_at_mut(len);
        self.cipher.open(nonce, associated_data, message, tag)?;
        Ok(output.write(message)?)
    }

    fn in_pieces(
        &self,
        mut pieces: Pieces<'_>,
        input: &mut impl Read,
        len: Option<u64>,
        output: &mut Prefixed<'_, impl Write>,
    ) -> Result<()> {
        let Recipe { padding, sector_size, .. } = *self.recipe;
        let (block_size, encrypts) =
            (self.recipe.cipher.block_size, self.direction == Direction::Encrypt);
        if let Some(len) = len.filter(|_| padding == Padding::None || !encrypts) {
            pieces.check_total(len)?;
            let last_sector = sector_size.map_or(0, |size| len % size as u64);
            ensure!(
                !(1..block_size as u64).contains(&last_sector),
                "the last sector would have {last_sector} bytes, which is less than a block"
            );
        }
        let step = sector_size.unwrap_or(PIECE_BYTES);
        let mut apply =
            |data: &mut [u8]| data.chunks_mut(step).try_for_each(|piece| pieces.apply(piece));

        // The block that holds the padding is kept back, until the end shows that it is the last.
        let kept_back = if padding == Padding::None || encrypts { 0 } else { block_size };
        let (buffer, mut filled) = (&mut vec![0; PIECE_BYTES.next_multiple_of(step)], 0);
        loop {
            filled += fill(input, &mut buffer[filled..])?;
            if filled < buffer.len() {
                break;
            }
            let ready = filled - kept_back;
            apply(&mut buffer[..ready])?;
            output.write(&buffer[..ready])?;
            buffer.copy_within(ready.., 0);
            filled = kept_back;
        }

        if encrypts && padding != Padding::None {
            let whole = filled - filled % block_size;
            filled = whole + padding.add(&mut buffer[whole..][..block_size], filled - whole);
        }
        apply(&mut buffer[..filled])?;
        if !encrypts {
            filled -= (padding.len_in(&buffer[filled.saturating_sub(block_size)..filled]))
                .context(
                    "the padding is wrong: so is the key or an option, or the input was changed",
                )?;
        }
        Ok(output.write(&buffer[..filled])?)
    }
}

/// Writes `front` just before the first of the data, so that a refusal writes nothing at all.
struct Prefixed<'a, W> {
    front: &'a [u8],
    output: &'a mut W,
}

impl<W: Write> Prefixed<'_, W> {
    fn write(&mut self, data: &[u8]) -> io::Result<()> {
        self.output.write_all(std::mem::take(&mut self.front))?;
        self.output.write_all(data)
    }
}

/// All of the input, unless it is longer than `longest`, which is the limit for `what`.
fn read_all(
    input: &mut impl Read,
    len: Option<u64>,
    longest: usize,
    what: &str,
) -> Result<Vec<u8>> {
    let check = |len: u64| {
        ensure!(
            len <= longest as u64,
            "the input has more than {} MiB, the limit for {what}",
            longest >> 20
        );
        Ok(len as usize)
    };
    let mut data = Vec::with_capacity(check(len.unwrap_or(0))?);
    check(input.take(longest as u64 + 1).read_to_end(&mut data)? as u64)?;
    Ok(data)
}
