//! What the `par_` calls gain.

use crate::timer::{Buffer, Work, cipher, race};
use cipher::{Array, BlockCipherEncrypt, StreamCipher};
use lwc_modes::{CtrBe, Xts};
use lwc_speck::Speck128_128;

pub fn report() {
    let threads = rayon::current_num_threads();
    println!("\n== Speck128_128 on {threads} threads: GB/s, and the gain over one");
    let (speck, zeros) = (cipher::<Speck128_128>(), Array::default());
    let stream = || CtrBe::from_cipher(&speck, &Default::default());
    let xts = Xts::<Speck128_128>::new_allowing_equal_keys(&zeros, &zeros);
    let ecb: [Work<'_>; 2] = [
        Box::new(|data| speck.par_encrypt_blocks(Array::slice_as_chunks_mut(data).0)),
        Box::new(|data| speck.encrypt_blocks(Array::slice_as_chunks_mut(data).0)),
    ];
    let ctr: [Work<'_>; 2] = [
        Box::new(|data| stream().par_apply_keystream(data)),
        Box::new(|data| stream().apply_keystream(data)),
    ];
    let sector: [Work<'_>; 2] = [
        Box::new(|data| xts.par_encrypt(&zeros, data).expect("a sector")),
        Box::new(|data| xts.encrypt(&zeros, data).expect("a sector")),
    ];
    let mut buffer = Buffer::new(64 << 20);
    for (name, largest, mut works) in [("ECB", 64, ecb), ("CTR", 64, ctr), ("XTS", 16, sector)] {
        print!("  {name}");
        for mebibytes in [2, 4, largest] {
            let len = mebibytes << 20;
            let ns = race(buffer.first(len), 100_000, &mut works);
            print!("  {mebibytes:>2} MiB {:5.1} {:4.2}x", len as f64 / ns[0], ns[1] / ns[0]);
        }
        println!();
    }
}
