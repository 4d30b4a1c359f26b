//! The panic handler calls a function that does not exist, so this program links only if the
//! optimiser has removed every path to it. It covers each engine and word size on every back end of
//! the host. It is built, not run.
#![no_std]
#![no_main]

use core::hint::black_box;
use lwc_modes::FieldWord;
use lwc_modes::aead::{self, AeadInOut, Buffer};
use lwc_modes::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, InOutBuf, KeyInit, KeyIvInit, StreamCipher,
    StreamCipherSeek, typenum::NonZero,
};
use lwc_modes::link::{End, EpochStore, LinkMode, Opener, ReplayWindow, Sealer};
use lwc_modes::{BatchDecrypt, CtrBe, Eax, Ids, Ocb, TagSize, Xts, derive_key, image};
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

impl EpochStore for Unknown {
    type Error = ();

    fn load(&mut self) -> Result<u32, ()> {
        black_box(Ok(0))
    }

    fn save(&mut self, _: u32) -> Result<(), ()> {
        black_box(Ok(()))
    }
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
    black_box(derive_key::<C>(&key, unknown(), unknown()));
    sealing::<Eax<C>>()
}

fn sealing<A: LinkMode + AeadInOut>() -> Option<()> {
    let (key, nonce) = (black_box(Array::default()), black_box(Array::default()));
    let mode = A::new(&key);
    mode.encrypt_in_place(&nonce, unknown(), &mut Unknown).ok()?;
    mode.decrypt_in_place(&nonce, unknown(), &mut Unknown).ok()?;
    let tag = mode.encrypt_inout_detached(&nonce, unknown(), unknown().into()).ok()?;
    mode.decrypt_inout_detached(&nonce, unknown(), InOutBuf::new(unknown(), unknown()).ok()?, &tag)
        .ok()?;

    black_box(&mut Sealer::<A, _>::new(&key, End::Device, Unknown))
        .seal(unknown(), unknown())
        .ok()?;
    let opener =
        &mut Opener::<A>::new(&key, End::Device, ReplayWindow::from_bytes(unknown()).ok()?);
    black_box(&mut *opener).open(unknown()).ok()?;
    black_box(opener.window().to_bytes());
    Some(())
}

fn images_and_ids() -> Option<()> {
    let key = &black_box(Array::default());
    let sealer =
        &mut image::Sealer::<Speck128_256>::new(key, black_box(1), black_box([0; 16])).ok()?;
    black_box(sealer).seal_chunk(unknown(), black_box(0)).ok()?;
    let take = |chunk: &[u8]| black_box((chunk, Ok(()))).1;
    image::check_then_open::<Speck128_256, image::ImageError>(key, unknown(), unknown(), take)
        .ok()?;

    let ids = Ids::<Speck128_256>::new(key, black_box(0), unknown()).ok()?;
    black_box(ids.decrypt(black_box(&ids).encrypt(black_box(0)).ok()?).ok()?);
    Some(())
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
        sealing::<Ocb<Speck128_256>>,
        images_and_ids,
        modes::<Speck128_256>,
        modes::<lwc_simeck::Simeck64_128>,
    ]);
    0
}
