//! Every kind of call that handles a key.

use crate::sealing;
use lwc_modes::cipher::array::ArraySize;
use lwc_modes::cipher::typenum::{NonZero, Unsigned};
use lwc_modes::cipher::{
    self, Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher,
};
use lwc_modes::rand_core::Rng;
use lwc_modes::{CtrLe, CtrRng, Eax, FieldWord, Packet, TagSize, Xts};
use lwc_simd::hazmat::KeyPerBlock;
use lwc_simd::{ByteOrder, Cipher, OnTheFly, OnTheFlyDecrypt, Scalar, Variant};
use lwc_speck::Speck128_128;
use std::{hint::black_box, marker::PhantomData};

type BlockSize<P> = <<P as Variant>::Word as Scalar>::BlockSize;

/// Calls on a key and some data, each with its name.
pub type Calls = Vec<(&'static str, fn(&[u8], &mut [u8]))>;

pub fn key_of<C: KeyInit>(key: &[u8]) -> &cipher::Key<C> {
    key[..C::key_size()].try_into().unwrap()
}

fn blocks<N: ArraySize>(data: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(data).0
}

fn block_and_stream_calls<P: Variant, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) -> Calls {
    fn keyed<C: KeyInit>(key: &[u8], work: impl FnOnce(&mut C)) {
        work(&mut C::new(key_of::<C>(key)));
    }
    vec![
        ("key set-up", |key, _| keyed::<Cipher<P, O>>(key, |c| _ = black_box(c))),
        ("from slices", |key, _| {
            let key = &key[..P::KeySize::USIZE];
            black_box(&Cipher::<P, O>::new_from_slice(key));
            black_box(&OnTheFlyDecrypt::<Cipher<P, O>>::new_from_slice(key));
            black_box(&CtrLe::<Cipher<P, O>>::from_nonce_slices(key, &[0; 8][..P::Word::BYTES]));
        }),
        ("a block", |key, data| {
            keyed::<Cipher<P, O>>(key, |c| c.encrypt_block(&mut blocks(data)[0]))
        }),
        ("ECB", |key, data| keyed::<Cipher<P, O>>(key, |c| c.decrypt_blocks(blocks(data)))),
        ("CTR", |key, data| {
            let key = key_of::<Cipher<P, O>>(key);
            let stream = &mut CtrLe::<Cipher<P, O>>::from_nonce(key, &Default::default());
            let (front, back) = data.split_at_mut(3);
            stream.apply_keystream(front);
            stream.apply_keystream(back);
        }),
        ("CTR from an IV", |key, data| {
            let key = key_of::<Cipher<P, O>>(key);
            CtrLe::<Cipher<P, O>>::new(key, &Array::default()).apply_keystream(data);
        }),
        ("on the fly", |key, data| {
            keyed::<OnTheFly<Cipher<P, O>>>(key, |c| c.encrypt_blocks(blocks(data)))
        }),
        ("CTR on the fly", |key, data| {
            let key = key_of::<Cipher<P, O>>(key);
            CtrLe::<OnTheFly<Cipher<P, O>>>::from_nonce(key, &Default::default())
                .apply_keystream(data);
        }),
        ("on the fly, backwards", |key, data| {
            keyed::<OnTheFlyDecrypt<Cipher<P, O>>>(key, |c| c.decrypt_blocks(blocks(data)))
        }),
        ("a key for each block", |key, data| {
            let (keys, blocks) = (Array::slice_as_chunks(key).0, blocks(data));
            Cipher::<P, O>::decrypt_each(P::Rounds::USIZE, &keys[..1], &mut blocks[..1]).unwrap();
        }),
    ]
}

fn all_calls<P: Variant<Word: FieldWord>, O: ByteOrder>(cipher: PhantomData<Cipher<P, O>>) -> Calls
where
    BlockSize<P>: TagSize<BlockSize<P>> + NonZero,
{
    let modes: Calls = vec![
        ("XTS from two keys", |key, _| {
            let key = key_of::<Cipher<P, O>>(key);
            black_box(&Xts::<Cipher<P, O>>::new(key, &Array::default()));
        }),
        ("EAX on a borrowed cipher", |key, _| {
            let cipher = &Cipher::<P, O>::new(key_of::<Cipher<P, O>>(key));
            black_box(&Eax::<_>::from_cipher(cipher));
        }),
        ("XTS", |key, data| {
            let key = key_of::<Cipher<P, O>>(key);
            let xts = &Xts::<Cipher<P, O>>::new_allowing_equal_keys(key, key);
            xts.encrypt(&Array::default(), data).unwrap();
            _ = xts.decrypt(&Array::default(), &mut data[1..]);
        }),
        ("an EAX batch", |key, data| {
            let (key, mut buffers) = (key_of::<Cipher<P, O>>(key), data.chunks_mut(40));
            let packet =
                |_| Packet::new(key, Array::default(), b"", buffers.next().unwrap_or_default());
            let mut batch = Vec::from_iter((0..8).map(packet));
            _ = Eax::<Cipher<P, O>>::seal_batch(&mut batch);
        }),
    ];
    [block_and_stream_calls(cipher), modes, sealing::mode_calls::<Eax<Cipher<P, O>>>()].concat()
}

/// The calls of four ciphers, which between them reach every kind of kernel.
pub fn by_cipher() -> [(&'static str, Calls); 6] {
    let random: Calls = vec![("random numbers", |key, data| {
        let seed = key_of::<Speck128_128>(key);
        CtrRng::from_cipher(&Speck128_128::new(seed)).fill_bytes(data)
    })];
    [
        ("Speck48/72", block_and_stream_calls(PhantomData::<lwc_speck::Speck48_72>)),
        ("Speck128/128", [all_calls(PhantomData::<Speck128_128>), random].concat()),
        ("Speck128/128 in OCB", sealing::wide_block_calls::<Speck128_128>()),
        ("Simon128/256 in OCB", sealing::wide_block_calls::<lwc_simon::Simon128_256>()),
        ("Simon128/256", all_calls(PhantomData::<lwc_simon::Simon128_256>)),
        ("TWINE-128", all_calls(PhantomData::<lwc_twine::Twine128>)),
    ]
}
