//! The block calls and the counter modes' `try_` calls, for each family and each word size.

use crate::unknown;
use core::{hint::black_box, marker::PhantomData};
use lwc_modes::cipher::{Block, InnerIvInit, KeyInit, StreamCipher, StreamCipherSeek};
use lwc_modes::{BatchEncrypt, Ctr, flavor};
use lwc_simd::{ByteOrder, Cipher, OnTheFly, Variant};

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

lwc_simd::in_flash! {
    static IN_FLASH: lwc_speck::Speck32_64 = lwc_speck::Speck32_64::from_round_keys([1; 22]);
}

pub fn calls() {
    count::<_, flavor::Le>(&IN_FLASH);
    use_cipher(PhantomData::<lwc_speck::Speck32_64>);
    use_cipher(PhantomData::<lwc_simon::be::Simon48_72>);
    use_cipher(PhantomData::<lwc_simeck::Simeck64_128>);
    use_cipher(PhantomData::<lwc_speck::Speck96_144>);
    use_cipher(PhantomData::<lwc_simon::Simon128_256>);
    use_cipher(PhantomData::<lwc_twine::Twine80>);
}
