//! With `zeroize`, no key, round key or keystream outlives its owner.
#![cfg(feature = "zeroize")]
#![allow(unsafe_code)]

mod common;

use cipher::array::ArraySize;
use cipher::typenum::{NonZero, Unsigned};
use cipher::zeroize::{Zeroize, ZeroizeOnDrop};
use cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher};
use common::{on_each_backend, stack};
use lwc_modes::aead::AeadInOut;
use lwc_modes::rand_core::{Rng, SeedableRng};
use lwc_modes::{CtrLe, CtrRng, Eax, Packet, Permutation, TagSize, Xts};
use lwc_simd::family::ArxFamily;
use lwc_simd::hazmat::KeyPerBlock;
use lwc_simd::{ByteOrder, Cipher, FieldWord, OnTheFly, OnTheFlyDecrypt, Scalar, Variant};
use lwc_speck::Speck128_128;
use std::{
    collections::HashSet, hint::black_box, iter::repeat, marker::PhantomData, mem::MaybeUninit,
};

const KEY: [u8; 32] = *b"\x91nothing here may be left behind";

fn key<C: KeyInit>() -> cipher::Key<C> {
    Array::from_fn(|i| KEY[i])
}

/// The 8-byte pieces of secrets, which are too long to turn up by chance.
struct Needles(HashSet<[u8; 8]>);

impl Needles {
    fn of(secrets: &[u8]) -> Self {
        Self(secrets.as_chunks().0.iter().copied().collect())
    }

    fn count_in(&self, memory: &[u8]) -> usize {
        memory.windows(8).filter(|&window| self.0.contains(window)).count()
    }
}

fn round_key_bytes<V: Variant, O: ByteOrder>(cipher: &Cipher<V, O>) -> Vec<u8> {
    let bytes = |key: &V::Word| key.to_lane().to_le_bytes().into_iter().take(size_of::<V::Word>());
    cipher.round_keys().iter().flat_map(bytes).collect()
}

/// How many of the needles a value's memory holds, before it is dropped and after.
fn around_drop<T>(value: T, needles: &Needles) -> [usize; 2] {
    let mut slot = MaybeUninit::new(value);
    let count = |slot: &MaybeUninit<T>| {
        // SAFETY: the reads stay inside the slot.
        let byte = |i| unsafe { black_box(slot).as_ptr().cast::<u8>().add(i).read_volatile() };
        needles.count_in(&(0..size_of::<T>()).map(byte).collect::<Vec<u8>>())
    };
    let before = count(&slot);
    // SAFETY: the slot holds a value, which is not used again.
    unsafe { slot.assume_init_drop() };
    [before, count(&slot)]
}

#[track_caller]
fn assert_wiped<T: ZeroizeOnDrop>(value: T, secrets: &[u8]) {
    let [before, after] = around_drop(value, &Needles::of(secrets));
    assert!(before > 0, "the value never held the secret");
    assert_eq!(after, 0, "{}", std::any::type_name::<T>());
}

#[test]
fn every_holder_of_a_secret_is_wiped_on_drop() {
    let cipher = Speck128_128::new(&key::<Speck128_128>());
    let round_keys = round_key_bytes(&cipher);
    let mut keystream = [0; 1024];
    CtrLe::from_cipher(&cipher, &[0; 8].into()).write_keystream(&mut keystream);

    assert_wiped(cipher.clone(), &round_keys);
    let twine = lwc_twine::Twine80::new(&key::<lwc_twine::Twine80>());
    assert_wiped(twine.clone(), &round_key_bytes(&twine));
    assert_wiped(OnTheFly::<Speck128_128>::new(&key::<Speck128_128>()), &round_keys);
    // The schedule's last window lies one step past the last round key.
    let mut window = [u64::read_le(&KEY), u64::read_le(&KEY[8..])];
    (0..32).for_each(|round| lwc_speck::Speck::next_key(&mut window, round));
    let backwards = OnTheFlyDecrypt::<Speck128_128>::new(&key::<Speck128_128>());
    assert_wiped(backwards, window.map(u64::to_le_bytes).as_flattened());
    assert_wiped(
        Xts::<Speck128_128>::new_allowing_equal_keys(
            &key::<Speck128_128>(),
            &key::<Speck128_128>(),
        ),
        &round_keys,
    );
    assert_wiped(Permutation::full(cipher.clone()), &round_keys);

    // EAX holds the encryption of the zero block.
    let root = keystream[..16].to_vec();
    for secrets in [&round_keys, &root] {
        assert_wiped(Eax::<_>::from_cipher(cipher.clone()), secrets);
    }
    for secrets in [&round_keys[..], &keystream] {
        let mut stream = CtrLe::from_cipher(cipher.clone(), &[0; 8].into());
        stream.apply_keystream(&mut [0; 3]);
        stream.apply_keystream(&mut [0; 3]);
        assert_wiped(stream, secrets);
        let mut rng = CtrRng::<Speck128_128>::from_seed(key::<Speck128_128>());
        rng.next_u32();
        assert_wiped(rng, secrets);
    }
}

#[test]
fn a_planted_holder_that_is_not_wiped_is_caught() {
    assert_eq!(around_drop(KEY, &Needles::of(&KEY)), [4, 4]);
    assert!(residue(&mut |key, _| _ = black_box(&mut [key[3] >> 4; 64])) >= 64);
}

/// How many bytes that `call` leaves on the stack depend on its key, in whatever form. It also gets
/// the same data each time.
fn residue(call: &mut dyn FnMut(&[u8], &mut [u8])) -> usize {
    let (mut key, mut data) = (vec![0; 32], vec![0; 2400]);
    // The first run settles lazy set-up, and the last shows which bytes change whatever the key is.
    let [_, first, other, again] = [0, 0, 0x6d, 0].map(|change| {
        key.iter_mut().zip(KEY).for_each(|(byte, secret)| *byte = secret ^ change);
        data.fill(0x5c);
        stack::left_by(&mut || call(&key, &mut data))
    });
    let bytes = first.iter().rev().zip(other.iter().rev()).zip(again.iter().rev());
    bytes.filter(|&((first, other), again)| first == again && first != other).count()
}

type BlockSize<V> = <<V as Variant>::Word as Scalar>::BlockSize;

/// Calls on a key and some data, each with its name.
type Calls = Vec<(&'static str, fn(&[u8], &mut [u8]))>;

fn key_of<C: KeyInit>(key: &[u8]) -> &cipher::Key<C> {
    key[..C::key_size()].try_into().unwrap()
}

fn blocks<N: ArraySize>(data: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(data).0
}

fn block_and_stream_calls<V: Variant, O: ByteOrder>(_: PhantomData<Cipher<V, O>>) -> Calls {
    fn keyed<C: KeyInit>(key: &[u8], work: impl FnOnce(&mut C)) {
        work(&mut C::new(key_of::<C>(key)));
    }
    vec![
        ("key set-up", |key, _| keyed::<Cipher<V, O>>(key, |c| _ = black_box(c))),
        ("from slices", |key, _| {
            let key = &key[..V::KeySize::USIZE];
            black_box(&Cipher::<V, O>::new_from_slice(key));
            black_box(&OnTheFlyDecrypt::<Cipher<V, O>>::new_from_slice(key));
            black_box(&CtrLe::<Cipher<V, O>>::from_nonce_slices(key, &[0; 8][..V::Word::BYTES]));
        }),
        ("a block", |key, data| {
            keyed::<Cipher<V, O>>(key, |c| c.encrypt_block(&mut blocks(data)[0]))
        }),
        ("ECB", |key, data| keyed::<Cipher<V, O>>(key, |c| c.decrypt_blocks(blocks(data)))),
        ("CTR", |key, data| {
            let key = key_of::<Cipher<V, O>>(key);
            let stream = &mut CtrLe::<Cipher<V, O>>::from_nonce(key, &Default::default());
            let (front, back) = data.split_at_mut(3);
            stream.apply_keystream(front);
            stream.apply_keystream(back);
        }),
        ("CTR from an IV", |key, data| {
            let key = key_of::<Cipher<V, O>>(key);
            CtrLe::<Cipher<V, O>>::new(key, &Array::default()).apply_keystream(data);
        }),
        ("on the fly", |key, data| {
            keyed::<OnTheFly<Cipher<V, O>>>(key, |c| c.encrypt_blocks(blocks(data)))
        }),
        ("on the fly, backwards", |key, data| {
            keyed::<OnTheFlyDecrypt<Cipher<V, O>>>(key, |c| c.decrypt_blocks(blocks(data)))
        }),
        ("a key for each block", |key, data| {
            let (keys, blocks) = (Array::slice_as_chunks(key).0, blocks(data));
            Cipher::<V, O>::decrypt_each(V::Rounds::USIZE, &keys[..1], &mut blocks[..1]).unwrap();
        }),
    ]
}

fn all_calls<V: Variant<Word: FieldWord>, O: ByteOrder>(cipher: PhantomData<Cipher<V, O>>) -> Calls
where
    BlockSize<V>: TagSize<BlockSize<V>> + NonZero,
{
    let modes: Calls = vec![
        ("the modes' other constructors", |key, _| {
            let key = key_of::<Cipher<V, O>>(key);
            black_box(&Xts::<Cipher<V, O>>::new(key, &Array::default()));
            black_box(&Eax::<Cipher<V, O>>::new_from_slice(key));
        }),
        ("EAX on a borrowed cipher", |key, _| {
            let cipher = &Cipher::<V, O>::new(key_of::<Cipher<V, O>>(key));
            black_box(&Eax::<_>::from_cipher(cipher));
        }),
        ("XTS", |key, data| {
            let key = key_of::<Cipher<V, O>>(key);
            let xts = &Xts::<Cipher<V, O>>::new_allowing_equal_keys(key, key);
            xts.encrypt(&Array::default(), data).unwrap();
        }),
        ("EAX", |key, data| {
            let (eax, nonce) =
                (&Eax::<Cipher<V, O>>::new(key_of::<Cipher<V, O>>(key)), &Array::default());
            let (tag, message) = data.split_at_mut(2 * V::Word::BYTES);
            let tag: &mut Array<_, _> = tag.try_into().unwrap();
            eax.decrypt_inout_detached(nonce, b"x", message.into(), tag).unwrap_err();
        }),
        ("EAX sealing", |key, data| {
            let (eax, nonce) =
                (&Eax::<Cipher<V, O>>::new(key_of::<Cipher<V, O>>(key)), &Array::default());
            let mut tag = eax.encrypt_inout_detached(nonce, b"x", data.into());
            // The tag is public, but it does depend on the key.
            tag.iter_mut().for_each(|tag| tag.as_mut_slice().zeroize());
        }),
        ("an EAX batch", |key, data| {
            let (key, mut buffers) = (key_of::<Cipher<V, O>>(key), data.chunks_mut(40));
            let mut batch: [_; 8] = std::array::from_fn(|_| {
                Packet::new(key, Array::default(), b"", buffers.next().unwrap_or_default())
            });
            _ = Eax::<Cipher<V, O>>::seal_batch(&mut batch);
        }),
    ];
    [block_and_stream_calls(cipher), modes].concat()
}

/// The stack round the place where each of the pool's threads waits for work.
#[cfg(feature = "rayon")]
fn idle_stacks(places: &[usize]) -> Vec<u8> {
    let addresses = places.iter().flat_map(|place| place - (64 << 10)..place + 1024);
    // SAFETY: the threads are alive, so their stacks are mapped, and they go far beyond this span.
    let byte =
        |address| unsafe { std::ptr::with_exposed_provenance::<u8>(address).read_volatile() };
    addresses.map(byte).collect()
}

#[cfg(feature = "rayon")]
#[test]
#[cfg_attr(debug_assertions, ignore = "an unoptimised build copies values at every move")]
fn a_call_on_threads_leaves_no_mask_on_their_stacks() {
    let (key, tweak) = (key::<Speck128_128>(), Array::default());
    let xts = Xts::<Speck128_128>::new_allowing_equal_keys(&key, &key);
    let mut sector = vec![0; 4 << 20];
    let mut mask = tweak;
    Speck128_128::new(&key).encrypt_block(&mut mask);
    let double = |mask: &u128| Some(mask << 1 ^ ((mask >> 127) * 0x87));
    let masks = std::iter::successors(Some(u128::from_le_bytes(mask.0)), double);
    let masks = Vec::from_iter(masks.take(sector.len() / 16).flat_map(u128::to_le_bytes));
    let needles = Needles::of(&masks);

    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let places =
        pool.broadcast(|thread| std::ptr::from_ref(black_box(&thread)).expose_provenance());
    on_each_backend(|backend| {
        pool.install(|| xts.par_encrypt(&tweak, &mut sector)).unwrap();
        pool.install(|| xts.par_decrypt(&tweak, &mut sector)).unwrap();
        assert_eq!(needles.count_in(&idle_stacks(&places)), 0, "{backend}");
    });
    pool.install(|| _ = black_box(&mut [<[u8; 16]>::try_from(&masks[..16]).unwrap(); 512]));
    assert!(needles.count_in(&idle_stacks(&places)) > 0, "a planted mask was not found");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "an unoptimised build copies values at every move")]
fn a_call_leaves_nothing_on_the_stack_that_depends_on_its_key() {
    let random: Calls = vec![("random numbers", |key, data| {
        let seed = key_of::<Speck128_128>(key);
        CtrRng::from_cipher(&Speck128_128::new(seed)).fill_bytes(data)
    })];
    let ciphers = [
        ("Speck48/72", block_and_stream_calls(PhantomData::<lwc_speck::Speck48_72>)),
        ("Speck128/128", [all_calls(PhantomData::<Speck128_128>), random].concat()),
        ("Simon128/256", all_calls(PhantomData::<lwc_simon::Simon128_256>)),
        ("TWINE-128", all_calls(PhantomData::<lwc_twine::Twine128>)),
    ];
    let mut leaks = vec![];
    on_each_backend(|backend| {
        for (cipher, calls) in &ciphers {
            for (len, (name, call)) in
                [16, 64, 384, 512, 768, 1024, 2400].iter().flat_map(|len| repeat(len).zip(calls))
            {
                match residue(&mut |key, data| call(key, &mut data[..*len])) {
                    // Registers are not cleared, and a later call may push one.
                    0..=8 => {}
                    bytes => leaks.push(format!("{cipher}, {name}, {len} B on {backend}: {bytes}")),
                }
            }
        }
    });
    assert!(leaks.is_empty(), "these leave bytes behind:\n{}", leaks.join("\n"));
}
