//! Moves words between the caller's rows and the kernels' columns.

use crate::lane::{lanes, lanes_mut};
use crate::{Error, Lane, study::check_words};
use lwc_simd::{hazmat::Column, internal::vectorised};

/// Blocks, keys or round keys, one row after another.
///
/// The rows start again when they run out, so a single row serves every block.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a, L> {
    words: &'a [L],
    repeat: usize,
}

impl<'a, L: Lane> Rows<'a, L> {
    /// Block `i` of the output takes row `i`.
    pub fn new(words: &'a [L]) -> Self {
        Self { words, repeat: 1 }
    }

    /// Each row serves so many blocks in turn, and at least one. With blocks that repeat once for each key,
    /// every block meets every key.
    pub fn each_repeated(self, times: usize) -> Self {
        Self { repeat: times.max(1), ..self }
    }

    /// Checks that these are rows of `width` words of so many bits, for `blocks` blocks.
    pub(crate) fn check(
        &self,
        of: &'static str,
        width: usize,
        bits: u32,
        blocks: usize,
    ) -> Result<(), Error> {
        if !self.words.len().is_multiple_of(width) || self.words.is_empty() && blocks * width > 0 {
            return Err(Error::Length { of, row: width });
        }
        check_words(of, self.words, bits)
    }

    /// Whether these two blocks have the same row, and so do the `L::COUNT` that start at each.
    pub(crate) fn has_one_row_for(&self, width: usize, earlier: usize, later: usize) -> bool {
        self.words.len() == width
            || self.repeat > 1 && earlier / self.repeat == (later + L::COUNT - 1) / self.repeat
    }

    /// Fills `count` lanes of the columns with the rows of the blocks from `first` on.
    pub(crate) fn gather(&self, first: usize, count: usize, columns: &mut [Column]) {
        let width = columns.len();
        // The usual case needs no division.
        if self.repeat == 1
            && width > 0
            && let Some(words) = self.words.get(first * width..(first + count) * width)
        {
            return to_columns(words, 0, columns);
        }
        let mut lane = 0;
        while width > 0 && lane < count {
            let rows = self.words.len() / width;
            let (row, served) = ((first + lane) / self.repeat % rows, (first + lane) % self.repeat);
            let words = &self.words[row * width..];
            if rows == 1 || self.repeat > 1 {
                let run = if rows == 1 { count } else { (self.repeat - served).min(count - lane) };
                for (column, &word) in columns.iter_mut().zip(words) {
                    lanes_mut(column)[lane..][..run].fill(word);
                }
                lane += run;
            } else {
                let run = (rows - row).min(count - lane);
                to_columns(&words[..run * width], lane, columns);
                lane += run;
            }
        }
    }
}

/// Calls `$whole` with a small `$width` as a constant, which lets the compiler use shuffles. For any other
/// width it evaluates `$otherwise`.
macro_rules! by_width {
    ($width:expr, $whole:ident($from:expr, $to:expr), $otherwise:expr) => {
        by_width!(@[1 2 3 4 5 6 7 8] $width, $whole($from, $to), $otherwise)
    };
    (@[$($small:literal)+] $width:expr, $whole:ident($from:expr, $to:expr), $otherwise:expr) => {
        match $width {
            $(Some($small) => vectorised(#[inline(always)] || $whole::<$small, L>($from, $to)),)+
            _ => $otherwise,
        }
    };
}

/// The width of the rows, if they fill every lane of the columns.
fn whole_width<L: Lane>(words: &[L], columns: &[Column]) -> Option<usize> {
    (words.len() == columns.len() * L::COUNT).then_some(columns.len())
}

/// Deals rows out to the columns, from the lane `first` on.
fn to_columns<L: Lane>(words: &[L], first: usize, columns: &mut [Column]) {
    #[inline(always)]
    fn deal<const WIDTH: usize, L: Lane>(words: &[L], columns: &mut [Column]) {
        let (words, columns) = (&words[..WIDTH * L::COUNT], &mut columns[..WIDTH]);
        for lane in 0..L::COUNT {
            for i in 0..WIDTH {
                lanes_mut(&mut columns[i])[lane] = words[lane * WIDTH + i];
            }
        }
    }
    by_width!(whole_width(words, columns), deal(words, columns), {
        for (lane, row) in (first..).zip(words.chunks_exact(columns.len())) {
            columns.iter_mut().zip(row).for_each(|(column, &word)| lanes_mut(column)[lane] = word);
        }
    });
}

/// Writes as many rows as `words` holds, from the first lanes of the columns.
pub fn to_rows<L: Lane>(columns: &[Column], words: &mut [L]) {
    #[inline(always)]
    fn collect<const WIDTH: usize, L: Lane>(columns: &[Column], words: &mut [L]) {
        let (words, columns) = (&mut words[..WIDTH * L::COUNT], &columns[..WIDTH]);
        for lane in 0..L::COUNT {
            for i in 0..WIDTH {
                words[lane * WIDTH + i] = lanes(&columns[i])[lane];
            }
        }
    }
    by_width!(whole_width(words, columns), collect(columns, words), {
        for (lane, row) in words.chunks_exact_mut(columns.len()).enumerate() {
            row.iter_mut().zip(columns).for_each(|(word, column)| *word = lanes(column)[lane]);
        }
    });
}
