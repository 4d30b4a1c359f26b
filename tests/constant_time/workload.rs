//! Everything that handles a key or data, at lengths that reach every kernel. Cycle walking is left
//! out, since its time does depend on them.

use cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, Key, KeyInit, StreamCipher, typenum::NonZero,
};
use lwc::{Counting, Direction, catalog, one_for_each_kernel};
use lwc_ciphers::runtime::{AnyCipher, Conventions, Suite};
use lwc_modes::aead::AeadInOut;
use lwc_modes::link::{
    BurstMode, CompactOpener, CompactSealer, End, EpochStore, Incoming, Outgoing, ReplayWindow,
    open_burst, seal_burst,
};
use lwc_modes::rand_core::{Rng, SeedableRng};
use lwc_modes::{
    CtrLe, CtrRng, Eax, FieldWord, Ids, IntegerCipher, Ocb, Packet, TagSize, Xts, image,
};
use lwc_simd::hazmat::KeyPerBlock;
use lwc_simd::{ByteOrder, Cipher, OnTheFly, OnTheFlyDecrypt, Variant};
use lwc_simeck::{Simeck32_64, Simeck64_128};
use lwc_simon::Simon128_256;
use lwc_speck::{Speck32_64, Speck48_72, Speck128_256};
use lwc_twine::Twine128;
use std::{hint::black_box, marker::PhantomData};

/// Two keys, and then data.
pub const SECRET_BYTES: usize = 64 + 1024 + 48;

fn key<C: KeyInit>(keys: &[u8]) -> &Key<C> {
    keys[..C::key_size()].try_into().unwrap()
}

/// Each family, word size and key length once, through the stored-key interfaces.
fn blocks_and_streams(keys: &[u8], data: &mut [u8]) {
    for entry in catalog() {
        let (cipher, size) = (entry.with_key(&keys[..entry.key_size]).unwrap(), entry.block_size);
        cipher.block(Direction::Encrypt, &mut data[..size]);
        cipher.block(Direction::Decrypt, &mut data[..size]);
    }
    for entry in one_for_each_kernel() {
        let (cipher, size) = (entry.with_key(&keys[..entry.key_size]).unwrap(), entry.block_size);
        let pair = 64 / (size / 2).next_power_of_two();
        for blocks in [2, 3].into_iter().chain([1, 2, 3, 4, 5, 6, 8].map(|pairs| pairs * pair - 1))
        {
            let data = &mut data[..blocks * size];
            cipher.ecb(Direction::Encrypt, data.into());
            cipher.ecb(Direction::Decrypt, data.into());
            cipher.ctr(Counting::ALL[blocks % 3], &[0xff; 16][..size], (&mut data[1..]).into());
        }
        let mut stream = cipher.stream(Counting::Be, &[7; 16][..size]);
        data[..21].chunks_mut(7).for_each(|piece| stream.apply(piece).unwrap());
    }
}

fn on_the_fly<P: Variant, O: ByteOrder>(
    _: PhantomData<Cipher<P, O>>,
    keys: &[u8],
    data: &mut [u8],
) {
    let key = key::<Cipher<P, O>>(keys);
    let blocks = Array::slice_as_chunks_mut(data).0;
    for count in [1, 5, 13, 20, 30, 45, 60, 67] {
        OnTheFly::<Cipher<P, O>>::new(key).encrypt_blocks(&mut blocks[..count]);
        OnTheFlyDecrypt::<Cipher<P, O>>::new(key).decrypt_blocks(&mut blocks[..count]);
        // Only a stream runs the key schedule beside the SIMD rounds.
        CtrLe::<OnTheFly<Cipher<P, O>>>::from_nonce(key, &Default::default())
            .apply_keystream(Array::slice_as_flattened_mut(&mut blocks[..count]));
    }
}

fn sectors<P: Variant<Word: FieldWord>, O: ByteOrder>(
    _: PhantomData<Cipher<P, O>>,
    keys: &[u8],
    data: &mut [u8],
) {
    let [data_key, tweak_key] = [keys, &keys[32..]].map(key::<Cipher<P, O>>);
    let xts = Xts::<Cipher<P, O>>::new(data_key, tweak_key).unwrap();
    for len in [16, 21, 32, 400, data.len()] {
        xts.encrypt(&Array::default(), &mut data[..len]).unwrap();
        xts.decrypt(&Array::default(), &mut data[..len]).unwrap();
    }
}

fn sealed<A: KeyInit + AeadInOut>(keys: &[u8], data: &mut [u8]) {
    let (mode, nonce) = (A::new(key::<A>(keys)), Array::default());
    let (header, data) = data.split_at_mut(53);
    for (len, header) in
        [(0, 5), (7, 0), (32, 53), (600, 5)].map(|(len, more)| (len, &header[..more]))
    {
        let mut tag =
            mode.encrypt_inout_detached(&nonce, header, (&mut data[..len]).into()).unwrap();
        mode.decrypt_inout_detached(&nonce, header, (&mut data[..len]).into(), &tag).unwrap();
        // Where a tag is wrong must not show either.
        tag[0] ^= 1 | keys[1];
        tag[3] ^= keys[2];
        mode.decrypt_inout_detached(&nonce, header, (&mut data[..len]).into(), &tag).unwrap_err();
    }
}

/// Enough packets to run in lanes, each with its own key and length, and one with a wrong tag.
fn many_keys<C: KeyPerBlock<BlockSize: TagSize<C::BlockSize> + NonZero>>(
    keys: &[u8],
    data: &mut [u8],
) {
    let keys: [Key<C>; 8] = std::array::from_fn(|i| key::<C>(&keys[i..]).clone());
    for open in [false, true] {
        let packets = keys.iter().zip(data.chunks_mut(48)).enumerate();
        let mut batch = Vec::from_iter(packets.map(|(i, (key, buffer))| {
            Packet::new(key, Array::default(), b"header", &mut buffer[i..])
        }));
        if open {
            assert_eq!(Eax::<C>::open_batch(&mut batch).filter(Result::is_err).count(), 1);
        } else {
            assert!(Eax::<C>::seal_batch(&mut batch).all(|sealed| sealed.is_ok()));
            data[47] ^= 1 | keys[0][0];
        }
    }
    let blocks = &mut Array::slice_as_chunks_mut(data).0[..keys.len()];
    C::encrypt_each(C::ROUNDS, &keys, blocks).unwrap();
    C::decrypt_each(C::ROUNDS, &keys, blocks).unwrap();
}

struct Store;

impl EpochStore for Store {
    type Error = ();

    fn load(&mut self) -> Result<u32, ()> {
        Ok(3)
    }

    fn save(&mut self, _: u32) -> Result<(), ()> {
        Ok(())
    }
}

/// A burst with a wrong tag in it, and then a packet alone.
fn link<A: BurstMode>(keys: &[u8], data: &[u8]) {
    let sealers = &mut [CompactSealer::<A, _>::new(key::<A>(keys), End::Device, Store)];
    let openers =
        &mut [CompactOpener::<A>::new(key::<A>(keys), End::Gateway, ReplayWindow::NEW_KEY)];
    // Nothing is on the heap, because the allocator would take another path in each traced run.
    let mut room = [[0; 64]; 8];
    let mut lens = 30..;
    let mut buffers =
        room.each_mut().map(|buffer| &mut buffer[..lens.next().unwrap() + A::OVERHEAD]);
    let messages = buffers
        .each_mut()
        .map(|buffer| Outgoing::new(0, &data[..buffer.len() - A::OVERHEAD], buffer));
    assert!(seal_burst(sealers, &mut { messages }).all(|sealed| sealed.is_ok()));
    buffers[2][9] ^= 1 | keys[1];
    let mut burst = buffers.map(|buffer| Incoming::new(0, buffer));
    assert_eq!(open_burst(openers, &mut burst).filter(Result::is_err).count(), 1);
    openers[0].open(sealers[0].seal(&data[..21], &mut [0; 64]).unwrap()).unwrap();
}

fn sealed_image(keys: &[u8], data: &mut [u8]) {
    let key = key::<Speck128_256>(keys);
    let mut sealer = image::Sealer::<Speck128_256>::new(key, 64, [1; 16]).unwrap();
    sealer.seal_chunk(data, 40).unwrap();
    let mut opener = image::Opener::<Speck128_256>::new(key, sealer.header()).unwrap();
    opener.open_chunk(&mut data[..40 + image::TAG_BYTES]).unwrap();
}

/// The swaps, and a mode from another crate, over a cipher that is chosen at run time.
fn by_name(keys: &[u8], data: &mut [u8]) {
    let conventions =
        Conventions { swapped_halves: true, swapped_nibbles: true, ..Conventions::default() };
    let suite =
        Suite::from_names("twine128", "be", "cfb").unwrap().with_conventions(conventions).unwrap();
    AnyCipher::new(suite, &keys[..16]).unwrap().encrypt(&[0; 8], &mut data[..21]).unwrap();
}

/// With a power of two there is no walk. Each result is still compared with the range, which only a
/// trace can tell from a leak.
pub fn ids_that_never_walk(secrets: &[u8]) {
    let ids = Ids::<Speck128_256>::new(key::<Speck128_256>(secrets), 1 << 80, b"tweak").unwrap();
    let values = secrets[64..].as_chunks().0.iter().map(|bytes| u128::from_le_bytes(*bytes) >> 48);
    let mut values = Vec::from_iter(values.take(20));
    black_box(ids.decrypt(values[0]).unwrap());
    ids.encrypt_all(black_box(&mut values)).unwrap();
}

fn plant(fault: &str, secret: u8) {
    match fault {
        "branch" if black_box(secret) & 1 == 1 => _ = black_box(1),
        "branch" => {}
        "index" => _ = black_box(black_box(&[0u8; 256])[usize::from(secret)]),
        _ => panic!("the faults are `branch` and `index`"),
    }
}

pub fn run(secrets: &mut [u8], fault: Option<&str>) {
    let (keys, data) = secrets.split_at_mut(64);
    if let Some(fault) = fault {
        // The secret has passed through a cipher, which shows that tracking survives one.
        let cipher = Speck32_64::new(key::<Speck32_64>(keys));
        return (0..64).for_each(|value| plant(fault, cipher.encrypt_u32(value) as u8));
    }
    blocks_and_streams(keys, data);

    on_the_fly(PhantomData::<Speck48_72>, keys, data);
    on_the_fly(PhantomData::<Simon128_256>, keys, data);
    on_the_fly(PhantomData::<Simeck32_64>, keys, data);
    on_the_fly(PhantomData::<Twine128>, keys, data);

    sectors(PhantomData::<Speck128_256>, keys, data);
    sectors(PhantomData::<Simeck64_128>, keys, data);

    sealed::<Eax<Speck128_256>>(keys, data);
    sealed::<Eax<OnTheFly<Twine128>>>(keys, data);
    sealed::<Ocb<Speck128_256>>(keys, data);

    link::<Ocb<Speck128_256>>(keys, data);
    link::<Eax<Simeck64_128>>(keys, data);
    sealed_image(keys, data);
    by_name(keys, data);

    many_keys::<Speck128_256>(keys, data);
    many_keys::<Simeck64_128>(keys, data);
    many_keys::<Twine128>(keys, data);

    let value = u64::from_le_bytes(data[..8].try_into().unwrap());
    let cipher = Twine128::new(key::<Twine128>(keys));
    black_box([cipher.encrypt_u64(value), cipher.decrypt_u64(value)]);

    let mut rng = CtrRng::<Speck128_256>::from_seed(*key::<Speck128_256>(keys));
    black_box(rng.next_u64());
    rng.fill_bytes(data);
}
