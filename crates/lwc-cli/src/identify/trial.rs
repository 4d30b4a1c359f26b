//! Holds one cipher, mode and IV against the clues, and fills in the rest of its recipe.

use super::search::{Answer, COMPARED_BYTES, Clues, SECTOR_SIZES};
use crate::{padding::Padding, recipe::Recipe};
use lwc_ciphers::runtime::{AnyCipher, Direction, Error, Mode};

pub struct Trial<'a> {
    clues: &'a Clues<'a>,
    cipher: &'a AnyCipher,
    recipe: &'a Recipe,
    iv: &'a [u8],
    /// The start of the capture, after any IV.
    ciphertext: &'a [u8],
    /// The bytes of the whole capture, likewise.
    len: u64,
    plaintext: &'a [u8],
}

impl<'a> Trial<'a> {
    pub fn new(
        clues: &'a Clues<'a>,
        cipher: &'a AnyCipher,
        recipe: &'a Recipe,
        iv: &'a [u8],
    ) -> Self {
        let skipped = if recipe.iv_in_front { iv.len() } else { 0 };
        let (ciphertext, len) =
            (&clues.capture.start[skipped..], clues.capture.len - skipped as u64);
        let plaintext = &clues.plaintext.start[..clues.plaintext.start.len().min(COMPARED_BYTES)];
        Self { clues, cipher, recipe, iv, ciphertext, len, plaintext }
    }

    /// The recipes that fit. There are several if the plaintext does not show the size of a sector.
    pub fn answers(&self) -> Vec<Answer> {
        match self.recipe.mode {
            Mode::Eax | Mode::Ocb => Vec::from_iter(self.with_tag()),
            Mode::Xts => {
                let smaller =
                    SECTOR_SIZES.into_iter().filter(|&size| (size as u64) < self.len).map(Some);
                let whole =
                    (self.len <= (self.recipe.cipher.block_size as u64) << 20).then_some(None);
                whole.into_iter().chain(smaller).filter_map(|size| self.without_tag(size)).collect()
            }
            _ => Vec::from_iter(self.without_tag(None)),
        }
    }

    fn answer(&self, recipe: Recipe, evidence: usize, has_right_tag: bool) -> Answer {
        Answer { suite: self.cipher.suite(), recipe, iv: self.iv.to_vec(), evidence, has_right_tag }
    }

    fn without_tag(&self, sector_size: Option<usize>) -> Option<Answer> {
        let block_size = self.recipe.cipher.block_size;
        // The end of an XTS sector depends on where it ends, so a short capture is taken whole.
        let mut len = self.ciphertext.len().min(2 * COMPARED_BYTES);
        if self.recipe.mode.needs_whole_blocks() {
            len -= len % block_size;
        }
        let (mut data, mut pieces) = (
            self.ciphertext[..len].to_vec(),
            self.cipher.in_pieces(Direction::Decrypt, self.iv).ok()?,
        );
        data.chunks_mut(sector_size.unwrap_or(usize::MAX))
            .try_for_each(|piece| pieces.apply(piece))
            .ok()?;
        let evidence = matching(&data, self.plaintext)?;

        let limited = AnyCipher::new(self.cipher.suite(), self.clues.key).ok()?;
        let no_data_limit =
            limited.in_pieces(Direction::Decrypt, self.iv).ok()?.check_total(self.len)
                == Err(Error::DataLimit);
        let padding = self.padding().unwrap_or_default();
        Some(self.answer(
            Recipe { sector_size, padding, no_data_limit, ..self.recipe.clone() },
            evidence,
            false,
        ))
    }

    /// The padding of the last block, unless those bytes may as well be the message's own.
    fn padding(&self) -> Option<Padding> {
        let (size, end) = (self.recipe.cipher.block_size, &self.clues.capture.end);
        if !self.recipe.mode.needs_whole_blocks() || !self.len.is_multiple_of(size as u64) {
            return None;
        }
        let mut blocks = end[end.len() - self.len.min(2 * size as u64) as usize..].to_vec();
        self.cipher.decrypt(self.iv, &mut blocks).ok()?;
        let (last, unknown) =
            (blocks.rchunks(size).next()?, self.len.checked_sub(self.clues.plaintext.len)?);
        [Padding::Pkcs7, Padding::Iso7816, Padding::Zero].into_iter().find(|&padding| {
            padding.len_in(last).is_some_and(|len| match padding {
                Padding::Pkcs7 => len as u64 <= unknown,
                // These are common in data too, so they count only just where the plaintext ends.
                _ => len > 0 && len as u64 == unknown,
            })
        })
    }

    fn with_tag(&self) -> Option<Answer> {
        let usual = self.recipe.cipher.block_size;
        let recipe = |tag_size: usize| Recipe {
            tag_size: Some(tag_size).filter(|&size| size != usual),
            associated_data: self.clues.associated_data.cloned(),
            ..self.recipe.clone()
        };
        // If the plaintext is whole, the difference in length is the likeliest size of tag.
        let difference = self.len.saturating_sub(self.clues.plaintext.len);
        let mut sizes = Vec::from_iter(self.cipher.suite().tag_sizes().rev());
        sizes.sort_by_key(|&size| size as u64 != difference);

        let fits = Vec::from_iter(
            sizes.into_iter().filter_map(|size| Some((recipe(size), self.sealed_match(size)?))),
        );
        // A long capture is opened only where some plaintext has matched, which keeps the search quick.
        let is_worth_opening =
            |evidence: usize| evidence > 0 || self.ciphertext.len() <= COMPARED_BYTES;
        let opened = fits
            .iter()
            .find(|(recipe, evidence)| is_worth_opening(*evidence) && self.opens(recipe));
        Some(match opened {
            Some((recipe, evidence)) => {
                self.answer(recipe.clone(), evidence + recipe.tag_size(), true)
            }
            None => {
                let (recipe, evidence) =
                    fits.into_iter().rev().max_by_key(|(_, evidence)| *evidence)?;
                self.answer(recipe, evidence, false)
            }
        })
    }

    /// Seals the plaintext and compares the ciphertext, which does not depend on the associated data.
    fn sealed_match(&self, tag_size: usize) -> Option<usize> {
        let mut len = self.plaintext.len().min(self.ciphertext.len().checked_sub(tag_size)?);
        if self.recipe.mode == Mode::Ocb && (len + tag_size) as u64 != self.len {
            // Part of a block is encrypted in another way unless it ends the message.
            len -= len % self.recipe.cipher.block_size;
        }
        // Four blocks decide as well as many, and there are thirteen sizes of tag to try.
        let mut data = self.plaintext[..len.min(64)].to_vec();
        self.cipher.seal(self.iv, &[], &mut data, &mut vec![0; tag_size]).ok()?;
        matching(&data, self.ciphertext)
    }

    fn opens(&self, recipe: &Recipe) -> bool {
        let (message, tag) = self.ciphertext.split_at(self.ciphertext.len() - recipe.tag_size());
        let message = &mut message.to_vec();
        self.clues.capture.is_whole()
            && self.cipher.open(self.iv, recipe.associated_data(), message, tag).is_ok()
            && matching(message, self.plaintext).is_some()
    }
}

/// How many bytes both have, if they agree on them all.
fn matching(a: &[u8], b: &[u8]) -> Option<usize> {
    let len = a.len().min(b.len());
    (a[..len] == b[..len]).then_some(len)
}
