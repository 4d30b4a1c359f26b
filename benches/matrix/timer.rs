//! What the matrix times.

pub use crate::race::{Buffer, Work, race};
use cipher::{Array, KeyInit, KeyIvInit, StreamCipher};
use lwc::{Counting, Direction, Entry, Keyed};
use lwc_modes::CtrHalfLe;
use lwc_simd::{Cipher, Endian, Le, OnTheFly, Scalar, Variant};
use lwc_trace::{Visitor, visit_variants};
use std::hint::black_box;

/// Any key or IV is a prefix of this.
pub const KEY: &[u8; 32] = b"the speed is the same for all 32";

/// The ways to pass a buffer through a cipher whose key is ready.
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    Ecb(Direction),
    Ctr(Counting),
}

impl Mode {
    pub const ALL: [Self; 5] = [
        Self::Ecb(Direction::Encrypt),
        Self::Ecb(Direction::Decrypt),
        Self::Ctr(Counting::Be),
        Self::Ctr(Counting::Le),
        Self::Ctr(Counting::HalfLe),
    ];

    /// In counter mode, each call starts a stream.
    pub fn work<'a>(self, entry: &Entry, cipher: &'a dyn Keyed) -> Work<'a> {
        let iv = &KEY[..entry.block_size];
        match self {
            Self::Ecb(direction) => Box::new(move |data| cipher.ecb(direction, data.into())),
            Self::Ctr(counting) => Box::new(move |data| cipher.ctr(counting, iv, data.into())),
        }
    }
}

pub fn cipher<C: KeyInit>() -> C {
    C::new_from_slice(&black_box(KEY)[..C::key_size()]).expect("the key has the cipher's length")
}

pub fn keyed(entry: &Entry) -> Box<dyn Keyed> {
    entry.with_key(&KEY[..entry.key_size]).expect("the key has the variant's length")
}

/// Key set-up and then a message in the counter mode of the SUPERCOP interface.
pub fn with_key_setup(entry: &Entry) -> Work<'static> {
    let (mut cipher, key, iv) = (keyed(entry), &KEY[..entry.key_size], &KEY[..entry.block_size]);
    Box::new(move |data| {
        cipher.rekey(key);
        cipher.ctr(Counting::HalfLe, iv, data.into());
    })
}

/// Likewise through `OnTheFly`, for the block sizes and the byte order that SUPERCOP has.
pub fn on_the_fly(entry: &Entry) -> Work<'static> {
    struct Find(&'static str, Option<Work<'static>>);
    impl Visitor for Find {
        fn visit<P: Variant>(&mut self, _: &'static [Endian]) {
            if const { P::Word::BYTES % 4 == 0 } && P::NAME == self.0 {
                let (key, iv) = (Array::from_fn(|i| KEY[i]), Array::from_fn(|i| KEY[i]));
                self.1 = Some(Box::new(move |data| {
                    CtrHalfLe::<OnTheFly<Cipher<P, Le>>>::new(black_box(&key), black_box(&iv))
                        .apply_keystream(data);
                }));
            }
        }
    }
    let mut find = Find(entry.name, None);
    visit_variants(&mut find);
    find.1.expect("a block of 64 or 128 bits")
}
