//! The receiving half of a link.

use crate::arguments::{Span, as_key, bytes, bytes_mut, check};
use crate::end::{as_end, lwc_end};
use crate::error::{lwc_error, lwc_error::*, report};
use crate::state::{self, State};
use crate::suite::OpeningMode;
use lwc_modes::link::{CompactOpener, ReplayWindow};

/// The length of a saved replay window.
pub const LWC_WINDOW_BYTES: usize = 33;

/// Opens what one end of a link receives. Its fields are private, and have room for any cipher.
#[repr(C)]
pub struct lwc_opener {
    private_words: [u64; 14],
}

impl State for lwc_opener {
    type Value = CompactOpener<OpeningMode>;
}

/// Starts an opener at `this_end`, from the window that `lwc_opener_save_window` last gave.
///
/// It copies the key. If it fails, the opener is left wiped.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_opener_init(
    opener: *mut lwc_opener,
    key: *const u8,
    key_len: usize,
    this_end: lwc_end,
    window: *const u8,
    window_len: usize,
) -> lwc_error {
    // SAFETY: the caller keeps the header's rules, and `check` passes each pointer before its use.
    unsafe {
        state::init(opener, || {
            let read = [Span::bytes(key, key_len), Span::bytes(window, window_len)];
            check(&[Span::of(opener)], &read)?;
            let (key, this_end) = (as_key(bytes(key, key_len))?, as_end(this_end)?);
            let window = ReplayWindow::from_bytes(bytes(window, window_len));
            Ok(CompactOpener::new(key, this_end, window.map_err(|_| LWC_ERROR_BAD_WINDOW)?))
        })
    }
}

/// `lwc_opener_init` for a key under which nothing has ever been opened.
///
/// With any other key, the opener accepts old packets again.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_opener_init_new_key(
    opener: *mut lwc_opener,
    key: *const u8,
    key_len: usize,
    this_end: lwc_end,
) -> lwc_error {
    let window = ReplayWindow::NEW_KEY.to_bytes();
    // SAFETY: the caller keeps the header's rules, and the window outlasts the call.
    unsafe { lwc_opener_init(opener, key, key_len, this_end, window.as_ptr(), window.len()) }
}

/// Opens a packet in place, and points `*message` at the part of it that is now the message.
///
/// Save the window durably before you act on the message.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_open(
    opener: *mut lwc_opener,
    packet: *mut u8,
    packet_len: usize,
    message: *mut *mut u8,
    message_len: *mut usize,
) -> lwc_error {
    report(|| {
        let buffer = Span::bytes(packet, packet_len);
        check(&[Span::of(opener), buffer, Span::of(message), Span::of(message_len)], &[])?;
        // SAFETY: the caller keeps the header's rules, and `check` has passed each pointer.
        unsafe {
            let opened =
                state::with(opener, |opener| Ok(opener.open(bytes_mut(packet, packet_len))?))?;
            (*message_len, *message) = (opened.len(), opened.as_mut_ptr());
        }
        Ok(())
    })
}

/// Writes the `LWC_WINDOW_BYTES` bytes that say which packets were opened. They are not secret.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_opener_save_window(
    opener: *mut lwc_opener,
    window: *mut u8,
    window_capacity: usize,
) -> lwc_error {
    report(|| {
        check(&[Span::of(opener), Span::bytes(window, window_capacity)], &[])?;
        // SAFETY: the caller keeps the header's rules, and `check` has passed each pointer.
        unsafe {
            let room = bytes_mut(window, window_capacity).first_chunk_mut::<LWC_WINDOW_BYTES>();
            let room = room.ok_or(LWC_ERROR_BUFFER_TOO_SMALL)?;
            *room = state::with(opener, |opener| Ok(opener.window().to_bytes()))?;
        }
        Ok(())
    })
}

/// Overwrites an opener and its keys with zeros. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_opener_wipe(opener: *mut lwc_opener) {
    // SAFETY: the caller keeps the header's rules.
    unsafe { state::wipe(opener) }
}
