//! Only calls named `par_…` use threads, and they give the bytes that the others give.
#![cfg(feature = "rayon")]

use cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher,
    StreamCipherSeek,
};
use lwc_modes::aead::AeadInOut;
use lwc_modes::rand_core::Rng;
use lwc_modes::{CtrBe, CtrHalfLe, CtrLe, CtrRng, Eax, Xts, XtsError};
use lwc_simd::{Counter, Endian, internal::share};
use lwc_speck::{OnTheFly, Speck48_96, Speck64_128, Speck128_128};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Enough to be shared among threads, and a whole number of every block.
const LARGE: usize = 48 * 45_001;

fn message() -> Vec<u8> {
    (0..LARGE as u32).map(|i| (i ^ i >> 11) as u8).collect()
}

fn pool() -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(3).build().unwrap()
}

fn blocks<N: cipher::array::ArraySize>(data: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(data).0
}

fn xts() -> Xts<Speck64_128> {
    Xts::new(&[1; 16].into(), &[2; 16].into()).unwrap()
}

/// The other tests bring pools of their own, so this one may break the global pool. Any use of it
/// then panics.
#[test]
fn where_no_thread_can_start_ordinary_calls_work_and_the_others_change_nothing() {
    let broken =
        ThreadPoolBuilder::new().spawn_handler(|_| Err(std::io::Error::other("no threads")));
    broken.build_global().unwrap_err();

    let (cipher, mut data) = (Speck128_128::new(&[1; 16].into()), message());
    cipher.encrypt_blocks(blocks(&mut data));
    cipher.decrypt_blocks(blocks(&mut data));
    xts().encrypt(&[3; 8].into(), &mut data).unwrap();
    xts().decrypt(&[3; 8].into(), &mut data).unwrap();
    let (eax, nonce) = (Eax::<_>::from_cipher(&cipher), [4; 16].into());
    eax.encrypt_in_place(&nonce, b"", &mut data).unwrap();
    eax.decrypt_in_place(&nonce, b"", &mut data).unwrap();
    let mut keystream = vec![0; LARGE];
    CtrRng::from_cipher(&cipher).fill_bytes(&mut keystream);
    let mut stream = CtrLe::from_cipher(&cipher, &Default::default());
    stream.apply_keystream(&mut keystream);
    assert!(data == message() && keystream.iter().all(|&byte| byte == 0));

    stream.seek(5);
    assert!(catch_unwind(AssertUnwindSafe(|| stream.par_apply_keystream(&mut data))).is_err());
    assert!(data == message() && stream.current_pos::<u64>() == 5);
}

#[test]
fn blocks_on_threads_equal_blocks_on_one() {
    let (key, mut expected) = ([1; 12].into(), message());
    let cipher = Speck48_96::new(&key);
    cipher.encrypt_blocks(blocks(&mut expected));
    for len in [0, 6, 6000, LARGE] {
        let data = &mut message()[..len];
        pool().install(|| cipher.par_encrypt_blocks(blocks(data)));
        assert!(*data == expected[..len], "{len} bytes");
        pool().install(|| cipher.par_decrypt_blocks(blocks(data)));
        assert!(*data == message()[..len], "{len} bytes");
        pool().install(|| OnTheFly::<Speck48_96>::new(&key).par_encrypt_blocks(blocks(data)));
        assert!(*data == expected[..len], "{len} bytes on the fly");
    }
}

#[test]
fn a_stream_can_go_onto_threads_and_back_at_any_position() {
    // The low half of this counter wraps within the second thread's share.
    let iv = [0, 0, 0xfd, 0xfd, 0, 0].into();
    macro_rules! check {
        ($($stream:ident)+) => {$(
            let new = || $stream::<Speck48_96>::new(&[1; 12].into(), &iv).without_data_limit();
            let mut expected = message();
            new().apply_keystream(&mut expected);
            for [start, end] in [[0, LARGE], [1, 3], [1, 6], [5, LARGE - 7], [12, LARGE - 6]] {
                let (mut stream, mut data) = (new(), message());
                stream.apply_keystream(&mut data[..start]);
                pool().install(|| stream.par_apply_keystream(&mut data[start..end]));
                assert_eq!(stream.current_pos::<usize>(), end);
                stream.apply_keystream(&mut data[end..]);
                assert!(data == expected, "{} from {start} to {end}", stringify!($stream));
            }
        )+};
    }
    check!(CtrBe CtrLe CtrHalfLe);
}

#[test]
fn a_sector_on_threads_equals_a_sector_on_one() {
    let (tweak, mut expected, mut data) = ([3; 8].into(), message(), message());
    // It ends in part of a block.
    xts().encrypt(&tweak, &mut expected[3..]).unwrap();
    pool().install(|| xts().par_encrypt(&tweak, &mut data[3..])).unwrap();
    assert!(data == expected);
    pool().install(|| xts().par_decrypt(&tweak, &mut data[3..])).unwrap();
    assert!(data == message());
}

#[test]
fn threads_keep_the_limits() {
    let mut data = message();
    let mut stream = CtrLe::<Speck48_96>::from_nonce(&[1; 12].into(), &Default::default());
    assert!(stream.par_try_apply_keystream(&mut data).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| stream.par_apply_keystream(&mut data))).is_err());
    assert_eq!(stream.current_pos::<u64>(), 0);

    let (disk, tweak) = (xts().with_data_limit(8), [3; 8].into());
    let refusal = XtsError::DataLimit { len: LARGE, remaining: 8 };
    assert_eq!(disk.par_encrypt(&tweak, &mut data), Err(refusal));
    assert!(disk.par_decrypt(&tweak, &mut data[..7]).is_err());
    assert!(data == message());
}

/// The result would be the same if the buffer were not cut at all.
#[test]
fn a_large_buffer_is_cut_into_a_share_for_each_thread() {
    const KIB: usize = 1024;
    let starts = |len: usize| {
        let mut data = vec![0; len];
        let mode = Counter { high: 0u32, low: 0, endian: Endian::Little, carries: false };
        pool().install(|| share(&mode, &mut data, |_, share| share[0] += 1));
        Vec::from_iter((0..len).filter(|&i| data[i] != 0))
    };
    assert_eq!(starts(2048 * KIB - 1), [0]);
    // Each is a whole number of the widest batches, of whole words and of padded ones.
    assert_eq!(starts(2048 * KIB), [0, 768 * KIB, 1536 * KIB]);
}
