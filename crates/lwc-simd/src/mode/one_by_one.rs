//! Takes a message through the cipher's call for one block.
//!
//! A microcontroller does every message so, and holds the rounds once however many modes it uses.

use super::{Driver, Mode};
use crate::repr::layout::Integers;
use crate::spec::{endian::Endian, scalar::Scalar};
use crate::util::wipe::{SMALL_FRAME, wipe, wiping_stack};
use crate::util::{
    slices::{split_up_to, zeros},
    unroll::inlined,
};
use cipher::{Array, InOut, InOutBuf};

pub type Block<T> = Array<u8, <T as Scalar>::BlockSize>;

#[inline(always)]
pub fn one_by_one<T: Scalar>(
    order: Endian,
    mut mode: impl Mode<T>,
    mut data: InOutBuf<'_, '_, u8>,
    cipher: impl Fn(InOut<'_, '_, Block<T>>),
) {
    let each_block = inlined!(move || {
        let mut block: Block<T> = zeros();
        while !data.is_empty() {
            let (front, _) = split_up_to(data.reborrow(), block.len());
            let encipher = inlined!(|words| {
                order.write_block(words, &mut block);
                cipher((&mut block).into());
                order.read_block(&block)
            });
            mode.run(Integers(order), OneBlock(front, encipher));
            (mode, data) = (mode.after(1), split_up_to(data, block.len()).1);
        }
        // A microcontroller's stack is not wiped as a whole.
        wipe(&mut block);
    });
    wiping_stack::<SMALL_FRAME, ()>(each_block);
}

struct OneBlock<'i, 'o, C>(InOutBuf<'i, 'o, u8>, C);

impl<T, C: FnMut([T; 2]) -> [T; 2]> Driver<T> for OneBlock<'_, '_, C> {
    #[inline(always)]
    fn each_group<Kept: Copy>(
        mut self,
        mut fill: impl FnMut(&[u8]) -> ([T; 2], Kept),
        mut drain: impl FnMut([T; 2], Kept, InOutBuf<'_, '_, u8>),
    ) {
        let (words, kept) = fill(self.0.get_in());
        drain(self.1(words), kept, self.0);
    }
}
