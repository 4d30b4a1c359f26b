//! Makes the calls that must not panic, on inputs that the compiler cannot see. It is linked and
//! read, never run.
//!
//! Without the feature `decrypt`, it makes only the calls that need no cipher's decryption.

#![no_std]
#![no_main]

mod ciphers;
mod image;
mod link;
mod modes;
mod no_panic;

fn unknown<T: Default>() -> T {
    core::hint::black_box(T::default())
}

#[cfg_attr(target_arch = "avr", unsafe(export_name = "main"))]
#[cfg_attr(not(target_arch = "avr"), unsafe(no_mangle))]
extern "C" fn _start() {
    if cfg!(feature = "planted-panic") {
        core::hint::black_box(unknown::<[u8; 8]>()[unknown::<usize>()]);
        return;
    }
    ciphers::calls();
    modes::calls();
    link::calls();
    image::calls();
}
