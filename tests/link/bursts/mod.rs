//! On every back end, a burst does exactly what one packet at a time does.

mod opening;
mod sealing;

use crate::support::{Cipher, Narrow, SPECK, Wide};
use lwc_modes::aead::consts::{U4, U12};
use lwc_modes::{Eax, Ocb, link::BurstMode};

const DEVICES: usize = 8;

/// Empty, with and without tails, and past the seven blocks that OCB's lanes have a table for.
const LENGTHS: [usize; 10] = [0, 0, 1, 8, 15, 16, 21, 32, 50, 133];

/// So much longer than the rest that it is left out of the lanes.
const FAR_LONGER: usize = 1500;

/// Each side of the fewest packets that go into lanes, and of the lanes' widths.
const EDGES: [usize; 12] = [0, 5, 6, 7, 8, 9, 15, 16, 17, 33, 64, 70];

/// Choices that are the same on every run.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Half of all bursts have messages of much the same length, because only that fills narrow lanes.
    fn lengths(&mut self, count: usize) -> Vec<usize> {
        let usual = (self.below(2) == 0).then(|| self.pick(&LENGTHS));
        let mut lengths: Vec<_> = (0..count)
            .map(|_| usual.map_or(self.pick(&LENGTHS), |len| len + self.below(2)))
            .collect();
        if count % 8 == 1 {
            lengths[self.below(count)] = FAR_LONGER;
        }
        lengths
    }
}

fn check<A: BurstMode>(cipher: Cipher, sizes: &[usize]) {
    let dice = &mut Dice(1);
    for &size in sizes {
        opening::check_random::<A>(size, dice);
        sealing::check_random::<A>(size, dice);
    }
    opening::check_packets_that_affect_each_other::<A>(cipher);
}

#[test]
fn ocb_over_speck() {
    check::<Wide>(SPECK, &Vec::from_iter(1..=70));
}

#[test]
fn ocb_over_simon_with_a_short_tag() {
    check::<Ocb<lwc_simon::be::Simon128_192, U12, U4>>(("Simon", true), &EDGES);
}

#[test]
fn eax_over_a_wide_speck() {
    check::<Eax<lwc_speck::Speck128_128>>(SPECK, &EDGES);
}

#[test]
fn eax_over_a_narrow_speck() {
    check::<Narrow>(SPECK, &Vec::from_iter(1..=70));
}

#[test]
fn eax_over_twine() {
    check::<Eax<lwc_twine::Twine80>>(("Twine", true), &EDGES);
}
