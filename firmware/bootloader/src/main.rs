//! A bootloader that checks the whole of a sealed update, and only then installs it.
//!
//! **A shared key is not a signature.** Whoever reads the key out of a device can seal updates for
//! every device that has it.

#![no_std]
#![no_main]

mod board;

use cortex_m_rt::entry;
use lwc_modes::image::{self, ImageError};
use lwc_speck::Speck128_128;
use panic_halt as _;

/// **The key in this file is public.** Give each device 16 random bytes of its own.
const KEY: [u8; 16] = *include_bytes!("../image.key");

/// The largest chunk that an update may have.
const CHUNK_BYTES: usize = 1024;

/// Why the update was not installed. It is plain text, since `Display` would link formatting code.
struct Failure(&'static str);

impl From<ImageError> for Failure {
    fn from(cause: ImageError) -> Self {
        Self(match cause {
            ImageError::WrongTag { .. } => "refused: changed, cut, extended, or under another key",
            ImageError::Truncated => "refused: cut short",
            ImageError::BufferTooSmall { .. } => "refused: its chunks are too large",
            _ => "refused: not an image of this format and cipher",
        })
    }
}

fn install_update() -> Result<(), Failure> {
    let update = board::update().ok_or(Failure("refused: longer than its slot"))?;
    let mut application = board::ApplicationFlash::default();
    let mut buffer = [0; CHUNK_BYTES + image::TAG_BYTES];
    image::check_then_open::<Speck128_128, _>(&KEY.into(), update, &mut buffer, |chunk| {
        application.append(chunk).map_err(|()| Failure("cannot write the application"))
    })
}

#[entry]
fn main() -> ! {
    match install_update() {
        Ok(()) => board::start_application(),
        Err(Failure(cause)) => board::fail(cause),
    }
}
