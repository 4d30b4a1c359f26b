//! The kernels for long messages of a nibble family, with a register for each nibble.
//!
//! A plain round takes three instructions for each nibble: add the key, substitute, and XOR. Both
//! kernels here save the first, with round keys that they prepare on the stack for each call.

use super::{nibblewise::Rows, parked::Parked};
use crate::arch::vector::{Vector, kernel};
use crate::mode::message::Message;
use crate::repr::register_row::{KeyedSbox, RegisterRow, Zero};
use crate::repr::{lanes::Pair, layout::Layout, mask_row::Mask, pairs::Pairs};
use crate::spec::{family::NibbleFamily, word::Row};
use crate::util::list::Room;
use crate::util::unroll::{each_key, inlined};
use crate::util::wipe::{WIDE_KEY_FRAMES, wiping_stack};
use core::hint::black_box;

/// The most round keys that there is room to prepare.
const MOST_KEYS: usize = 36;

/// Does as much of the message as suits these kernels, which may be none of it.
#[inline(always)]
pub fn run<const DECRYPT: bool, A: NibbleFamily, V: Vector>(
    isa: V::Isa,
    message: &mut Message<u32>,
) {
    if message.data.len() > 2 * Pairs::<u32, V>::BYTES && message.keys.len() <= MOST_KEYS {
        // Repeating a table across the widest registers is slower than the rest of the round.
        wiping_stack::<WIDE_KEY_FRAMES, ()>(|| match const { V::BYTES } {
            64 => with_masks::<DECRYPT, A, V>(isa, message),
            _ => with_tables::<DECRYPT, A, V>(isa, message),
        });
    }
}

/// Each key nibble is built into an S-box table of its own.
#[inline(never)]
fn with_tables<const DECRYPT: bool, A: NibbleFamily, V: Vector>(
    isa: V::Isa,
    message: &mut Message<u32>,
) {
    let (room, keys) = (&mut Room::<_, MOST_KEYS>::new(), message.keys);
    let tables =
        &*kernel!(isa, u32, room.map(keys, inlined!(|&key| KeyedSbox::tables::<A, V>(isa, key))));
    let Some((last, others)) = Rows::<A, DECRYPT>::last_and_others(tables) else { return };
    let rounds = inlined!(move |_: &[u32], batch: &mut [Pair<u32, V>; 4], _| {
        let mut block = RegisterRow::split(*batch);
        let mut slots = [block[1].0; 2];
        // Nibbles are parked in memory to free registers, but not so many that loads hold up a round.
        let mut parked =
            Parked::new::<V>(if DECRYPT { 0b0110_0111 } else { 0b0000_1111 }, &mut slots);
        let round = inlined!(|tables| {
            // In a Feistel network the next odd row is only the even row moved, so this is free.
            let [_, next] = Rows::<A, DECRYPT>::round(block, KeyedSbox::each(tables));
            block[1].0 = parked.swap(block[1].0, next.0);
            block = Rows::<A, DECRYPT>::round(block, KeyedSbox::each(tables));
        });
        // Tables that the compiler knows to be on the stack are all loaded at once, and spilled.
        each_key::<DECRYPT, 2, _>(black_box(others), round);
        block[1].0 = parked.restore(block[1].0);
        *batch = RegisterRow::join(A::last_round(block, KeyedSbox::each(last)));
    });
    message.in_pairs::<DECRYPT, 4, V>(isa, 2 * Pairs::<u32, V>::BYTES, rounds);
}

/// The even row enters each round masked with that round's key, so the round itself runs with a key of
/// zero. Changing from one mask to the next merges with the round's XOR into one instruction.
#[inline(never)]
fn with_masks<const DECRYPT: bool, A: NibbleFamily, V: Vector>(
    isa: V::Isa,
    message: &mut Message<u32>,
) {
    let (room, keys) = (&mut Room::<_, { MOST_KEYS + 2 }>::new(), message.keys);
    let (changes, is_sound) = kernel!(isa, u32, {
        let (mut changes, mut is_sound) = (room.list(), true);
        let [mut before_round, mut after_round] = [[Mask::<V>::key(isa, 0); 2]; 2];
        let round = inlined!(|&key: &u32| {
            before_round = [Mask::key(isa, key), after_round[1].stale()];
            changes.push(Row::<A>::xor(after_round[0], before_round[0]).row.widen());
            is_sound &= after_round[0].is_sound;
            after_round = Rows::<A, DECRYPT>::round(before_round, ());
        });
        each_key::<DECRYPT, 1, _>(keys, round);
        let [even, odd] = A::last_round(before_round, ());
        changes.push(even.row.widen());
        changes.push(odd.row.widen());
        (&*changes.into_items(), is_sound && even.is_sound && odd.is_sound)
    });
    let (true, [first, between @ .., last_even, last_odd]) = (is_sound, changes) else { return };
    let rounds = inlined!(move |_: &[u32], batch: &mut [Pair<u32, V>; 4], _| {
        let [mut even, mut odd] = RegisterRow::<V, Zero>::split(*batch);
        even = even.xor_repeated(first);
        let round = inlined!(|change| {
            [even, odd] = Rows::<A, DECRYPT>::round([even, odd], [Zero; 8]);
            even = even.xor_repeated(change);
        });
        // Eight of TWINE's rounds bring every nibble back to the register that it started in.
        each_key::<false, 8, _>(between, round);
        [even, odd] = A::last_round([even, odd], [Zero; 8]);
        *batch = RegisterRow::join([even.xor_repeated(last_even), odd.xor_repeated(last_odd)]);
    });
    message.in_pairs::<DECRYPT, 4, V>(isa, 2 * Pairs::<u32, V>::BYTES, rounds);
}
