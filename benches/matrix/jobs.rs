//! Sectors, IDs and random numbers, on small and large input.

use crate::timer::{Buffer, Work, cipher, race};
use cipher::{Array, KeyInit};
use lwc_modes::FieldWord;
use lwc_modes::rand_core::Rng;
use lwc_modes::{BatchDecrypt, CtrRng, Permutation, Xts};
use lwc_speck::{Speck64_128, Speck128_256};
use std::{convert::identity, hint::black_box};

/// `unbound` takes the data limit out of reach.
fn sectors<C: KeyInit + BatchDecrypt<Word: FieldWord>>(
    name: &str,
    buffer: &mut Buffer,
    unbound: fn(Xts<C>) -> Xts<C>,
) {
    let (plain, tweak) = (cipher::<C>(), Array::default());
    let xts = unbound(Xts::new_allowing_equal_keys(&Array::default(), &Array::default()));
    let mut works: [Work<'_>; 4] = [
        Box::new(|data| xts.encrypt(&tweak, data).expect("whole blocks")),
        Box::new(|data| plain.encrypt_blocks(Array::slice_as_chunks_mut(data).0)),
        Box::new(|data| xts.decrypt(&tweak, data).expect("whole blocks")),
        Box::new(|data| plain.decrypt_blocks(Array::slice_as_chunks_mut(data).0)),
    ];
    print!("  {name:<13}");
    for len in [512, 4096, 16384] {
        let ns = race(buffer.first(len), 10_000, &mut works);
        print!(
            "  {len:>5} B {:5.2} GB/s {:.2} {:.2}",
            len as f64 / ns[0],
            ns[1] / ns[0],
            ns[3] / ns[2]
        );
    }
    println!();
}

pub fn report() {
    println!("\n== XTS: encryption's speed, then each direction as a share of ECB");
    let mut buffer = Buffer::new(16384);
    // A 64-bit block keeps a limit, so that its count is timed too.
    sectors::<Speck128_256>("Speck128_256", &mut buffer, identity);
    sectors::<Speck64_128>("Speck64_128", &mut buffer, |xts| xts.with_data_limit(u64::MAX));
    sectors::<lwc_simon::Simon128_128>("Simon128_128", &mut buffer, identity);
    sectors::<lwc_twine::Twine128>("Twine128", &mut buffer, |xts| xts.with_data_limit(u64::MAX));

    println!("\n== Permuting 0..2^63 with Speck64_128: ns a value, singly and in a batch");
    let ids = Permutation::new(cipher::<Speck64_128>(), 1 << 63).expect("half of the block");
    for count in [4, 64, 4096] {
        // Each run starts from the last one's results, so that no branch can be learnt.
        let (mut singles, mut batch): (Vec<u64>, Vec<u64>) = (0..count).map(|i| (i, i)).unzip();
        let singly = |_: &mut [u8]| {
            singles.iter_mut().for_each(|id| *id = ids.encrypt(*id).expect("in range"))
        };
        let together = |_: &mut [u8]| ids.encrypt_all(&mut batch).expect("in range");
        let ns = race(&mut [], 10_000, &mut [Box::new(singly), Box::new(together)]);
        println!("  {count:>5} values {:6.1} {:6.1}", ns[0] / count as f64, ns[1] / count as f64);
    }

    println!("\n== CtrRng over Speck128_256: GB/s");
    let mut rng = CtrRng::from_cipher(cipher::<Speck128_256>());
    let draw = |data: &mut [u8]| data.chunks(8).for_each(|_| _ = black_box(rng.next_u64()));
    println!(
        "  next_u64              {:6.2}",
        16384.0 / race(buffer.first(16384), 10_000, &mut [Box::new(draw)])[0]
    );
    for len in [32, 1000, 16384] {
        let ns = race(buffer.first(len), 10_000, &mut [Box::new(|data| rng.fill_bytes(data))]);
        println!("  fill_bytes of {len:>5} B {:6.2}", len as f64 / ns[0]);
    }
}
