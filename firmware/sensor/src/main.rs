//! A sensor that sends its readings over a sealed link. The gateway opens them.

#![no_std]
#![no_main]

mod board;
mod key;

use cortex_m_rt::entry;
use lwc_modes::Ocb;
use lwc_modes::link::{End, LinkMode, SealError, Sealer};
use lwc_speck::Speck128_128;
use panic_halt as _;
use sensor::flash_store::FlashStore;

type Mode = Ocb<Speck128_128>;

const SAMPLES: u32 = 3;

#[entry]
fn main() -> ! {
    let store = FlashStore::new(board::flash(), board::EPOCH_PAGES);
    let mut sealer = Sealer::<Mode, _>::new(&key::KEY.into(), End::Device, store);
    let mut buffer = [0; size_of::<i16>() + Mode::OVERHEAD];
    for sample in 0..SAMPLES {
        let reading = board::temperature(sample).to_le_bytes();
        match sealer.seal(&reading, &mut buffer) {
            Ok(packet) => board::send(packet),
            Err(SealError::Store(_)) => board::fail("the flash failed, or its epochs are damaged"),
            Err(SealError::EpochsSpent) => board::fail("the key has no epochs left"),
            Err(_) => board::fail("the reading does not fit in a packet"),
        }
    }
    board::power_off()
}
