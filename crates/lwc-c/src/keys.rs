//! Deriving keys, and wiping them.

use crate::arguments::{Span, as_key, bytes, bytes_mut, check};
use crate::error::{lwc_error, lwc_error::*, report};
use crate::suite::{Cipher, Key};
use core::ffi::{CStr, c_char, c_void};
use lwc_simd::internal::{LARGE_FRAME, wipe, wiping_stack};

/// Makes a key for one purpose from `key`, which is used for nothing but deriving.
///
/// The string `label` names the purpose, and `context` says which one of its kind this is.
/// Both keys have `lwc_key_bytes()` bytes.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_derive_key(
    key: *const u8,
    key_len: usize,
    label: *const c_char,
    context: *const u8,
    context_len: usize,
    derived: *mut u8,
    derived_len: usize,
) -> lwc_error {
    report(|| {
        check(&[], &[Span::of(label)])?;
        // SAFETY: the label is a C string, and is not null.
        let label = unsafe { CStr::from_ptr(label) }.to_bytes();
        let label_span = Span::bytes(label.as_ptr(), label.len() + 1);
        check(
            &[Span::bytes(derived, derived_len)],
            &[Span::bytes(key, key_len), label_span, Span::bytes(context, context_len)],
        )?;
        // SAFETY: the caller keeps the header's rules, and `check` has passed each pointer.
        let (key, context, derived) = unsafe {
            (bytes(key, key_len), bytes(context, context_len), bytes_mut(derived, derived_len))
        };
        let key = as_key(key)?;
        let derived: &mut Key = derived.try_into().map_err(|_| LWC_ERROR_KEY_LENGTH)?;
        wiping_stack::<LARGE_FRAME, ()>(|| {
            let made = &mut lwc_modes::derive_key::<Cipher>(key, label, context);
            *derived = *made;
            wipe(made);
        });
        Ok(())
    })
}

/// Overwrites a secret with zeros, even if nothing reads it again. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lwc_wipe(secret: *mut c_void, len: usize) {
    if !secret.is_null() {
        // SAFETY: the caller keeps the header's rules, and the pointer is not null.
        wipe(unsafe { bytes_mut(secret.cast(), len) });
    }
}
