//! The public types, and their RustCrypto traits.

pub mod block_cipher;
pub mod compiled;
mod direction;
pub mod erased;
pub mod for_modes;
pub mod hazmat;
pub mod in_flash;
pub mod lane_keys;
pub mod on_the_fly;
pub mod variant;
