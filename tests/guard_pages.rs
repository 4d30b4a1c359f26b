//! No kernel touches a byte outside its buffers: they end, and begin, at a page that faults.
#![cfg(unix)]
#![allow(unsafe_code)]

mod common;

use cipher::InOutBuf;
use common::{WIDEST_BATCH, on_each_backend};
use lwc::{Counting, Direction, one_for_each_kernel};
use std::os::unix::process::ExitStatusExt;
use std::{env, process::Command, ptr, slice};

/// A multiple of any page size.
const PAGE: usize = 64 * 1024;

/// A page between two that fault.
fn fenced_page() -> &'static mut [u8] {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: the mapping is new and is never unmapped, and the slice is its accessible part.
    unsafe {
        let mapping = libc::mmap(ptr::null_mut(), 3 * PAGE, libc::PROT_NONE, flags, -1, 0);
        assert_ne!(mapping, libc::MAP_FAILED);
        let page = mapping.byte_add(PAGE);
        assert_eq!(libc::mprotect(page, PAGE, libc::PROT_READ | libc::PROT_WRITE), 0);
        slice::from_raw_parts_mut(page.cast(), PAGE)
    }
}

/// Runs `process` on every tail length at both edges, apart and then in place.
fn at_the_edges(step: usize, process: impl Fn(InOutBuf<'_, '_, u8>)) {
    thread_local!(static PAGES: std::cell::RefCell<[&'static mut [u8]; 2]> = [fenced_page(), fenced_page()].into());
    PAGES.with_borrow_mut(|[input, output]| {
        for len in (0..=WIDEST_BATCH + 128).step_by(step) {
            for edge in [0..len, PAGE - len..PAGE] {
                let (input, output) = (&mut input[edge.clone()], &mut output[edge]);
                process(InOutBuf::new(input, output).unwrap());
                process(input.into());
                assert!(input == output, "{len} bytes differ in place and apart");
            }
        }
    });
}

#[test]
fn every_kernel_stays_inside_its_buffers() {
    on_each_backend(|_| {
        for entry in one_for_each_kernel() {
            let (cipher, size) =
                (entry.with_key(&vec![1; entry.key_size]).unwrap(), entry.block_size);
            at_the_edges(size, |data| cipher.ecb(Direction::Encrypt, data));
            at_the_edges(size, |data| cipher.ecb(Direction::Decrypt, data));
            at_the_edges(1, |data| cipher.ctr(Counting::Be, &[2; 16][..size], data));
        }
    });
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "an emulator cannot start this program again")]
fn a_planted_stray_read_is_caught() {
    if let Ok(side) = env::var("LWC_STRAY_READ") {
        return at_the_edges(1, |data| {
            let offset = if side == "before" { -1 } else { data.len() as isize };
            // SAFETY: none. This is the fault, in a process that exists to be killed by it.
            unsafe { data.get_in().as_ptr().wrapping_offset(offset).read_volatile() };
        });
    }
    for side in ["before", "after"] {
        let mut child = Command::new(env::current_exe().unwrap());
        let output = child.arg("planted").env("LWC_STRAY_READ", side).output().unwrap();
        assert!(matches!(output.status.signal(), Some(libc::SIGSEGV | libc::SIGBUS)), "{side}");
    }
}
