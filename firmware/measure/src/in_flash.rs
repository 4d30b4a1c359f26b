//! Checks round keys in AVR's flash against the same ones in RAM.

use crate::calls::{Block, Stored};
use lwc_modes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt};
use lwc_simd::{BatchEncrypt, Word};

type Key = <Stored as BatchEncrypt>::Word;

const BITS: u32 = <Key as Word>::BITS;

const ROUND_KEYS: [u64; size_of::<Stored>() / size_of::<Key>()] = {
    let (mut keys, mut round) = ([0; _], 0);
    while round < keys.len() {
        keys[round] = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(round as u64 + 1) >> (64 - BITS);
        round += 1;
    }
    keys
};

static IN_RAM: Stored = Stored::from_round_keys(ROUND_KEYS);

lwc_simd::in_flash! {
    static IN_FLASH: Stored = Stored::from_round_keys(ROUND_KEYS);
}

pub fn is_right(plaintext: Block) -> bool {
    let (mut block, mut expected) = (plaintext, plaintext);
    IN_FLASH.encrypt_block(&mut block);
    IN_RAM.encrypt_block(&mut expected);
    let has_encrypted = block == expected;
    IN_FLASH.decrypt_block(&mut block);
    has_encrypted && block == plaintext
}
