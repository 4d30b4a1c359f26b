//! The two ways of watching the workload.

use crate::workload::{self, SECRET_BYTES};
use lwc_simd::Backend;
use std::arch::asm;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const RUNNING_ON_VALGRIND: usize = 0x1001;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;

fn client_request(request: usize, bytes: &mut [u8]) -> usize {
    let arguments = [request, bytes.as_mut_ptr().expose_provenance(), bytes.len(), 0, 0, 0];
    let mut result = 0;
    // SAFETY: the rotations add up to two whole turns, so a processor sees no change but the flags.
    unsafe {
        asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &arguments, inout("rdx") result, out("rdi") _,
        );
    }
    result
}

pub fn valgrind(fault: Option<&str>) {
    assert_ne!(client_request(RUNNING_ON_VALGRIND, &mut []), 0, "run this under Valgrind");
    for backend in [Backend::Portable, Backend::Ssse3, Backend::Avx2] {
        if let Err(cause) = backend.select() {
            println!("skipped: {cause}");
            continue;
        }
        let mut secrets: Vec<u8> = (0..SECRET_BYTES).map(|i| i as u8).collect();
        client_request(MAKE_MEM_UNDEFINED, &mut secrets);
        workload::run(&mut secrets, fault);
        println!("{backend}: ran with the keys and data marked secret");
    }
}

static STEPS: AtomicU64 = AtomicU64::new(0);
static DIGEST: AtomicU64 = AtomicU64::new(0);

extern "C" fn on_step(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: with `SA_SIGINFO`, the third argument is the interrupted context.
    let address =
        unsafe { (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs[libc::REG_RIP as usize] };
    STEPS.fetch_add(1, Relaxed);
    DIGEST.store(
        (DIGEST.load(Relaxed).rotate_left(5) ^ address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        Relaxed,
    );
}

/// The count and a digest of the addresses of the instructions that `work` executes.
#[inline(never)]
fn single_step(work: &mut dyn FnMut()) -> (u64, u64) {
    // SAFETY: the handler touches only atomics, and the assembly only the trap flag.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_step as *const () as usize, libc::SA_SIGINFO);
        assert_eq!(libc::sigaction(libc::SIGTRAP, &action, std::ptr::null_mut()), 0);
        asm!("pushfq", "bts qword ptr [rsp], 8", "popfq");
        work();
        asm!("pushfq", "btr qword ptr [rsp], 8", "popfq");
    }
    (STEPS.swap(0, Relaxed), DIGEST.swap(0, Relaxed))
}

pub fn trace(fault: Option<&str>) {
    let backend = Backend::active();
    if backend != Backend::Avx512 {
        println!("skipped: this processor has no AVX-512, so the trace is of {backend}");
    }
    // An untraced run settles the allocator and the lazy detection.
    let mut secrets: Vec<u8> = (0..SECRET_BYTES).map(|i| i as u8).collect();
    workload::ids_that_never_walk(&secrets);
    workload::run(&mut secrets, fault);

    // Nearly all zeros, and then bytes of every kind. The keys that XTS compares differ in both.
    let patterns: [fn(usize) -> u8; 2] =
        [|i| u8::from(i == 32), |i| (i * i * 31 + i / 3 + 0xff) as u8];
    let traces = patterns.map(|byte| {
        secrets.iter_mut().enumerate().for_each(|(i, secret)| *secret = byte(i));
        single_step(&mut || {
            workload::ids_that_never_walk(&secrets);
            workload::run(&mut secrets, fault);
        })
    });
    assert!(traces[0].0 > 1000, "nothing was traced");
    assert_eq!(traces[0], traces[1], "the trace depends on a secret");
    println!("{backend}: the same {} instructions under different keys and data", traces[0].0);
}
