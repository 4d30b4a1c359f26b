//! OCB against the `ocb3` crate, on the same ciphers.

mod common;

use cipher::consts::{U1, U4, U6, U8, U12, U15, U16};
use cipher::{Array, InOutBuf};
use common::{WIDEST_BATCH, bytes, for_all, on_each_backend};
use lwc_modes::Ocb;
use lwc_modes::aead::{self, Aead, AeadInOut, Buffer, KeyInit, Payload};
use lwc_speck::Speck128_128;
use ocb3::Ocb3;

fn pattern(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i * 89 / 7) as u8).collect()
}

/// Each pair of lengths is a message's and its associated data's.
fn matches<Ours, Theirs>(cases: u32, lens: &[(usize, usize)])
where
    Ours: AeadInOut + KeyInit,
    Theirs: AeadInOut<NonceSize = Ours::NonceSize> + KeyInit,
{
    let data = pattern(lens.iter().map(|&(a, b)| a.max(b)).max().unwrap() + 3);
    for_all(cases, (bytes(Ours::key_size()), bytes(15)), |(key, nonce)| {
        let (ours, theirs) =
            (Ours::new_from_slice(&key).unwrap(), Theirs::new_from_slice(&key).unwrap());
        let nonce = &Array::from_fn(|i| nonce[i]);
        for &(len, header_len) in lens {
            let (msg, aad) = (&data[..len], &data[3..][..header_len]);
            let expected = theirs.encrypt(nonce, Payload { msg, aad }).unwrap();
            let (ciphertext, tag) = (&expected[..len], expected[len..].try_into().unwrap());
            on_each_backend(|backend| {
                let case = format!("{len} bytes with {header_len} more on {backend}");
                assert!(ours.encrypt(nonce, Payload { msg, aad }).unwrap() == expected, "{case}");
                assert!(
                    ours.decrypt(nonce, Payload { msg: &expected, aad }).unwrap() == msg,
                    "{case}"
                );

                let mut output = vec![0; len];
                let sealed = ours.encrypt_inout_detached(
                    nonce,
                    aad,
                    InOutBuf::new(msg, &mut output).unwrap(),
                );
                assert!(
                    sealed.as_ref() == Ok(tag) && output == ciphertext,
                    "{case}, into a second buffer"
                );
                let buffers = InOutBuf::new(ciphertext, &mut output).unwrap();
                ours.decrypt_inout_detached(nonce, aad, buffers, tag).unwrap();
                assert!(output == msg, "{case}, into a second buffer");
            });
        }
    });
}

#[test]
fn every_length_of_message_and_associated_data_matches() {
    let longest = 2 * WIDEST_BATCH + 80;
    let every = |step| {
        Vec::from_iter((0..=longest).step_by(step).map(|len| (len, len * 7 % (longest + 1))))
    };
    assert_ne!((longest + 1) % 7, 0, "the associated data must take every length too");
    matches::<Ocb<Speck128_128>, Ocb3<Speck128_128>>(1, &every(1));
    matches::<Ocb<lwc_speck::be::Speck128_256>, Ocb3<lwc_speck::be::Speck128_256>>(1, &every(13));
    matches::<Ocb<lwc_simon::Simon128_192>, Ocb3<lwc_simon::Simon128_192>>(1, &every(15));
}

#[test]
fn a_message_longer_than_the_table_of_steps_matches() {
    matches::<Ocb<Speck128_128>, Ocb3<Speck128_128>>(
        1,
        &[(70_003, 66_000), (16_384, 0), (0, 16_400)],
    );
}

#[test]
fn every_shift_of_the_nonce_and_other_sizes_match() {
    matches::<Ocb<Speck128_128>, Ocb3<Speck128_128>>(400, &[(17, 0)]);
    matches::<Ocb<Speck128_128, U6, U4>, Ocb3<Speck128_128, U6, U4>>(8, &[(40, 9)]);
    matches::<Ocb<Speck128_128, U15, U12>, Ocb3<Speck128_128, U15, U12>>(8, &[(40, 9)]);
}

/// The `ocb3` crate stops at six bytes.
#[test]
fn each_nonce_of_one_byte_has_its_own_ciphertext() {
    let ocb = Ocb::<Speck128_128, U1, U16>::new(&[1; 16].into());
    let packets = (0..=255).map(|nonce| {
        let sealed = ocb.encrypt(&[nonce].into(), &[0; 16][..]).unwrap();
        assert_eq!(ocb.decrypt(&[nonce].into(), &sealed[..]).unwrap(), [0; 16]);
        sealed[..16].to_vec()
    });
    assert_eq!(std::collections::HashSet::<_>::from_iter(packets).len(), 256);
}

#[test]
fn any_change_is_refused_and_the_buffers_stay_as_they_were() {
    let (ocb, nonce) = (Ocb::<Speck128_128, U12, U8>::new(&[1; 16].into()), [2; 12]);
    on_each_backend(|backend| {
        for len in [0, 5, 16, 41, 1100] {
            let sealed = ocb.encrypt(
                &nonce.into(),
                Payload { msg: &pattern(len), aad: b"a header of 20 bytes" },
            );
            let sent = [&nonce[..], b"a header of 20 bytes", &sealed.unwrap()].concat();
            for at in (0..sent.len()).step_by(if len > 100 { 37 } else { 1 }) {
                let mut received = sent.clone();
                received[at] ^= 1 << (at % 8);
                let (nonce, aad, packet) =
                    (received[..12].try_into().unwrap(), &received[12..32], &received[32..]);

                let mut buffer = packet.to_vec();
                assert!(
                    ocb.decrypt_in_place(nonce, aad, &mut buffer).is_err(),
                    "byte {at} on {backend}"
                );
                assert_eq!(buffer, packet, "byte {at} of {len} on {backend}");

                let (mut output, tag) = (vec![0xee; len], packet[len..].try_into().unwrap());
                let buffers = InOutBuf::new(&packet[..len], &mut output).unwrap();
                assert!(ocb.decrypt_inout_detached(nonce, aad, buffers, tag).is_err());
                assert_eq!(output, vec![0xee; len], "byte {at} of {len} on {backend}");
            }
        }
    });
    assert!(ocb.decrypt(&nonce.into(), &[0; 7][..]).is_err());
}

#[test]
fn a_buffer_with_no_room_for_the_tag_keeps_its_plaintext() {
    struct Full(Vec<u8>);
    impl AsRef<[u8]> for Full {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    impl AsMut<[u8]> for Full {
        fn as_mut(&mut self) -> &mut [u8] {
            &mut self.0
        }
    }
    impl Buffer for Full {
        fn extend_from_slice(&mut self, _: &[u8]) -> aead::Result<()> {
            Err(aead::Error)
        }
        fn truncate(&mut self, len: usize) {
            self.0.truncate(len);
        }
    }
    let (ocb, mut buffer) = (Ocb::<Speck128_128>::new(&[1; 16].into()), Full(pattern(45)));
    assert!(ocb.encrypt_in_place(&[2; 12].into(), b"x", &mut buffer).is_err());
    assert_eq!(buffer.0, pattern(45));
}

/// The `ocb3` crate gives these bytes over our Speck.
#[test]
fn the_frozen_sample_opens() {
    let (key, nonce) = (&Array::from_fn(|i| i as u8), &Array::from_fn(|i| 0xf0 + i as u8));
    let sealed = hex_literal::hex!(
        "b1a0f8b59b1416d7cf1606625f108130eb36a472 1e3a29263d2c0f328d2a584c05cd146d"
    );
    let opened =
        Ocb::<Speck128_128>::new(key).decrypt(nonce, Payload { msg: &sealed, aad: b"sensor 7" });
    assert_eq!(opened.unwrap(), b"21.5 C, 40% humidity");
}
