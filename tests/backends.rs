//! Each back end against the reference model, at every length up to twice the widest batch.

mod common;

use cipher::InOutBuf;
use common::{WIDEST_BATCH, bytes, digits, for_all, model, on_each_backend};
use lwc::{Counting, Direction, catalog, one_for_each_kernel};
use proptest::prelude::*;

const LONGEST: usize = 2 * WIDEST_BATCH + 48;

/// Checks `process` on each prefix of `input` that is a multiple of `step`, in place and apart, at
/// an alignment that changes with the length, and with untouchable bytes on both sides.
fn check_prefixes(
    what: &str,
    step: usize,
    [input, expected]: [&[u8]; 2],
    process: impl Fn(InOutBuf<'_, '_, u8>),
) {
    const FENCE: [u8; 128] = [0xa5; 128];
    for len in (0..=input.len()).step_by(step) {
        let start = 1 + len / step * 7 % 64;
        let wanted = [&FENCE[..start], &expected[..len], &FENCE].concat();

        let mut buffer = [&FENCE[..start], &input[..len], &FENCE].concat();
        process((&mut buffer[start..start + len]).into());
        assert!(buffer == wanted, "{what}, {len} bytes in place");

        buffer.fill(FENCE[0]);
        process(InOutBuf::new(&input[..len], &mut buffer[start..start + len]).unwrap());
        assert!(buffer == wanted, "{what}, {len} bytes apart");
    }
}

#[test]
fn ecb_matches_the_model_both_ways_at_every_length() {
    for_all(1, (bytes(32), bytes(LONGEST)), |(key, data)| {
        for entry in catalog() {
            let key = &key[..entry.key_size];
            let plain = &data[..LONGEST - LONGEST % entry.block_size];
            let (cipher, secret) = (entry.with_key(key).unwrap(), &*model(entry, key).ecb(plain));
            on_each_backend(|backend| {
                for (direction, texts) in
                    [(Direction::Encrypt, [plain, secret]), (Direction::Decrypt, [secret, plain])]
                {
                    let what = format!("{entry} {direction:?} on {backend}");
                    check_prefixes(&what, entry.block_size, texts, |d| cipher.ecb(direction, d));
                }
            });
        }
    });
}

#[test]
fn ctr_matches_the_model_at_every_length() {
    for_all(1, (bytes(32), bytes(16), bytes(LONGEST)), |(key, iv, data)| {
        for (index, entry) in catalog().iter().enumerate() {
            let (key, iv) = (&key[..entry.key_size], &iv[..entry.block_size]);
            let (cipher, model) = (entry.with_key(key).unwrap(), model(entry, key));
            for counting in Counting::ALL {
                let expected = model.ctr(&digits(counting, entry.block_size), iv, 0, &data);
                // The modes share their kernels, so each cipher takes every length in one of them.
                let step = if counting == Counting::ALL[index % 3] { 1 } else { 11 };
                on_each_backend(|backend| {
                    let what = format!("{entry} Ctr{counting:?} on {backend}");
                    check_prefixes(&what, step, [&data, &expected], |d| {
                        cipher.ctr(counting, iv, d)
                    });
                });
            }
        }
    });
}

#[test]
fn blocks_encrypted_one_by_one_decrypt_together_and_the_reverse() {
    on_each_backend(|backend| {
        for_all(
            500,
            (prop::sample::select(catalog()), bytes(32), bytes(480)),
            |(entry, key, data)| {
                let cipher = entry.with_key(&key[..entry.key_size]).unwrap();
                let (encrypt, decrypt) = (Direction::Encrypt, Direction::Decrypt);
                for (singly, together) in [(encrypt, decrypt), (decrypt, encrypt)] {
                    let mut buffer = data.clone();
                    buffer
                        .chunks_mut(entry.block_size)
                        .for_each(|block| cipher.block(singly, block));
                    assert_ne!(buffer, data);
                    cipher.ecb(together, buffer.as_mut_slice().into());
                    assert_eq!(buffer, data, "{entry} on {backend}");
                }
            },
        );
    });
}

#[test]
fn a_large_buffer_equals_its_pieces() {
    const PIECE: usize = 48 * 1000;
    let data: Vec<u8> = (0..45 * PIECE as u32 + 48).map(|i| (i ^ i >> 11) as u8).collect();
    for entry in one_for_each_kernel() {
        let cipher = entry.with_key(&data[..entry.key_size]).unwrap();
        let (mut whole, mut pieces) = (data.clone(), data.clone());
        cipher.ecb(Direction::Decrypt, whole.as_mut_slice().into());
        pieces.chunks_mut(PIECE).for_each(|piece| cipher.ecb(Direction::Decrypt, piece.into()));
        assert!(whole == pieces, "{entry} ECB");

        // The low half wraps early on, and with a 32-bit block it wraps again and again.
        let iv = vec![0xff; entry.block_size];
        cipher.ctr(Counting::Le, &iv, (&mut whole[5..]).into());
        let mut stream = cipher.stream(Counting::Le, &iv);
        pieces[5..].chunks_mut(PIECE).for_each(|piece| stream.apply(piece).unwrap());
        assert!(whole == pieces, "{entry} CTR");
    }
}
