//! With `zeroize`, no key, round key or keystream outlives its owner. `checks/stack` covers what calls
//! leave on their own stack.
#![cfg(feature = "zeroize")]
#![allow(unsafe_code)]

mod common;

use cipher::{Array, KeyInit, StreamCipher, zeroize::ZeroizeOnDrop};
use lwc_modes::rand_core::{Rng, SeedableRng};
use lwc_modes::{CtrLe, CtrRng, Eax, Ids, Ocb, Permutation, Xts, derive_key, image, link};
use lwc_simd::family::ArxFamily;
use lwc_simd::{ByteOrder, Cipher, OnTheFly, OnTheFlyDecrypt, Scalar, Variant};
use lwc_speck::Speck128_128;
use std::{collections::HashSet, hint::black_box, mem::MaybeUninit};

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

fn round_key_bytes<P: Variant, O: ByteOrder>(cipher: &Cipher<P, O>) -> Vec<u8> {
    let bytes = |key: &P::Word| key.to_lane().to_le_bytes().into_iter().take(size_of::<P::Word>());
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

    // EAX and OCB hold the encryption of the zero block.
    let encrypted_zero = keystream[..16].to_vec();
    for secrets in [&round_keys, &encrypted_zero] {
        assert_wiped(Eax::<_>::from_cipher(cipher.clone()), secrets);
        assert_wiped(Ocb::<_>::from_cipher(cipher.clone()), secrets);
    }
    assert_wiped(Ids::<Speck128_128>::new(&key::<Speck128_128>(), 1000, b"").unwrap(), &round_keys);
    for secrets in [&round_keys[..], &keystream] {
        // These two have padding, which on a used stack could show a copy that this test left there.
        common::stack::left_by(&mut || {
            let mut stream = CtrLe::<Speck128_128>::from_nonce(&key::<Speck128_128>(), &0.into());
            stream.apply_keystream(&mut [0; 3]);
            stream.apply_keystream(&mut [0; 3]);
            assert_wiped(stream, secrets);
        });
        common::stack::left_by(&mut || {
            let mut rng = CtrRng::<Speck128_128>::from_seed(key::<Speck128_128>());
            rng.next_u32();
            assert_wiped(rng, secrets);
        });
    }
}

#[test]
fn links_and_images_wipe_their_derived_keys_too() {
    struct Store;
    impl link::EpochStore for Store {
        type Error = ();
        fn load(&mut self) -> Result<u32, ()> {
            Ok(0)
        }
        fn save(&mut self, _: u32) -> Result<(), ()> {
            Ok(())
        }
    }
    fn check<K: link::KeyForm>(secret: &[u8]) {
        type Mode = Ocb<Speck128_128>;
        let mut sealer = link::Sealer::<Mode, _, K>::new(&key::<Mode>(), link::End::Device, Store);
        sealer.seal(b"", &mut [0; 24]).unwrap();
        assert_wiped(sealer, secret);
        let window = link::ReplayWindow::NEW_KEY;
        assert_wiped(
            link::Opener::<Mode, K>::new(&key::<Mode>(), link::End::Gateway, window),
            secret,
        );
    }
    let key = key::<Speck128_128>();
    for secret in [key, derive_key::<Speck128_128>(&key, b"lwc link", &[0x10, 0, 0, 0, 2, 16])] {
        check::<link::Expanded>(&secret);
        check::<link::Compact>(&secret);
    }

    let sealer = image::Sealer::<Speck128_128>::new(&key, 100, [1; 16]).unwrap();
    let image_key = derive_key::<Speck128_128>(&key, b"lwc image", &sealer.header().to_bytes());
    assert_wiped(image::Opener::<Speck128_128>::new(&key, sealer.header()).unwrap(), &image_key);
    assert_wiped(sealer, &image_key);
}

/// `checks/stack` is built with only a few variants, which the table of names cannot be.
#[test]
fn a_cipher_that_is_chosen_by_name_leaves_no_key_behind() {
    use lwc_ciphers::runtime::{AnyCipher, Suite};
    let round_keys = round_key_bytes(&Speck128_128::new(&key::<Speck128_128>()));
    for mode in ["ecb", "ofb", "ctr-le", "xts", "eax", "ocb"] {
        let suite = Suite::from_names("speck128/128", "le", mode).unwrap();
        let key = &KEY[..suite.key_size()];
        assert_wiped(AnyCipher::new(suite, key).unwrap(), &round_keys);

        let (iv, mut data) = (&[0; 16][..*suite.iv_sizes().start()], [0; 2048]);
        let left = common::stack::left_by(&mut || {
            let cipher = AnyCipher::new(suite, key);
            let cipher = cipher.as_ref().unwrap();
            cipher
                .encrypt(iv, &mut data)
                .or_else(|_| cipher.seal(iv, &[], &mut data, &mut [0; 16]))
                .unwrap();
        });
        assert_eq!(Needles::of(&round_keys).count_in(&left), 0, "{mode}");
        assert!(
            cfg!(debug_assertions) || left.len() <= 12 * 1024,
            "{mode} takes {} bytes",
            left.len()
        );
    }
}

#[test]
fn a_planted_holder_that_is_not_wiped_is_caught() {
    assert_eq!(around_drop(KEY, &Needles::of(&KEY)), [4, 4]);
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
fn a_call_on_threads_leaves_no_mask_on_their_stacks() {
    // A new thread inherits its parent's registers, so these start before this test knows a mask.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let places =
        pool.broadcast(|thread| std::ptr::from_ref(black_box(&thread)).expose_provenance());

    let (key, tweak) = (key::<Speck128_128>(), Array::default());
    let xts = Xts::<Speck128_128>::new_allowing_equal_keys(&key, &key);
    let mut sector = vec![0; 4 << 20];
    let mut mask = tweak;
    cipher::BlockCipherEncrypt::encrypt_block(&Speck128_128::new(&key), &mut mask);
    let double = |mask: &u128| Some(mask << 1 ^ ((mask >> 127) * 0x87));
    let masks = std::iter::successors(Some(u128::from_le_bytes(mask.0)), double);
    let masks = Vec::from_iter(masks.take(sector.len() / 16).flat_map(u128::to_le_bytes));
    let needles = Needles::of(&masks);

    common::on_each_backend(|backend| {
        pool.install(|| xts.par_encrypt(&tweak, &mut sector)).unwrap();
        pool.install(|| xts.par_decrypt(&tweak, &mut sector)).unwrap();
        assert_eq!(needles.count_in(&idle_stacks(&places)), 0, "{backend}");
    });
    pool.install(|| _ = black_box(&mut [<[u8; 16]>::try_from(&masks[..16]).unwrap(); 512]));
    assert!(needles.count_in(&idle_stacks(&places)) > 0, "a planted mask was not found");
}
