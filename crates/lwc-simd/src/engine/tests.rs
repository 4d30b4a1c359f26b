//! Which kernels run. They all give the same bytes, so no other test would miss one.

extern crate std;

use super::{AndRx, Arx, Engine, Nibblewise, run};
use crate::batch::{Feed, Job};
use crate::family::{AndRxFamily, ArxFamily, NibbleFamily};
use crate::layout::{Layout, Words};
use crate::{AddWord, Backend, Endian, Nibble, Row, Sbox, Scalar, U48, Word, arch::Vector};
use crate::{BatchEncrypt, Cipher, Le, OnTheFly, Variant};
use cipher::{
    InOutBuf, KeyInit,
    consts::{U4, U16},
};
use std::{io::Write, string::String, sync::Mutex, vec};

/// A family of every kind, which never gets to run a round in a vector.
enum Idle {}

impl ArxFamily for Idle {
    fn round<W: AddWord>(block: [W; 2], _: W) -> [W; 2] {
        block
    }
    fn inverse_round<W: AddWord>(block: [W; 2], _: W) -> [W; 2] {
        block
    }
    fn next_key<W: AddWord>(_: &mut [W], _: W) {}
    fn previous_key<W: AddWord>(_: &mut [W], _: W) {}
    fn round_constant(_: u32, _: usize, _: usize) -> u64 {
        0
    }
}

impl AndRxFamily for Idle {
    fn feistel<W: Word>(_: W, y: W, _: W) -> W {
        y
    }
    fn next_key<W: Word>(_: &mut [W], _: W) {}
    fn previous_key<W: Word>(_: &mut [W], _: W) {}
    fn round_constant(_: u32, _: usize, _: usize) -> u64 {
        0
    }
}

impl Sbox for Idle {
    const TABLE: [u8; 16] = [0; 16];
    fn circuit(_: u32) -> u32 {
        0
    }
}

impl NibbleFamily for Idle {
    fn round<R: Row>(block: [R; 2], _: R::Key) -> [R; 2] {
        block
    }
    fn inverse_round<R: Row>(block: [R; 2], _: R::Key) -> [R; 2] {
        block
    }
    fn last_round<R: Row>(block: [R; 2], _: R::Key) -> [R; 2] {
        block
    }
    fn round_key<N: Nibble>(window: &[N]) -> [N; 8] {
        [window[0]; 8]
    }
    fn next_key<N: Nibble>(_: &mut [N], _: [N; 2]) {}
    fn previous_key<N: Nibble>(_: &mut [N], _: [N; 2]) {}
    fn round_constant(_: usize) -> [u8; 2] {
        [0; 2]
    }
}

impl Variant for Idle {
    const NAME: &'static str = "Idle";
    type Engine = AndRx<Self>;
    type Word = u32;
    type KeySize = U16;
    type Rounds = U4;
}

/// Writes down each batch: its pairs of registers, or an `i` for each block in integer registers.
#[derive(Clone, Copy)]
struct Log<'a>(&'a Mutex<String>);

impl<T: Scalar> Feed<T> for Log<'_> {
    fn after(self, _: usize) -> Self {
        self
    }

    fn read_block(self, _: Endian, _: &[u8]) -> [T; 2] {
        self.0.lock().unwrap().push('i');
        [T::default(); 2]
    }

    fn write_block(self, _: Endian, _: [T; 2], _: InOutBuf<'_, '_, u8>) {}

    fn batch<V: Vector, const N: usize>(
        self,
        _: Layout<T, V>,
        _: &mut [V; 2],
        _: InOutBuf<'_, '_, u8>,
        _: &impl Fn(Words<V, N>) -> Words<V, N>,
    ) {
        self.0.lock().unwrap().push(char::from(b'0' + N as u8));
    }
}

/// The batches that `process` makes of each number of blocks, with spaces between the numbers.
fn logged<T: Scalar>(
    counts: impl IntoIterator<Item = usize>,
    process: impl Fn(Log<'_>, &mut [u8]),
) -> String {
    let log = Mutex::new(String::new());
    for blocks in counts {
        process(Log(&log), &mut vec![0; blocks * 2 * T::BYTES]);
        log.lock().unwrap().push(' ');
    }
    log.into_inner().unwrap().trim_end().into()
}

fn batches<E: Engine<T>, T: Scalar>(counts: impl IntoIterator<Item = usize>) -> String {
    logged::<T>(counts, |feed, data| {
        let (keys, order) = (&[T::default(); 4], Endian::Little);
        run::<false, E, T, _>(Job { keys, order, feed, data: data.into(), floor: 0 });
    })
}

fn on_the_fly(counts: impl IntoIterator<Item = usize>) -> String {
    let cipher = OnTheFly::<Cipher<Idle, Le>>::new(&Default::default());
    logged::<u32>(counts, |feed, data| cipher.encrypt_batches(feed, data.into()))
}

#[test]
fn each_length_runs_on_the_narrowest_kernel_that_holds_it() {
    Backend::Portable.select().unwrap();
    assert_eq!(batches::<Arx<Idle>, u32>(1..=7), "i ii iiii iiii iiiiii iiiiii iiiiiiii");

    for (backend, bytes) in [(Backend::Ssse3, 16), (Backend::Avx2, 32), (Backend::Avx512, 64)] {
        if let Err(cause) = backend.select() {
            // Not `eprintln!`, which the test harness would swallow.
            writeln!(std::io::stderr().lock(), "skipped: {cause}").unwrap();
            continue;
        }
        // Lengths that just fill some pairs of registers, and lengths that just do not.
        let (pair, wide) = (bytes / 4, backend == Backend::Avx512);
        let edges =
            |most: usize| (1..=most).flat_map(move |pairs| [pairs * pair, pairs * pair + 3]);
        let lanes = if wide {
            "1 2 2 3 3 4 4 5 5 6 6 8 8 8 8 81"
        } else {
            "1 2 2 3 3 4 4 5 5 6 6 61 61 62 62 63"
        };
        assert_eq!(batches::<Arx<Idle>, u32>(edges(8)), lanes, "{backend}");
        assert_eq!(batches::<AndRx<Idle>, u32>(edges(5)), "1 2 2 3 3 4 4 8 8 8", "{backend}");
        assert_eq!(batches::<Nibblewise<Idle>, u32>(edges(4)), "1 2 2 4 4 4 4 41", "{backend}");

        assert_eq!(batches::<Arx<Idle>, u32>(1..=3), "i ii 1", "{backend}");
        let fused = if wide {
            "i 1 1 2 2 3 3 4 4 6 6 6 6 8 8 8 8 81"
        } else {
            "i 1 1 2 2 3 3 4 4 8 8 8 8 8 8 8 8 81"
        };
        assert_eq!(on_the_fly([1, 2].into_iter().chain(edges(8))), fused, "{backend}");
        assert_eq!(batches::<Arx<Idle>, U48>(1..=2), "i 1", "{backend}");
        assert_eq!(
            batches::<Arx<Idle>, u32>([if wide { 8 } else { 6 } * pair + 1]).get(1..),
            Some("ii")
        );
    }
}
