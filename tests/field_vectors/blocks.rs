//! Modes whose blocks do not depend on each other: ECB and the counter modes.

use crate::adapter::Adapter;
use crate::case::Case;
use cipher::consts::U16;
use cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, InnerIvInit, KeyInit, StreamCipher};
use lwc::{Counting, Direction};
use lwc_simd::hazmat::Rounds;
use lwc_simd::{ByteOrder, Cipher, Endian, Variant};

pub fn ecb(case: &Case) {
    let cipher = case.keyed();
    case.assert_both_ways(
        |data| cipher.ecb(Direction::Encrypt, data.as_mut_slice().into()),
        |data| cipher.ecb(Direction::Decrypt, data.as_mut_slice().into()),
    );
}

/// FELICS's TWINE has nibble 0 in the low half of byte 0, in the key as well as the block.
pub fn nibbles_swapped(case: &Case) {
    let swap = |bytes: &[u8]| Vec::from_iter(bytes.iter().map(|byte| byte.rotate_left(4)));
    let entry = lwc::find(case.cipher, Endian::Big).unwrap_or_else(|| case.unknown());
    let cipher = entry.with_key(&swap(&case.key)).unwrap_or_else(|_| case.unknown());
    let run = |direction, data: &mut Vec<u8>| {
        let mut swapped = swap(data);
        cipher.ecb(direction, swapped.as_mut_slice().into());
        *data = swap(&swapped);
    };
    case.assert_both_ways(
        |data| run(Direction::Encrypt, data),
        |data| run(Direction::Decrypt, data),
    );
}

pub fn reduced_rounds(case: &Case, rounds: usize) {
    fn check<P: Variant, O: ByteOrder>(case: &Case, whole: Cipher<P, O>, rounds: usize) {
        let cipher = Rounds::<Cipher<P, O>>::new(&whole.round_keys()[..rounds]);
        case.assert_both_ways(
            |data| {
                let (blocks, _) = Array::slice_as_chunks_mut(data);
                blocks.iter_mut().for_each(|block| cipher.encrypt_block(block));
            },
            |data| {
                let (blocks, _) = Array::slice_as_chunks_mut(data);
                blocks.iter_mut().for_each(|block| cipher.decrypt_block(block));
            },
        );
    }
    match (case.cipher, case.order) {
        ("speck32/64", "be") => {
            check(case, lwc_speck::be::Speck32_64::new(&case.array(&case.key)), rounds);
        }
        ("simeck32/64", "be") => {
            check(case, lwc_simeck::be::Simeck32_64::new(&case.array(&case.key)), rounds);
        }
        _ => case.unknown(),
    }
}

pub fn counter(case: &Case, counting: Counting) {
    let cipher = case.keyed();
    let apply = |data: &mut Vec<u8>| cipher.ctr(counting, &case.iv, data.as_mut_slice().into());
    case.assert_both_ways(apply, apply);
}

/// Only the last four bytes count. We have no such mode, so this is the `ctr` crate's.
pub fn four_byte_counter(case: &Case) {
    let cipher = Adapter::<U16>::new(case.keyed());
    let apply = |data: &mut Vec<u8>| {
        let core = ctr::CtrCore::inner_iv_init(&cipher, &case.array(&case.iv));
        ctr::Ctr32BE::from_core(core).apply_keystream(data);
    };
    case.assert_both_ways(apply, apply);
}
