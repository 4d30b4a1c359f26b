//! A sensor that seals each reading with Speck64/128 in EAX mode. `../gateway` opens them.
//!
//! A packet is the nonce, the encrypted reading and the tag. Give each device a key of its own.

#![no_std]
#![no_main]

mod board;
mod key;

use cortex_m_rt::entry;
use lwc_modes::{Eax, aead::AeadInOut};
use lwc_speck::Speck64_128;
use panic_halt as _;

const SAMPLES: u32 = 3;

#[entry]
fn main() -> ! {
    let eax: Eax<&Speck64_128> = Eax::from_cipher(&key::CIPHER);
    let boot = board::count_this_boot();
    for sample in 0..SAMPLES {
        let nonce = (u64::from(boot) << 32 | u64::from(sample)).to_be_bytes();
        let mut reading = board::temperature(sample).to_le_bytes();
        // Sealing fails only once this boot has reached `Eax::DATA_LIMIT`.
        if let Ok(tag) = eax.encrypt_inout_detached(&nonce.into(), &[], (&mut reading[..]).into()) {
            board::send(&[&nonce, &reading, &tag]);
        }
    }
    board::power_off()
}
