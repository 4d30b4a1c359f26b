//! `CtrRng` beside randomgen's `SPECK128`.
//!
//! A row's IV is randomgen's first counter and its ciphertext is the numbers drawn, both
//! little-endian.

use crate::case::Case;
use cipher::{KeyInit, consts::U16};
use lwc_modes::rand_core::Rng;
use lwc_modes::{BatchEncrypt, CtrRng};
use lwc_speck::hazmat::Rounds;
use lwc_speck::le::Speck128_256;

/// The counter that randomgen's `jumped()` reaches from zero.
const JUMPED_COUNTER: u128 = 1 << 63;

fn cipher(case: &Case) -> Speck128_256 {
    if (case.cipher, case.order) != ("speck128/256", "le") {
        case.unknown();
    }
    Speck128_256::new(&case.array(&case.key))
}

fn first_counter(case: &Case) -> u128 {
    u128::from_le_bytes(case.array::<U16>(&case.iv).into())
}

/// Moves to one of randomgen's counters, whose upper half is our stream.
fn seek(rng: &mut CtrRng<impl BatchEncrypt<Word = u64>>, counter: u128) {
    rng.set_stream((counter >> 64) as u64);
    rng.set_position(u128::from(counter as u64) * 16);
}

fn assert_draws(case: &Case, mut rng: CtrRng<impl BatchEncrypt<Word = u64>>) {
    let mut counter = first_counter(case);
    seek(&mut rng, counter);
    let mut drawn = vec![];
    while drawn.len() < case.plaintext.len() {
        drawn.extend([rng.next_u64(), rng.next_u64()].map(u64::to_le_bytes).concat());
        counter = counter.wrapping_add(1);
        // At the end of a stream randomgen carries into the next, whereas ours starts again.
        if counter as u64 == 0 {
            seek(&mut rng, counter);
        }
    }
    assert_eq!(drawn, case.ciphertext, "{}", case.row);
}

pub fn all_rounds(case: &Case) {
    assert_draws(case, CtrRng::from_cipher(cipher(case)));

    if first_counter(case) == JUMPED_COUNTER {
        let mut rng = CtrRng::from_cipher(cipher(case));
        rng.set_position(1 << 67);
        let mut drawn = vec![0; case.plaintext.len()];
        rng.fill_bytes(&mut drawn);
        assert_eq!(drawn, case.ciphertext, "the jump of {}", case.row);
    }
}

pub fn reduced_rounds(case: &Case, rounds: usize) {
    let whole = cipher(case);
    let reduced = Rounds::<Speck128_256>::new(&whole.round_keys()[..rounds]);
    assert_draws(case, CtrRng::from_cipher(reduced));
}

/// A `u32`, a `u64` and a `u32`. For the first, randomgen takes eight bytes and keeps four for the
/// last. `CtrRng` always takes the next bytes, so it gives the same sixteen in another order.
pub fn mixed_widths(case: &Case) {
    let mut rng = CtrRng::from_cipher(cipher(case));
    seek(&mut rng, first_counter(case));
    let ours = [
        &rng.next_u32().to_le_bytes()[..],
        &rng.next_u64().to_le_bytes(),
        &rng.next_u32().to_le_bytes(),
    ];
    let theirs = case.array::<U16>(&case.ciphertext);
    let (first, wide, spare) = (&theirs[..4], &theirs[4..12], &theirs[12..]);
    assert_eq!(ours.concat(), [first, spare, wide].concat(), "{}", case.row);
}
