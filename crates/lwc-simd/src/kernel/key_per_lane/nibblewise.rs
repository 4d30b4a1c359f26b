//! A register for each nibble of the block and of its key's window, with a block in each byte.

use super::{Aligned, KeyPerLane, LaneBatch, ROWS, stage};
use crate::arch::vector::{Vector, kernel};
use crate::kernel::nibblewise::{Nibblewise, Rows};
use crate::repr::register_row::{Nibbles, RegisterRow};
use crate::repr::{batch::Batches, pairs::Pairs};
use crate::spec::{endian::Endian, family::NibbleFamily};
use crate::util::slices::part_mut;
use crate::util::unroll::{array, inlined};
use crate::util::wipe::{BATCH_FRAMES, wiping_stack};
use cipher::array::{Array, ArraySize};

type KeyedRow<V> = RegisterRow<V, Nibbles<V>>;

/// Each nibble, repeated for a register to load. Only round constants index it.
const REPEATED: [[u8; 8]; 16] = {
    let (mut repeated, mut nibble) = ([[0; 8]; 16], 0);
    while nibble < 16 {
        repeated[nibble] = [nibble as u8; 8];
        nibble += 1;
    }
    repeated
};

/// The nibbles of each staged key, first to last. Those past its end hold anything.
#[inline(always)]
fn read_keys<K: ArraySize, V: Vector>(isa: V::Isa, stage: &[u8]) -> [[Nibbles<V>; 8]; 4] {
    let layout = Pairs::<u32, V>::new(isa, Endian::Big);
    let [front, back] =
        array!(end < 2 => KeyedRow::split(layout.read_full_batch(stage::end(stage, end))));
    array!(i < 4 => array!(j < 8 => {
        let byte = 4 * i + j / 2;
        Nibbles(if byte < 8 { front[j % 2].0[byte] } else { back[j % 2].0[(byte + 8 - K::USIZE) % 8] })
    }))
}

impl<A: NibbleFamily> KeyPerLane<u32> for Nibblewise<A> {
    type Store = Aligned<{ stage::BYTES + ROWS * stage::BYTES / 2 }>;

    #[inline(always)]
    fn lanes<R: ArraySize, V: Vector>() -> [usize; 2] {
        [V::BYTES; 2]
    }

    #[inline(always)]
    fn run<const DECRYPT: bool, K: ArraySize, R: ArraySize, V: Vector>(
        isa: V::Isa,
        batch: &mut LaneBatch,
        rounds: usize,
        next: &[Array<u8, K>],
    ) {
        kernel!(isa, u32, {
            let (mut nibbles, layout) =
                (read_keys::<K, V>(isa, batch.keys), Pairs::new(isa, batch.order));
            stage::put::<u32, K>(batch.keys, next.iter());
            let window = part_mut(nibbles.as_flattened_mut(), 0, 2 * K::USIZE);
            let splat =
                &inlined!(|n: u8| Nibbles(V::load_repeated(isa, &REPEATED[n as usize % 16])));
            // The walks leave out `last_round`. The bound lets the compiler drop the family's checks.
            let steps = (rounds - 1).min(R::USIZE - 1);
            if DECRYPT {
                Rows::<A, false>::walk::<8, _>(window, steps, splat, inlined!(|_, _| {}));
            }
            let mut block = KeyedRow::split(layout.read_full_batch(batch.blocks));
            // Going back, a walk skips the first key and shows each other one a round early.
            let mut later = A::round_key(window);
            let round = inlined!(|_, window: &[_]| {
                let key = A::round_key(window);
                block = Rows::<A, DECRYPT>::round(block, if DECRYPT { later } else { key });
                later = key;
            });
            Rows::<A, DECRYPT>::walk::<8, _>(window, steps, splat, round);
            let block = A::last_round(block, A::round_key(window));
            layout.write_full_batch(KeyedRow::join(block), batch.blocks);
        });
    }

    /// The round keys would not fit, and the schedule is cheap, so the keys stay as they were staged.
    #[inline(always)]
    fn run_prepared<const DECRYPT: bool, K: ArraySize, R: ArraySize, V: Vector>(
        isa: V::Isa,
        batch: &mut LaneBatch,
    ) {
        wiping_stack::<BATCH_FRAMES, ()>(|| {
            Self::run::<DECRYPT, K, R, V>(isa, batch, R::USIZE, &[])
        });
    }
}
