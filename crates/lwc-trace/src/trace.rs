//! Runs each kind of family on the symbolic word.

use crate::{
    Graph,
    symbol::{Symbol, SymbolRow, record},
};
use lwc_simd::family::{AndRxFamily, ArxFamily, NibbleFamily};
use lwc_simd::{AndRx, Arx, Nibblewise, Scalar};
use std::array;

/// A variant's round and key schedule.
///
/// The schedule's window starts as the key. Each round reads its key from it and then moves it on.
#[derive(Clone, Debug)]
pub struct Graphs {
    /// From a block and a round key to a block: any round of encryption but the last.
    pub round: Graph,
    /// The last round of encryption. Only TWINE's differs from the others.
    pub last_round: Graph,
    /// Any round of decryption but the last. Decryption takes the round keys backwards.
    pub inverse_round: Graph,
    /// The last round of decryption.
    pub last_inverse_round: Graph,
    /// From the window to the round key.
    pub round_key: Graph,
    /// From the window and a [constant](crate::Spec::round_constant) to the next window.
    pub next_key: Graph,
    /// Undoes `next_key`, given the same constant.
    pub previous_key: Graph,
}

/// An engine whose family can be recorded. It appears in the bound of [`Visitor`](crate::Visitor).
pub trait Trace {
    /// Bits in a cell and in a round constant, for words of type `T`.
    fn cell_and_constant_bits<T: Scalar>() -> (u32, u32) {
        (T::BITS, T::BITS)
    }

    /// Records the family for words of type `T` and a key of `key_cells` cells.
    fn graphs<T: Scalar>(key_cells: usize) -> Graphs;

    /// The constant for the step that follows `round`, as one number.
    fn round_constant<T: Scalar>(key_cells: usize, round: usize) -> u64;
}

impl<F: ArxFamily> Trace for Arx<F> {
    fn graphs<T: Scalar>(key_cells: usize) -> Graphs {
        let round = record::<T>(3, |w| F::round([w[0], w[1]], w[2]).into());
        let inverse_round = record::<T>(3, |w| F::inverse_round([w[0], w[1]], w[2]).into());
        Graphs {
            last_round: round.clone(),
            last_inverse_round: inverse_round.clone(),
            round,
            inverse_round,
            round_key: record::<T>(key_cells, |window| vec![window[key_cells - 1]]),
            next_key: record_word_step::<T>(key_cells, |window, c| F::next_key(window, c)),
            previous_key: record_word_step::<T>(key_cells, |window, c| F::previous_key(window, c)),
        }
    }

    fn round_constant<T: Scalar>(key_cells: usize, round: usize) -> u64 {
        T::from_u64(F::round_constant(T::BITS, key_cells, round)).to_u64()
    }
}

impl<F: AndRxFamily> Trace for AndRx<F> {
    fn graphs<T: Scalar>(key_cells: usize) -> Graphs {
        Arx::<Self>::graphs::<T>(key_cells)
    }

    fn round_constant<T: Scalar>(key_cells: usize, round: usize) -> u64 {
        Arx::<Self>::round_constant::<T>(key_cells, round)
    }
}

impl<F: NibbleFamily> Trace for Nibblewise<F> {
    fn cell_and_constant_bits<T: Scalar>() -> (u32, u32) {
        (4, 8)
    }

    fn graphs<T: Scalar>(key_cells: usize) -> Graphs {
        let last_round = record_rows(|block, key| F::last_round(block, key));
        Graphs {
            round: record_rows(|block, key| F::round(block, key)),
            inverse_round: record_rows(|block, key| F::inverse_round(block, key)),
            last_inverse_round: last_round.clone(),
            last_round,
            round_key: record::<()>(key_cells, |window| F::round_key(&window).into()),
            next_key: record_nibble_step(key_cells, |window, c| F::next_key(window, c)),
            previous_key: record_nibble_step(key_cells, |window, c| F::previous_key(window, c)),
        }
    }

    fn round_constant<T: Scalar>(_: usize, round: usize) -> u64 {
        let [high, low] = F::round_constant(round);
        u64::from(high << 4 | low)
    }
}

/// Records a step of a schedule as a function of the window's words and a constant.
fn record_word_step<T>(
    key_cells: usize,
    step: impl for<'g> FnOnce(&mut [Symbol<'g, T>], Symbol<'g, T>),
) -> Graph {
    record(key_cells + 1, |mut window| {
        let constant = window.remove(key_cells);
        // The family's window has the least significant word first.
        window.reverse();
        step(&mut window, constant);
        window.reverse();
        window
    })
}

/// Records a step of a schedule as a function of the window's nibbles and a constant's two.
fn record_nibble_step(
    key_cells: usize,
    step: impl for<'g> FnOnce(&mut [Symbol<'g, ()>], [Symbol<'g, ()>; 2]),
) -> Graph {
    record(key_cells + 2, |mut window| {
        let constant = window.split_off(key_cells);
        step(&mut window, [constant[0], constant[1]]);
        window
    })
}

/// Records a round on the even and odd rows as a function of 16 nibbles and a round key's 8.
fn record_rows(
    round: impl for<'g> FnOnce([SymbolRow<'g>; 2], SymbolRow<'g>) -> [SymbolRow<'g>; 2],
) -> Graph {
    record(24, |nibbles: Vec<Symbol<'_, ()>>| {
        let row =
            |first: usize, step: usize| SymbolRow(array::from_fn(|j| nibbles[first + step * j]));
        let rows = round([row(0, 2), row(1, 2)], row(16, 1));
        (0..16).map(|h| rows[h % 2].0[h / 2]).collect()
    })
}
