//! The codes that calls return, and their names.

use core::ffi::c_char;
use lwc_error::*;
use lwc_modes::image::ImageError;
use lwc_modes::link::{OpenError, SealError};

/// What a call returns. The numbers never change.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum lwc_error {
    /// The call succeeded.
    LWC_OK = 0,
    /// A pointer or a callback is null.
    LWC_ERROR_NULL = 1,
    /// A struct or a result is not aligned for its type.
    LWC_ERROR_MISALIGNED = 2,
    /// A length is more than memory could hold, as a negative number would be.
    LWC_ERROR_BAD_LENGTH = 3,
    /// Something that the call writes overlaps another argument.
    LWC_ERROR_OVERLAP = 4,
    /// A key's length is not `lwc_key_bytes()`.
    LWC_ERROR_KEY_LENGTH = 5,
    /// The buffer has no room for what the call writes.
    LWC_ERROR_BUFFER_TOO_SMALL = 6,
    /// The end is neither `LWC_DEVICE` nor `LWC_GATEWAY`.
    LWC_ERROR_UNKNOWN_END = 7,
    /// The struct is zeroed or wiped, or its initialisation failed.
    LWC_ERROR_UNINITIALISED = 8,
    /// The struct was not initialised at this address: it was copied or moved, or holds garbage.
    LWC_ERROR_COPIED = 9,
    /// A callback or an interrupt used a struct in the middle of another call on it.
    LWC_ERROR_BUSY = 10,
    /// The epoch store failed. It is safe to try again.
    LWC_ERROR_STORE = 20,
    /// The key has no epochs left. Both ends need a new one.
    LWC_ERROR_EPOCHS_SPENT = 21,
    /// The message, packet or chunk is longer than its format allows.
    LWC_ERROR_TOO_LONG = 22,
    /// The packet is shorter than a header and a tag.
    LWC_ERROR_TOO_SHORT = 23,
    /// The packet or image is not in version 1 of its format.
    LWC_ERROR_UNKNOWN_FORMAT = 24,
    /// The packet comes from this end, or both ends have the same name.
    LWC_ERROR_REFLECTED = 25,
    /// The packet has been opened before.
    LWC_ERROR_REPLAY = 26,
    /// The packet is behind the replay window.
    LWC_ERROR_TOO_OLD = 27,
    /// The packet or chunk was changed, or was sealed with another key or suite.
    LWC_ERROR_WRONG_TAG = 28,
    /// The bytes are not a saved replay window.
    LWC_ERROR_BAD_WINDOW = 29,
    /// The bytes do not start as a sealed image does.
    LWC_ERROR_NOT_AN_IMAGE = 40,
    /// The image was sealed with another cipher or byte order.
    LWC_ERROR_OTHER_CIPHER = 41,
    /// The image claims chunks of no bytes, or of more than 1 MiB.
    LWC_ERROR_CHUNK_SIZE = 42,
    /// The image ends before its last chunk.
    LWC_ERROR_TRUNCATED = 43,
    /// There is more after the image's last chunk.
    LWC_ERROR_PAST_THE_END = 44,
    /// The callback that takes the image's plaintext failed.
    LWC_ERROR_STOPPED = 45,
}

pub type Result<T = ()> = core::result::Result<T, lwc_error>;

/// Runs the body of a call, in which `?` returns a code.
#[inline(always)]
pub fn report(body: impl FnOnce() -> Result) -> lwc_error {
    body().err().unwrap_or(LWC_OK)
}

/// A code's name as this header spells it, or "unknown". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn lwc_error_name(code: i32) -> *const c_char {
    macro_rules! name_among {
        ($($name:ident)+) => {{
            // This stops the build if the list lacks a code.
            let ($($name)|+) = LWC_OK;
            $(if code == $name as i32 {
                return concat!(stringify!($name), "\0").as_ptr().cast();
            })+
        }};
    }
    name_among! {
        LWC_OK LWC_ERROR_NULL LWC_ERROR_MISALIGNED LWC_ERROR_BAD_LENGTH LWC_ERROR_OVERLAP
        LWC_ERROR_KEY_LENGTH LWC_ERROR_BUFFER_TOO_SMALL LWC_ERROR_UNKNOWN_END
        LWC_ERROR_UNINITIALISED LWC_ERROR_COPIED LWC_ERROR_BUSY LWC_ERROR_STORE
        LWC_ERROR_EPOCHS_SPENT LWC_ERROR_TOO_LONG LWC_ERROR_TOO_SHORT LWC_ERROR_UNKNOWN_FORMAT
        LWC_ERROR_REFLECTED LWC_ERROR_REPLAY LWC_ERROR_TOO_OLD LWC_ERROR_WRONG_TAG
        LWC_ERROR_BAD_WINDOW LWC_ERROR_NOT_AN_IMAGE LWC_ERROR_OTHER_CIPHER LWC_ERROR_CHUNK_SIZE
        LWC_ERROR_TRUNCATED LWC_ERROR_PAST_THE_END LWC_ERROR_STOPPED
    }
    c"unknown".as_ptr()
}

// These errors may gain variants. The last arm of each match makes a new one a refusal too.

impl<E> From<SealError<E>> for lwc_error {
    fn from(cause: SealError<E>) -> Self {
        match cause {
            SealError::BufferTooSmall { .. } => LWC_ERROR_BUFFER_TOO_SMALL,
            SealError::TooLong => LWC_ERROR_TOO_LONG,
            SealError::EpochsSpent => LWC_ERROR_EPOCHS_SPENT,
            _ => LWC_ERROR_STORE,
        }
    }
}

impl From<OpenError> for lwc_error {
    fn from(cause: OpenError) -> Self {
        match cause {
            OpenError::TooShort => LWC_ERROR_TOO_SHORT,
            OpenError::TooLong => LWC_ERROR_TOO_LONG,
            OpenError::UnknownFormat => LWC_ERROR_UNKNOWN_FORMAT,
            OpenError::Reflected => LWC_ERROR_REFLECTED,
            OpenError::Replay => LWC_ERROR_REPLAY,
            OpenError::TooOld => LWC_ERROR_TOO_OLD,
            _ => LWC_ERROR_WRONG_TAG,
        }
    }
}

impl From<ImageError> for lwc_error {
    fn from(cause: ImageError) -> Self {
        match cause {
            ImageError::NotAnImage => LWC_ERROR_NOT_AN_IMAGE,
            ImageError::UnknownVersion(_) => LWC_ERROR_UNKNOWN_FORMAT,
            ImageError::OtherCipher => LWC_ERROR_OTHER_CIPHER,
            ImageError::ChunkSize(_) => LWC_ERROR_CHUNK_SIZE,
            ImageError::BufferTooSmall { .. } => LWC_ERROR_BUFFER_TOO_SMALL,
            ImageError::ChunkTooLong | ImageError::TooManyChunks => LWC_ERROR_TOO_LONG,
            ImageError::Truncated => LWC_ERROR_TRUNCATED,
            ImageError::PastTheEnd => LWC_ERROR_PAST_THE_END,
            _ => LWC_ERROR_WRONG_TAG,
        }
    }
}
