//! The panic handler, which no call reaches. The optimiser proves that, and removes it.

/// If the proof ever fails, firmware does not link, because nothing defines this symbol. A computer has
/// SIMD kernels for which the proof needs `opt-level = 3`, so there it links, and would abort.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        #[cfg_attr(not(target_os = "none"), link_name = "abort")]
        safe fn lwc_a_panic_is_reachable() -> !;
    }
    lwc_a_panic_is_reachable()
}
