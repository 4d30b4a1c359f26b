//! Sealed packets between a device and a gateway, with no nonces to get wrong.
//!
//! The two ends share a key. Each has a [`Sealer`] for what it sends, and an [`Opener`] for what it
//! receives. Packets may be lost or reordered on the way, and either end may lose power at any time.
//!
//! ```
//! use lwc_modes::Ocb;
//! use lwc_modes::link::{End, EpochStore, OpenError, Opener, ReplayWindow, Sealer};
//!
//! type Mode = Ocb<lwc_speck::Speck128_128>;
//! # struct Eeprom(u32);
//! # impl EpochStore for Eeprom {
//! #     type Error = core::convert::Infallible;
//! #     fn load(&mut self) -> Result<u32, Self::Error> { Ok(self.0) }
//! #     fn save(&mut self, used: u32) -> Result<(), Self::Error> { Ok(self.0 = used) }
//! # }
//! # let (key, eeprom) = ([0x42; 16].into(), Eeprom(0));
//! let mut sensor = Sealer::<Mode, _>::new(&key, End::Device, eeprom);
//! let mut buffer = [0; 64];
//! let packet = sensor.seal(b"21.5 C", &mut buffer)?;
//!
//! let mut gateway = Opener::<Mode>::new(&key, End::Gateway, ReplayWindow::NEW_KEY);
//! assert_eq!(gateway.open(&mut packet.to_vec())?, b"21.5 C");
//! assert_eq!(gateway.open(&mut packet.to_vec()), Err(OpenError::Replay));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each end must keep one thing across restarts. A sealer keeps a number, through the [`EpochStore`]
//! that it is given. An opener's [`ReplayWindow`] is yours to save, before you act on a message.
//!
//! A gateway with many devices holds a [`CompactOpener`] and a [`CompactSealer`] for each, and takes
//! their packets in bursts, through [`open_burst`] and [`seal_burst`].
//!
//! The repository's `docs/link-format.md` specifies the packets and the limits.

mod burst;
mod epoch_key;
mod error;
#[cfg(feature = "std")]
mod file_store;
mod header;
mod mode;
mod opener;
mod sealer;
mod window;

pub use burst::{BurstMode, Incoming, Outgoing, open_burst, seal_burst};
pub use epoch_key::{Compact, Expanded, KeyForm};
pub use error::{OpenError, SealError};
#[cfg(feature = "std")]
pub use file_store::FileStore;
pub use header::End;
pub use mode::LinkMode;
pub use opener::{CompactOpener, Opener};
pub use sealer::{CompactSealer, EpochStore, Sealer};
pub use window::{ReplayWindow, UnreadableWindow};
