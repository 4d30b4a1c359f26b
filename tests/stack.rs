//! How much stack a call takes.
#![cfg(not(target_family = "wasm"))]

mod common;

use common::{on_each_backend, stack};
use lwc::{Counting, Direction, catalog};

#[test]
#[cfg_attr(debug_assertions, ignore = "the limit is for release builds")]
fn a_call_takes_at_most_12_kib() {
    on_each_backend(|backend| {
        let mut most = 0;
        for entry in catalog() {
            let (key, iv) = (vec![1; entry.key_size], vec![2; entry.block_size]);
            let (mut cipher, mut data) = (entry.with_key(&key).unwrap(), vec![3; 48 * 45]);
            let used = stack::left_by(&mut || {
                cipher.rekey(&key);
                cipher.ecb(Direction::Encrypt, data.as_mut_slice().into());
                cipher.ecb(Direction::Decrypt, data.as_mut_slice().into());
                cipher.ctr(Counting::Be, &iv, (&mut data[1..]).into());
            })
            .len();
            assert!(used <= 12 * 1024, "{entry} takes {used} bytes on {backend}");
            most = most.max(used);
        }
        assert!(most > 256, "the paint was not disturbed, so nothing was measured");
        println!("{backend}: {most} bytes of stack");
    });
}

#[test]
#[cfg_attr(debug_assertions, ignore = "the limit is for release builds")]
fn a_call_with_many_keys_takes_at_most_12_kib() {
    use cipher::{Block, Key, typenum::NonZero};
    use lwc_modes::{Eax, Packet, TagSize};
    use lwc_simd::hazmat::KeyPerBlock;

    fn check<C: KeyPerBlock<BlockSize: TagSize<C::BlockSize> + NonZero>>() {
        let (keys, mut blocks) = (vec![Key::<C>::default(); 70], vec![Block::<C>::default(); 70]);
        // The first packet is long enough to leave the lanes.
        let mut buffers = Vec::from_iter((0..70).map(|i| vec![0; if i == 0 { 9000 } else { 80 }]));
        let packets = keys.iter().zip(&mut buffers);
        let mut batch = Vec::from_iter(
            packets.map(|(key, data)| Packet::new(key, Default::default(), b"", data)),
        );
        on_each_backend(|backend| {
            let used = stack::left_by(&mut || {
                assert!(Eax::<C>::seal_batch(&mut batch).all(|sealed| sealed.is_ok()));
                assert!(Eax::<C>::open_batch(&mut batch).all(|opened| opened.is_ok()));
                C::decrypt_each(C::ROUNDS, &keys, &mut blocks).unwrap();
            })
            .len();
            println!("{backend}: {used} bytes of stack with many keys");
            assert!(used <= 12 * 1024, "{} takes {used} bytes", std::any::type_name::<C>());
        });
    }
    check::<lwc_simon::Simon128_256>();
    check::<lwc_twine::Twine128>();
}
