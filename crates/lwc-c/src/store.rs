//! An epoch store made of C callbacks.

use crate::error::{Result, lwc_error::*};
use core::ffi::{c_int, c_void};
use lwc_modes::link::EpochStore;

/// Durable memory for one number: how many epochs a sealer has started under its key.
///
/// If the number ever goes back, nonces repeat, and packets can be read and forged.
/// Both callbacks are required, and return zero for success.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct lwc_epoch_store {
    /// Gives the number that was last saved, or zero for a new key. If the memory is damaged, it fails.
    pub load: Option<unsafe extern "C" fn(context: *mut c_void, epochs_started: *mut u32) -> c_int>,
    /// Saves a greater number, and returns only once that would survive a loss of power.
    pub save: Option<unsafe extern "C" fn(context: *mut c_void, epochs_started: u32) -> c_int>,
    /// Passed to both. It may be null.
    pub context: *mut c_void,
}

/// A store that has both its callbacks.
pub struct Callbacks {
    load: unsafe extern "C" fn(*mut c_void, *mut u32) -> c_int,
    save: unsafe extern "C" fn(*mut c_void, u32) -> c_int,
    context: *mut c_void,
}

impl Callbacks {
    /// # Safety
    ///
    /// The callbacks can be called with the context for as long as this value is used.
    pub unsafe fn new(lwc_epoch_store { load, save, context }: lwc_epoch_store) -> Result<Self> {
        Ok(Self { load: load.ok_or(LWC_ERROR_NULL)?, save: save.ok_or(LWC_ERROR_NULL)?, context })
    }
}

impl EpochStore for Callbacks {
    type Error = ();

    fn load(&mut self) -> core::result::Result<u32, ()> {
        // If the callback forgets to write it, the key counts as spent, and no nonce repeats.
        let mut epochs_started = u32::MAX;
        // SAFETY: whoever called `new` vouched for the callback.
        let status = unsafe { (self.load)(self.context, &mut epochs_started) };
        if status == 0 { Ok(epochs_started) } else { Err(()) }
    }

    fn save(&mut self, epochs_started: u32) -> core::result::Result<(), ()> {
        // SAFETY: whoever called `new` vouched for the callback.
        let status = unsafe { (self.save)(self.context, epochs_started) };
        if status == 0 { Ok(()) } else { Err(()) }
    }
}
