//! The one cipher and mode of this build, which `build.rs` chooses.

use core::ffi::{CStr, c_char};
use lwc_modes::cipher::{Array, KeySizeUser};
use lwc_modes::{BatchEncrypt, aead::consts, link::LinkMode};
use lwc_simd::Endian;

include!(concat!(env!("OUT_DIR"), "/suite.rs"));

/// Firmware makes round keys as it needs them, which saves stack. A computer expands them for SIMD.
#[cfg(target_os = "none")]
type Encrypter = lwc_simd::OnTheFly<Cipher>;
#[cfg(not(target_os = "none"))]
type Encrypter = Cipher;

pub type SealingMode = Mode<Encrypter>;

pub type Key = Array<u8, <Cipher as KeySizeUser>::KeySize>;

/// No cipher has a longer key.
pub const LWC_MAX_KEY_BYTES: usize = 32;

/// In no build is a packet longer than its message by more than this.
pub const LWC_MAX_OVERHEAD: usize = 24;

const _: () =
    assert!(size_of::<Key>() <= LWC_MAX_KEY_BYTES && SealingMode::OVERHEAD <= LWC_MAX_OVERHEAD);

/// The cipher, byte order, mode and tag bytes of this build, such as "Speck128_128 le ocb 16".
#[unsafe(no_mangle)]
pub extern "C" fn lwc_suite() -> *const c_char {
    match Cipher::ORDER {
        Endian::Little => NAME_IF_LITTLE.as_ptr(),
        Endian::Big => NAME_IF_BIG.as_ptr(),
    }
}

/// The length of a key in this build.
#[unsafe(no_mangle)]
pub extern "C" fn lwc_key_bytes() -> usize {
    size_of::<Key>()
}

/// The bytes by which a packet is longer than its message in this build.
#[unsafe(no_mangle)]
pub extern "C" fn lwc_overhead() -> usize {
    SealingMode::OVERHEAD
}
