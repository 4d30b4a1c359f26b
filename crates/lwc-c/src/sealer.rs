//! The sending half of a link.

use crate::arguments::{Span, as_key, bytes, bytes_mut, check};
use crate::end::{as_end, lwc_end};
use crate::error::{lwc_error, report};
use crate::state::{self, State};
use crate::store::{Callbacks, lwc_epoch_store};
use crate::suite::SealingMode;
use lwc_modes::link::CompactSealer;

/// Seals what one end of a link sends. Its fields are private, and have room for any cipher.
#[repr(C)]
pub struct lwc_sealer {
    private_words: [u64; 12],
    private_pointers: [usize; 4],
}

impl State for lwc_sealer {
    type Value = CompactSealer<SealingMode, Callbacks>;
}

/// Starts a sealer for `this_end`. The key belongs to this one link, and is used for nothing else.
///
/// It copies the key and `*store`, but the store's context must last as long as the sealer.
/// If it fails, the sealer is left wiped.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_sealer_init(
    sealer: *mut lwc_sealer,
    key: *const u8,
    key_len: usize,
    this_end: lwc_end,
    store: *const lwc_epoch_store,
) -> lwc_error {
    // SAFETY: the caller keeps the header's rules, and `check` passes each pointer before its use.
    unsafe {
        state::init(sealer, || {
            check(&[Span::of(sealer)], &[Span::bytes(key, key_len), Span::of(store)])?;
            let (key, store) = (as_key(bytes(key, key_len))?, Callbacks::new(*store)?);
            Ok(CompactSealer::new(key, as_end(this_end)?, store))
        })
    }
}

/// Writes the packet for a message, and sets `*packet_len` to `message_len + lwc_overhead()`.
///
/// It calls the store before its first packet, and whenever an epoch is full.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_seal(
    sealer: *mut lwc_sealer,
    message: *const u8,
    message_len: usize,
    packet: *mut u8,
    packet_capacity: usize,
    packet_len: *mut usize,
) -> lwc_error {
    report(|| {
        check(
            &[Span::of(sealer), Span::bytes(packet, packet_capacity), Span::of(packet_len)],
            &[Span::bytes(message, message_len)],
        )?;
        // SAFETY: the caller keeps the header's rules, and `check` has passed each pointer.
        unsafe {
            let (message, buffer) =
                (bytes(message, message_len), bytes_mut(packet, packet_capacity));
            *packet_len = state::with(sealer, |sealer| Ok(sealer.seal(message, buffer)?.len()))?;
        }
        Ok(())
    })
}

/// Overwrites a sealer and its keys with zeros. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_sealer_wipe(sealer: *mut lwc_sealer) {
    // SAFETY: the caller keeps the header's rules.
    unsafe { state::wipe(sealer) }
}
