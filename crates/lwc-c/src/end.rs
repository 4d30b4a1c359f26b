//! The two ends of a link, as numbers. Neither is zero, so a forgotten setting is an error.

use crate::error::{Result, lwc_error::LWC_ERROR_UNKNOWN_END};
use lwc_modes::link::End;

/// `LWC_DEVICE` or `LWC_GATEWAY`. Each end gives its own name to both its sealer and its opener.
pub type lwc_end = u32;

/// The sensor, or whichever of two equals you choose.
pub const LWC_DEVICE: lwc_end = 1;

/// The other end.
pub const LWC_GATEWAY: lwc_end = 2;

pub fn as_end(end: lwc_end) -> Result<End> {
    match end {
        LWC_DEVICE => Ok(End::Device),
        LWC_GATEWAY => Ok(End::Gateway),
        _ => Err(LWC_ERROR_UNKNOWN_END),
    }
}
