//! A rotation past the width of a word means the same in every kind of word.

mod common;

use cipher::{Block, BlockCipherEncrypt, KeyInit};
use lwc_simd::{AndRx, U24, Word, family::AndRxFamily};

/// A toy whose one round XORs `x <<< 1` and `x >>> 3` into `y`, each after a whole turn.
pub enum Overturned {}

impl AndRxFamily for Overturned {
    #[inline(always)]
    fn feistel<W: Word>(x: W, y: W, _key: W) -> W {
        y.xor3(x.rol(W::BITS + 1), x.ror(W::BITS + 3))
    }

    fn next_key<W: Word>(_window: &mut [W], _constant: W) {}

    fn previous_key<W: Word>(_window: &mut [W], _constant: W) {}

    fn round_constant(_word_bits: u32, _key_words: usize, _round: usize) -> u64 {
        0
    }
}

lwc_simd::variants! {
    engine: AndRx<Overturned>;
    orders: { mod be: Be; }
    table: { Padded: U24, 6, 1; Full: u32, 8, 1; }
}

fn assert_encrypts<C: KeyInit + BlockCipherEncrypt>(plaintext: &[u8], ciphertext: &[u8]) {
    let cipher = C::new(&Default::default());
    common::on_each_backend(|backend| {
        // These reach integers, lanes and bit slices.
        for count in [1, 40, 4000] {
            let mut blocks = vec![Block::<C>::try_from(plaintext).unwrap(); count];
            cipher.encrypt_blocks(&mut blocks);
            assert!(blocks.iter().all(|block| block[..] == *ciphertext), "{backend}, {count}");
        }
    });
}

#[test]
fn a_whole_turn_changes_nothing() {
    assert_encrypts::<be::Padded>(&[0x80, 0, 1, 0, 0, 0], &[0x30, 0, 3, 0x80, 0, 1]);
    assert_encrypts::<be::Full>(&[0x80, 0, 0, 1, 0, 0, 0, 0], &[0x30, 0, 0, 3, 0x80, 0, 0, 1]);
}
