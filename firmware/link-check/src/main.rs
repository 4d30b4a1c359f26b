//! Makes the block calls and the counter modes' `try_` calls, on inputs that the compiler cannot
//! see, for each family and each word size. It also seals a packet. It is linked and read, never run.

#![no_std]
#![no_main]

mod no_panic;

use core::{hint::black_box, marker::PhantomData};
use lwc_modes::cipher::{Block, InnerIvInit, KeyInit, StreamCipher, StreamCipherSeek};
use lwc_modes::{BatchEncrypt, Ctr, Eax, aead::AeadInOut, flavor};
use lwc_simd::{ByteOrder, Cipher, OnTheFly, Variant};

fn unknown<T: Default>() -> T {
    black_box(T::default())
}

fn count<C: BatchEncrypt, F: flavor::Flavor>(cipher: &C) {
    let mut stream = Ctr::<_, F>::inner_iv_init(cipher, &unknown()).with_data_limit(unknown());
    let stream = black_box(&mut stream);
    black_box(&stream.try_seek(unknown::<u64>()));
    black_box(&stream.try_seek(unknown::<i32>()));
    black_box(&stream.try_apply_keystream(unknown()));
    black_box(&stream.try_apply_keystream_b2b(unknown(), unknown()));
    black_box(&stream.try_write_keystream(unknown()));
    black_box(&stream.try_current_pos::<u32>());
}

fn encrypt<C: BatchEncrypt + KeyInit>() {
    let Ok(cipher) = C::new_from_slice(unknown()) else { return };
    let mut block: Block<C> = unknown();
    cipher.encrypt_block(&mut block);
    if cfg!(feature = "planted-panic") {
        block[unknown::<usize>()] = 0;
    }
    black_box(&block);
    cipher.encrypt_blocks(unknown());
    black_box(&cipher.encrypt_blocks_b2b(unknown(), unknown()));
    count::<C, flavor::Be>(&cipher);
    count::<C, flavor::Le>(&cipher);
    count::<C, flavor::HalfLe>(&cipher);
}

#[cfg(feature = "decrypt")]
fn decrypt<C: lwc_modes::cipher::BlockCipherDecrypt + KeyInit>() {
    let Ok(cipher) = C::new_from_slice(unknown()) else { return };
    cipher.decrypt_block(black_box(&mut Block::<C>::default()));
    cipher.decrypt_blocks(unknown());
    black_box(&cipher.decrypt_blocks_b2b(unknown(), unknown()));
}

fn use_cipher<P: Variant, O: ByteOrder>(_: PhantomData<Cipher<P, O>>) {
    encrypt::<Cipher<P, O>>();
    encrypt::<OnTheFly<Cipher<P, O>>>();
    #[cfg(feature = "decrypt")]
    {
        decrypt::<Cipher<P, O>>();
        decrypt::<lwc_simd::OnTheFlyDecrypt<Cipher<P, O>>>();
    }
}

/// An `Eax` over a 64-bit block keeps a count, and is `Sync` even on a core with no atomics.
fn seal() {
    fn shared<T: Sync>(value: &T) -> &T {
        black_box(value)
    }
    let eax = Eax::<lwc_simeck::Simeck64_128>::new(&unknown()).with_data_limit(unknown());
    let message: &mut [u8] = unknown();
    black_box(&shared(&eax).encrypt_inout_detached(&unknown(), unknown(), message.into()));
}

#[cfg_attr(target_arch = "avr", unsafe(export_name = "main"))]
#[cfg_attr(not(target_arch = "avr"), unsafe(no_mangle))]
extern "C" fn _start() {
    use_cipher(PhantomData::<lwc_speck::Speck32_64>);
    use_cipher(PhantomData::<lwc_simon::be::Simon48_72>);
    use_cipher(PhantomData::<lwc_simeck::Simeck64_128>);
    use_cipher(PhantomData::<lwc_speck::Speck96_144>);
    use_cipher(PhantomData::<lwc_simon::Simon128_256>);
    use_cipher(PhantomData::<lwc_twine::Twine80>);
    seal();
}
