//! The panic handler calls a function that does not exist, so this program links only if the
//! optimiser has removed every path to it. It covers each engine and word size on every back end of
//! the host. It is built, not run.
#![no_std]
#![no_main]

use core::hint::black_box;
use lwc_modes::FieldWord;
use lwc_modes::aead::{self, AeadInOut, Buffer};
use lwc_modes::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher,
    StreamCipherSeek, typenum::NonZero,
};
use lwc_modes::{BatchDecrypt, CtrBe, Eax, TagSize, Xts};
use lwc_speck::{OnTheFly, OnTheFlyDecrypt, Speck32_64, Speck48_72, Speck128_256};

#[link(name = "c")]
unsafe extern "C" {
    safe fn a_call_can_panic() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    a_call_can_panic()
}

/// Bytes of any length, as far as the optimiser knows.
fn unknown() -> &'static mut [u8] {
    black_box(&mut [])
}

/// A buffer that may do anything.
struct Unknown;

impl AsRef<[u8]> for Unknown {
    fn as_ref(&self) -> &[u8] {
        unknown()
    }
}

impl AsMut<[u8]> for Unknown {
    fn as_mut(&mut self) -> &mut [u8] {
        unknown()
    }
}

impl Buffer for Unknown {
    fn extend_from_slice(&mut self, _: &[u8]) -> aead::Result<()> {
        black_box(Ok(()))
    }

    fn truncate(&mut self, _: usize) {}
}

fn encrypts<C: KeyInit + BlockCipherEncrypt>() -> Option<()> {
    let cipher = C::new_from_slice(unknown()).ok()?;
    cipher.encrypt_block(unknown().try_into().ok()?);
    cipher.encrypt_blocks(Array::slice_as_chunks_mut(unknown()).0);
    let [input, output] = [unknown(), unknown()].map(|bytes| Array::slice_as_chunks_mut(bytes).0);
    cipher.encrypt_blocks_b2b(input, output).ok()
}

fn decrypts<C: KeyInit + BlockCipherDecrypt>() -> Option<()> {
    let cipher = C::new_from_slice(unknown()).ok()?;
    cipher.decrypt_block(unknown().try_into().ok()?);
    cipher.decrypt_blocks(Array::slice_as_chunks_mut(unknown()).0);
    Some(())
}

fn blocks_and_streams<C: KeyInit + BatchDecrypt>() -> Option<()> {
    encrypts::<C>()?;
    decrypts::<C>()?;
    let mut stream = CtrBe::<C>::new_from_slices(unknown(), unknown()).ok()?;
    let stream = black_box(&mut stream);
    stream.try_seek(black_box(0u64)).ok()?;
    stream.try_apply_keystream(unknown()).ok()?;
    stream.try_apply_keystream_b2b(unknown(), unknown()).ok()?;
    stream.try_write_keystream(unknown()).ok()?;
    black_box(stream.try_current_pos::<u64>().ok()?);
    #[cfg(feature = "planted")]
    stream.apply_keystream(unknown());
    Some(())
}

fn modes<C: KeyInit + BatchDecrypt<Word: FieldWord>>() -> Option<()>
where
    C::BlockSize: TagSize<C::BlockSize> + NonZero,
{
    let key = black_box(Array::default());
    let xts = Xts::<C>::new(&key, black_box(&key)).ok()?;
    xts.encrypt(unknown()[..].try_into().ok()?, unknown()).ok()?;
    xts.decrypt(unknown()[..].try_into().ok()?, unknown()).ok()?;
    let (eax, nonce) = (Eax::<C>::new(&key), black_box(Array::default()));
    eax.encrypt_in_place(&nonce, unknown(), &mut Unknown).ok()?;
    eax.decrypt_in_place(&nonce, unknown(), &mut Unknown).ok()?;
    let tag = eax.encrypt_inout_detached(&nonce, unknown(), unknown().into()).ok()?;
    eax.decrypt_inout_detached(&nonce, unknown(), unknown().into(), &tag).ok()
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    black_box(blocks_and_streams::<Speck32_64> as fn() -> _);
    // One cipher shows the fault, in a fraction of the time.
    if cfg!(feature = "planted") {
        return 0;
    }
    black_box([
        blocks_and_streams::<Speck48_72>,
        blocks_and_streams::<Speck128_256>,
        blocks_and_streams::<lwc_simon::Simon96_144>,
        blocks_and_streams::<lwc_simeck::Simeck64_128>,
        blocks_and_streams::<lwc_twine::Twine80>,
        encrypts::<OnTheFly<lwc_simon::Simon96_144>>,
        decrypts::<OnTheFlyDecrypt<lwc_twine::Twine80>>,
        modes::<Speck128_256>,
        modes::<lwc_simeck::Simeck64_128>,
    ]);
    0
}
