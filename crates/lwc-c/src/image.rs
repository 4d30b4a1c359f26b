//! Opening sealed images. A build has these calls only if its cipher has a 128-bit block.

use crate::arguments::{Span, as_key, bytes, bytes_mut, check};
use crate::error::{lwc_error, lwc_error::*, report};
use crate::state::{self, State};
use crate::suite::Cipher;
use core::ffi::{c_int, c_void};
use lwc_modes::image::{self, Header, Opener};

/// The length of the header at the start of an image.
pub const LWC_IMAGE_HEADER_BYTES: usize = 44;

/// The bytes that sealing adds to each chunk of an image.
pub const LWC_IMAGE_TAG_BYTES: usize = 16;

const _: () = assert!(LWC_IMAGE_HEADER_BYTES == image::HEADER_BYTES);
const _: () = assert!(LWC_IMAGE_TAG_BYTES == image::TAG_BYTES);

/// Opens an image a chunk at a time. Its fields are private, and have room for any cipher.
#[repr(C)]
pub struct lwc_image_opener {
    private_words: [u64; 104],
}

impl State for lwc_image_opener {
    type Value = Opener<Cipher>;
}

/// Takes the next piece of an image's plaintext, which may be empty. It returns zero to go on.
pub type lwc_image_take =
    Option<unsafe extern "C" fn(context: *mut c_void, plaintext: *const u8, len: usize) -> c_int>;

/// Checks a whole image, and only then passes its plaintext to `take`, a chunk at a time.
///
/// `buffer` holds one chunk and its tag. It is working memory, so even a failure may leave it zeroed.
/// Like every call for images, this exists only if the cipher has a 128-bit block.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_image_check_then_open(
    key: *const u8,
    key_len: usize,
    image: *const u8,
    image_len: usize,
    buffer: *mut u8,
    buffer_len: usize,
    take: lwc_image_take,
    context: *mut c_void,
) -> lwc_error {
    report(|| {
        let take = take.ok_or(LWC_ERROR_NULL)?;
        let read = [Span::bytes(key, key_len), Span::bytes(image, image_len)];
        check(&[Span::bytes(buffer, buffer_len)], &read)?;
        // SAFETY: the caller keeps the header's rules, and `check` has passed each pointer.
        let (key, image, buffer) = unsafe {
            (bytes(key, key_len), bytes(image, image_len), bytes_mut(buffer, buffer_len))
        };
        image::check_then_open::<Cipher, _>(as_key(key)?, image, buffer, |plaintext| {
            // SAFETY: the caller gave this context for this callback.
            let status = unsafe { take(context, plaintext.as_ptr(), plaintext.len()) };
            if status == 0 { Ok(()) } else { Err(LWC_ERROR_STOPPED) }
        })
    })
}

/// Starts on an image, given at least its first `LWC_IMAGE_HEADER_BYTES` bytes.
///
/// It sets `*sealed_chunk_len` to how many bytes to pass to `lwc_image_open_chunk` each time, until
/// fewer are left. It refuses an image whose chunks would not fit in `buffer_len` bytes.
/// If it fails, the opener is left wiped.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_image_opener_init(
    opener: *mut lwc_image_opener,
    key: *const u8,
    key_len: usize,
    header: *const u8,
    header_len: usize,
    buffer_len: usize,
    sealed_chunk_len: *mut usize,
) -> lwc_error {
    // SAFETY: the caller keeps the header's rules, and `check` passes each pointer before its use.
    unsafe {
        state::init(opener, || {
            let read = [Span::bytes(key, key_len), Span::bytes(header, header_len)];
            check(&[Span::of(opener), Span::of(sealed_chunk_len)], &read)?;
            let key = as_key(bytes(key, key_len))?;
            let header = Header::read(bytes(header, header_len))?;
            // Anyone can write a header, so the caller must never see a length past its buffer's.
            let needed = header.chunk_bytes() + image::TAG_BYTES;
            if needed > buffer_len {
                return Err(LWC_ERROR_BUFFER_TOO_SMALL);
            }
            let opened = Opener::new(key, &header);
            if opened.is_ok() {
                *sealed_chunk_len = needed;
            }
            opened.map_err(Into::into)
        })
    }
}

/// Opens the next chunk in place. Its first `*plaintext_len` bytes are then plaintext.
///
/// After a failure, the same chunk can be fetched and tried again.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_image_open_chunk(
    opener: *mut lwc_image_opener,
    chunk: *mut u8,
    chunk_len: usize,
    plaintext_len: *mut usize,
) -> lwc_error {
    report(|| {
        check(&[Span::of(opener), Span::bytes(chunk, chunk_len), Span::of(plaintext_len)], &[])?;
        // SAFETY: the caller keeps the header's rules, and `check` has passed each pointer.
        unsafe {
            let chunk = bytes_mut(chunk, chunk_len);
            *plaintext_len = state::with(opener, |opener| Ok(opener.open_chunk(chunk)?.len()))?;
        }
        Ok(())
    })
}

/// Succeeds if the last chunk has been opened. Until it does, the image may be cut short.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_image_finish(opener: *mut lwc_image_opener) -> lwc_error {
    report(|| {
        check(&[Span::of(opener)], &[])?;
        // SAFETY: the caller keeps the header's rules, and `check` has passed the pointer.
        unsafe { state::with(opener, |opener| Ok(opener.finish()?)) }
    })
}

/// Overwrites an image's opener and its key with zeros. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_image_opener_wipe(opener: *mut lwc_image_opener) {
    // SAFETY: the caller keeps the header's rules.
    unsafe { state::wipe(opener) }
}
