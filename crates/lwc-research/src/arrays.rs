//! Encrypting, decrypting and expanding what the caller supplies.

use crate::rows::to_rows;
use crate::{Error, Lane, Rows, Study, Workers};
use lwc_simd::hazmat::Column;
use std::ops::Range;

/// What the blocks are encrypted under.
#[derive(Clone, Copy, Debug)]
pub enum Keys<'a, L> {
    /// A row is a key, with its words in the order that the papers print them.
    Keys(Rows<'a, L>),
    /// A row has a round key for each round of the range, first round first.
    RoundKeys(Rows<'a, L>),
}

impl<L: Lane> Study<L> {
    /// Fills `output` with blocks `[x, y]` that have gone through the range of `rounds`.
    ///
    /// Ranges compose: `0..a` and then `a..b` give `0..b`.
    ///
    /// # Errors
    ///
    /// If the cipher lacks those rounds, a slice is not whole rows, or a word has too many bits.
    pub fn encrypt(
        &self,
        rounds: Range<usize>,
        blocks: Rows<'_, L>,
        keys: Keys<'_, L>,
        output: &mut [L],
        workers: &mut Workers<'_>,
    ) -> Result<(), Error> {
        self.run(false, rounds, blocks, keys, output, workers)
    }

    /// Undoes [`encrypt`](Self::encrypt), given the same range and keys.
    ///
    /// # Errors
    ///
    /// Likewise.
    pub fn decrypt(
        &self,
        rounds: Range<usize>,
        blocks: Rows<'_, L>,
        keys: Keys<'_, L>,
        output: &mut [L],
        workers: &mut Workers<'_>,
    ) -> Result<(), Error> {
        self.run(true, rounds, blocks, keys, output, workers)
    }

    /// Fills `output` with a row for each key, which has a round key for each round of the range.
    ///
    /// # Errors
    ///
    /// Likewise.
    pub fn round_keys(
        &self,
        rounds: Range<usize>,
        keys: Rows<'_, L>,
        output: &mut [L],
        workers: &mut Workers<'_>,
    ) -> Result<(), Error> {
        let count = self.rows_in(output, rounds.len(), &rounds)?;
        self.check_keys(keys, count)?;
        self.each_column(rounds.len(), output, workers, |scratch, first, rows| {
            keys.gather(first, rows.len() / rounds.len(), &mut scratch.key);
            self.columns.expand(&scratch.key, &mut scratch.round_keys[..rounds.end]);
            to_rows(&scratch.round_keys[rounds.clone()], rows);
        })
    }

    fn run(
        &self,
        decrypts: bool,
        rounds: Range<usize>,
        blocks: Rows<'_, L>,
        keys: Keys<'_, L>,
        output: &mut [L],
        workers: &mut Workers<'_>,
    ) -> Result<(), Error> {
        let (count, columns) = (self.rows_in(output, 2, &rounds)?, &self.columns);
        blocks.check("the blocks", 2, columns.word_bits(), count)?;
        let (key_rows, key_width) = match keys {
            Keys::Keys(rows) => self.check_keys(rows, count).map(|()| (rows, columns.key_words())),
            Keys::RoundKeys(rows) => rows
                .check("the round keys", rounds.len(), columns.word_bits(), count)
                .map(|()| (rows, rounds.len())),
        }?;
        self.each_column(2, output, workers, |scratch, first, rows| {
            let Scratch { key, round_keys, block, keyed_at } = scratch;
            if !keyed_at.is_some_and(|earlier| key_rows.has_one_row_for(key_width, earlier, first))
            {
                match keys {
                    Keys::Keys(_) => {
                        key_rows.gather(first, rows.len() / 2, key);
                        columns.expand(key, &mut round_keys[..rounds.end]);
                    }
                    Keys::RoundKeys(_) => {
                        key_rows.gather(first, rows.len() / 2, &mut round_keys[rounds.clone()])
                    }
                }
                *keyed_at = Some(first);
            }
            blocks.gather(first, rows.len() / 2, block);
            let (round_keys, are_last) = (&round_keys[rounds.clone()], rounds.end == self.rounds());
            if decrypts {
                columns.decrypt(round_keys, are_last, block)
            } else {
                columns.encrypt(round_keys, are_last, block)
            }
            to_rows(block, rows);
        })
    }

    /// The rows of `width` words in `output`, if the cipher has these rounds.
    fn rows_in(&self, output: &[L], width: usize, rounds: &Range<usize>) -> Result<usize, Error> {
        if rounds.start > rounds.end || rounds.end > self.rounds() {
            return Err(Error::Rounds { most: self.rounds() });
        }
        if !output.len().is_multiple_of(width) {
            return Err(Error::Length { of: "the output", row: width });
        }
        Ok(output.len().checked_div(width).unwrap_or(0))
    }

    pub(crate) fn check_keys(&self, keys: Rows<'_, L>, count: usize) -> Result<(), Error> {
        keys.check("the keys", self.columns.key_words(), self.columns.key_word_bits(), count)
    }

    /// Gives `work` the output a column's worth of rows at a time, with the number of the first.
    fn each_column(
        &self,
        width: usize,
        output: &mut [L],
        workers: &mut Workers<'_>,
        work: impl Fn(&mut Scratch, usize, &mut [L]) + Sync,
    ) -> Result<(), Error> {
        let step = workers.task_blocks(output.len() / width.max(1), 1 << 18);
        let tasks = output.chunks_mut(step * width.max(1)).enumerate();
        workers.share(
            tasks,
            || Scratch::new(self),
            |scratch, (task, output)| {
                for (column, rows) in output.chunks_mut(L::COUNT * width).enumerate() {
                    work(scratch, task * step + column * L::COUNT, rows);
                }
            },
        )
    }
}

/// One thread's columns.
pub struct Scratch {
    pub key: Vec<Column>,
    pub round_keys: Vec<Column>,
    pub block: [Column; 2],
    /// The block that the first lane of `round_keys` was made for.
    pub keyed_at: Option<usize>,
}

impl Scratch {
    pub fn new<L: Lane>(study: &Study<L>) -> Self {
        let [key, round_keys] =
            [study.columns.key_words(), study.rounds()].map(|len| vec![Column::ZERO; len]);
        Self { key, round_keys, block: [Column::ZERO; 2], keyed_at: None }
    }
}
