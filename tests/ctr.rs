//! Counter mode: carries, chunking, seeking, nonces and limits.

mod common;

use cipher::{BlockCipherEncrypt, InnerIvInit, KeyInit, KeyIvInit, StreamCipher, StreamCipherSeek};
use common::{WIDEST_BATCH, bytes, digits, for_all, model, on_each_backend};
use hex_literal::hex;
use lwc::{Counting, Entry, catalog};
use lwc_modes::{BatchEncrypt, Ctr, CtrBe, CtrHalfLe, CtrLe, Nonce, flavor::Flavor};
use lwc_speck::{Speck32_64, Speck48_96, Speck64_128, Speck96_144, Speck128_128};
use proptest::{prelude::*, sample::select};

/// A cipher, a mode, a key, and an IV whose low `n` counter bytes wrap within 256 blocks.
fn near_a_carry() -> impl Strategy<Value = (Entry, Counting, Vec<u8>, Vec<u8>)> {
    (select(catalog()), select(&Counting::ALL), bytes(32), bytes(16), 0..=16usize).prop_map(
        |(entry, counting, key, iv, n)| {
            let mut iv = iv[..entry.block_size].to_vec();
            digits(counting, entry.block_size).iter().take(n).skip(1).for_each(|&d| iv[d] = 0xff);
            (entry, counting, key[..entry.key_size].to_vec(), iv)
        },
    )
}

#[test]
fn a_carry_or_wrap_may_fall_on_any_block_of_a_batch() {
    for entry in catalog().iter().filter(|entry| entry.key_size >= 2 * entry.block_size) {
        let (size, key) = (entry.block_size, vec![9; entry.key_size]);
        let (cipher, model) = (entry.with_key(&key).unwrap(), model(entry, &key));
        let blocks = WIDEST_BATCH / size + 1;
        for (counting, high) in Counting::ALL.into_iter().flat_map(|c| [(c, 0x7f), (c, 0xff)]) {
            let digits = digits(counting, size);
            let iv_before_carry = |distance: usize| {
                let (mut iv, low) = (vec![high; size], (distance as u64).wrapping_neg());
                (0..size / 2).for_each(|i| iv[digits[i]] = low.to_le_bytes()[i]);
                iv
            };
            let expected =
                model.ctr(&digits, &iv_before_carry(blocks), 0, &vec![0; 2 * blocks * size]);
            on_each_backend(|backend| {
                for distance in 1..=blocks {
                    let mut data = vec![0; blocks * size];
                    cipher.ctr(counting, &iv_before_carry(distance), data.as_mut_slice().into());
                    let wanted = &expected[(blocks - distance) * size..][..data.len()];
                    assert!(data == wanted, "{entry} Ctr{counting:?} on {backend}, at {distance}");
                }
            });
        }
    }
}

#[test]
fn one_call_may_wrap_the_low_half_many_times() {
    let (entry, key) = (lwc::find("Speck32/64", lwc_simd::Endian::Little).unwrap(), [9; 8]);
    let (mut data, iv) = (vec![0; 4 * (2 << 16) + 4], [0xff; 4]);
    let expected = model(entry, &key).ctr(&digits(Counting::Le, 4), &iv, 0, &data);
    entry.with_key(&key).unwrap().ctr(Counting::Le, &iv, data.as_mut_slice().into());
    assert!(data == expected);
}

#[test]
fn output_does_not_depend_on_chunking() {
    let chunks = prop::collection::vec(prop_oneof![0..20usize, 0..200usize, 0..1500usize], 1..8);
    on_each_backend(|_| {
        for_all(400, (near_a_carry(), &chunks), |((entry, counting, key, iv), chunks)| {
            let mut data: Vec<u8> = (0..chunks.iter().sum()).map(|i: usize| i as u8).collect();
            let expected = model(&entry, &key).ctr(&digits(counting, iv.len()), &iv, 0, &data);
            let cipher = entry.with_key(&key).unwrap();
            let (mut stream, mut done) = (cipher.stream(counting, &iv), 0);
            for len in chunks {
                stream.apply(&mut data[done..done + len]).unwrap();
                done += len;
                assert_eq!(stream.position(), done as u128);
            }
            assert_eq!(data, expected);
        });
    });
}

#[test]
fn seeking_reaches_any_byte_of_the_period() {
    let steps = prop::collection::vec((any::<u128>(), 0..128u32, 0..100usize), 1..6);
    on_each_backend(|_| {
        for_all(400, (near_a_carry(), &steps), |((entry, counting, key, iv), steps)| {
            let (cipher, model) = (entry.with_key(&key).unwrap(), model(&entry, &key));
            let (mut stream, digits) = (cipher.stream(counting, &iv), digits(counting, iv.len()));
            let period = digits.iter().fold(iv.len() as u128, |n, _| n.saturating_mul(256));
            for (random, shift, len) in steps {
                let position = (random >> shift) % (period - 100);
                let mut data = vec![0x5a; len];
                let expected = model.ctr(&digits, &iv, position, &data);
                stream.seek_to(position).unwrap();
                stream.apply(&mut data).unwrap();
                assert_eq!((data, stream.position()), (expected, position + len as u128));
            }
        });
    });
}

/// Checks that the stream gives its byte `length - 1` and refuses the next, changing nothing.
#[track_caller]
fn assert_ends_at<C: BatchEncrypt, F: Flavor>(mut stream: Ctr<C, F>, length: u128) {
    assert_eq!(stream.data_limit(), length);
    stream.seek(length - 3);
    let mut data = [7; 4];
    assert!(stream.try_apply_keystream(&mut data).is_err());
    assert!(stream.try_write_keystream(&mut data).is_err());
    assert!(length == u128::MAX || stream.try_seek(length + 1).is_err());
    assert_eq!((data, stream.current_pos::<u128>()), ([7; 4], length - 3));

    stream.try_apply_keystream(&mut data[..3]).unwrap();
    assert_ne!(data, [7; 4]);
    assert!(stream.try_apply_keystream(&mut [0]).is_err());
    stream.try_apply_keystream(&mut []).unwrap();
    stream.try_seek(length).unwrap();
}

fn raw<C: BatchEncrypt + KeyInit, F: Flavor>() -> Ctr<C, F> {
    Ctr::new(&Default::default(), &cipher::Array::from_fn(|_| 0xfe))
}

#[test]
fn the_default_limit_is_exact() {
    assert_ends_at::<Speck32_64, _>(raw() as CtrBe<_>, 1024);
    assert_ends_at::<Speck48_96, _>(raw() as CtrLe<_>, 384 << 10);
    assert_ends_at::<Speck64_128, _>(raw() as CtrHalfLe<_>, 128 << 20);
    assert_ends_at::<Speck96_144, _>(raw() as CtrBe<_>, 12 << 40);
    assert_ends_at::<Speck128_128, _>(raw() as CtrLe<_>, 1 << 60);
    assert_ends_at(CtrBe::<Speck32_64>::from_nonce(&[1; 8].into(), &[2; 2].into()), 1024);
}

#[test]
fn a_limit_can_move_but_never_past_the_period() {
    let whole = || raw() as CtrBe<Speck32_64>;
    assert_ends_at(whole().with_data_limit(13), 13);
    assert_ends_at(whole().with_data_limit(5000), 5000);
    assert_ends_at(whole().with_data_limit(u64::MAX), 4 << 32);
    assert_ends_at(whole().without_data_limit(), 4 << 32);
    assert_ends_at((raw() as CtrHalfLe<Speck32_64>).without_data_limit(), 4 << 16);
    assert_ends_at((raw() as CtrHalfLe<Speck128_128>).without_data_limit(), 16 << 64);
    assert_ends_at((raw() as CtrLe<Speck96_144>).without_data_limit(), 12 << 96);
    assert_ends_at((raw() as CtrLe<Speck128_128>).without_data_limit(), u128::MAX);
    let from_nonce = CtrLe::<Speck32_64>::from_nonce(&[1; 8].into(), &[2; 2].into());
    assert_ends_at(from_nonce.without_data_limit(), 4 << 16);
}

#[test]
fn a_limit_below_the_position_ends_the_stream() {
    let mut stream = raw() as CtrBe<Speck32_64>;
    stream.seek(100);
    assert!(stream.with_data_limit(50).try_apply_keystream(&mut [0]).is_err());
}

#[test]
fn a_nonce_fills_the_half_that_does_not_count() {
    fn second_block<F: Flavor>(mut stream: Ctr<&Speck64_128, F>) -> [u8; 8] {
        let mut keystream = [0xee; 16];
        stream.write_keystream(&mut keystream);
        keystream[8..].try_into().unwrap()
    }
    let (cipher, nonce) = (Speck64_128::new(&[3; 16].into()), hex!("a1a2a3a4").into());
    for (keystream, counter) in [
        (second_block(CtrBe::from_cipher(&cipher, &nonce)), hex!("a1a2a3a4 00000001")),
        (second_block(CtrLe::from_cipher(&cipher, &nonce)), hex!("01000000 a1a2a3a4")),
        (second_block(CtrHalfLe::from_cipher(&cipher, &nonce)), hex!("01000000 a1a2a3a4")),
    ] {
        let mut expected = counter.into();
        cipher.encrypt_block(&mut expected);
        assert_eq!(expected, keystream);
    }
}

#[test]
fn a_nonce_is_a_little_endian_number_or_bytes() {
    assert_eq!(Nonce::<Speck64_128>::from(17), 17u32.to_le_bytes().into());
    assert_eq!(Nonce::<Speck32_64>::from(0x0102)[..], [2, 1]);
    assert_eq!(Nonce::<Speck128_128>::from_number(u64::MAX), Ok([0xff; 8].into()));
    assert_eq!(Nonce::<Speck96_144>::from_number((1 << 48) - 2).unwrap()[..], hex!("feffffffffff"));
    assert_eq!(Nonce::<Speck48_96>::from_number(0), Ok(Default::default()));
    assert_eq!(Nonce::<Speck48_96>::try_from(&[1, 2, 3][..]), Ok([1, 2, 3].into()));
    assert!(Nonce::<Speck48_96>::try_from(&[1, 2, 3, 4][..]).is_err());
}

#[test]
fn a_number_that_would_wrap_onto_an_earlier_nonce_is_refused() {
    assert!(Nonce::<Speck48_96>::from_number(1 << 24).is_err());
    assert!(Nonce::<Speck96_144>::from_number(1 << 48).is_err());
    let refusal = Nonce::<Speck32_64>::from_number(65_536).unwrap_err().to_string();
    assert_eq!(refusal, "message 65536 does not fit in a nonce of 16 bits: change the key");
}

#[test]
fn bad_lengths_and_positions_are_errors() {
    type Stream = CtrBe<Speck64_128>;
    assert!(Stream::new_from_slices(&[0; 16], &[0; 8]).is_ok());
    assert!(Stream::new_from_slices(&[0; 15], &[0; 8]).is_err());
    assert!(Stream::new_from_slices(&[0; 16], &[0; 4]).is_err());
    assert!(Stream::inner_iv_slice_init(Speck64_128::new(&[0; 16].into()), &[0; 9]).is_err());
    assert!(Stream::from_nonce_slices(&[0; 16], &[0; 4]).is_ok());
    assert!(Stream::from_nonce_slices(&[0; 16], &[0; 8]).is_err());
    assert!(Stream::from_nonce_slices(&[0; 17], &[0; 4]).is_err());

    let (mut stream, mut output) = ((raw() as Stream).without_data_limit(), [7; 4]);
    stream.seek(1u64 << 40);
    assert!(stream.try_seek(-1).is_err());
    assert!(stream.try_apply_keystream_b2b(&[0; 5], &mut output).is_err());
    assert!(stream.try_current_pos::<u32>().is_err());
    assert_eq!((output, stream.current_pos::<u64>()), ([7; 4], 1 << 40));
}

#[test]
#[should_panic = "1025 more bytes at position 0 would pass the stream's data limit of 1024 bytes; \
                  change it with `with_data_limit` or `without_data_limit`"]
fn running_past_the_limit_names_it() {
    (raw() as CtrBe<Speck32_64>).apply_keystream(&mut [0; 1025]);
}

#[test]
#[should_panic = "data limit of 1024 bytes; change it with"]
fn copying_past_the_limit_names_it() {
    (raw() as CtrBe<Speck32_64>).apply_keystream_b2b(&[0; 1025], &mut [0; 1025]);
}

#[test]
#[should_panic = "data limit of 1024 bytes; change it with"]
fn writing_keystream_past_the_limit_names_it() {
    (raw() as CtrBe<Speck32_64>).write_keystream(&mut [0; 1025]);
}

#[test]
#[should_panic = "position 262145 would pass the stream's data limit of 262144 bytes; that is the counter's period"]
fn seeking_past_the_period_names_it() {
    (raw() as CtrHalfLe<Speck32_64>).without_data_limit().seek(262_145);
}

#[test]
#[should_panic = "cannot seek to a negative position"]
fn seeking_before_the_start_says_so() {
    (raw() as CtrBe<Speck32_64>).seek(-1);
}
