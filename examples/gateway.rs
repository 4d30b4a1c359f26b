//! A gateway opens a burst of packets from 100,000 sensors, which each have a key of their own.
//!
//! ```sh
//! cargo run --release --example gateway
//! ```
//!
//! A datagram is the sensor's number, and then a packet of its link.

use lwc_modes::link::{CompactOpener, End, EpochStore, Incoming, ReplayWindow, Sealer, open_burst};
use lwc_modes::{Ocb, cipher::Key, derive_key};
use lwc_speck::Speck128_128;
use std::{convert::Infallible, error::Error, time::Instant};

type Mode = Ocb<Speck128_128>;

const SENSORS: u32 = 100_000;

/// These sensors live for one run, as their keys do. A real one needs a store that survives a reset,
/// such as the one in `firmware/sensor`.
struct Simulated(u32);

impl EpochStore for Simulated {
    type Error = Infallible;

    fn load(&mut self) -> Result<u32, Infallible> {
        Ok(self.0)
    }

    fn save(&mut self, epochs_started: u32) -> Result<(), Infallible> {
        self.0 = epochs_started;
        Ok(())
    }
}

/// What a sensor does.
fn datagram(sensor: u32, key: &Key<Mode>) -> Result<Vec<u8>, Box<dyn Error>> {
    let reading = format!("humidity {}%, battery {} mV", sensor % 100, 3300 - sensor % 900);
    let packet =
        Sealer::<Mode, _>::new(key, End::Device, Simulated(0)).seal_to_vec(reading.as_bytes())?;
    Ok([&sensor.to_be_bytes()[..], &packet].concat())
}

/// The number needs no protection: a wrong one only picks a key under which the packet does not open.
fn parse(datagram: &mut [u8]) -> Option<(u32, Incoming<'_, Mode>)> {
    let (number, packet) = datagram.split_first_chunk_mut()?;
    let sensor = u32::from_be_bytes(*number);
    Some((sensor, Incoming::new(sensor as usize, packet)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut fleet_key = Key::<Mode>::default();
    getrandom::fill(&mut fleet_key)?;
    let key_of =
        |sensor: u32| derive_key::<Speck128_128>(&fleet_key, b"sensor", &sensor.to_be_bytes());

    let opener = |sensor| CompactOpener::new(&key_of(sensor), End::Gateway, ReplayWindow::NEW_KEY);
    let mut openers = Vec::from_iter((0..SENSORS).map(opener));
    let sent = (0..SENSORS).map(|sensor| datagram(sensor, &key_of(sensor)));
    let mut datagrams = sent.collect::<Result<Vec<_>, _>>()?;
    datagrams[7][14] ^= 1;
    datagrams[4242].truncate(10);
    datagrams.push(datagrams[99].clone());

    let start = Instant::now();
    let (senders, mut burst): (Vec<_>, Vec<_>) =
        datagrams.iter_mut().filter_map(|datagram| parse(datagram)).unzip();
    let opened = open_burst(&mut openers, &mut burst);
    println!("{} packets in {:.1?}", opened.len(), start.elapsed());

    // A real gateway now saves the `window()` of each sender's opener, and only then acts.
    for (sensor, outcome) in senders.into_iter().zip(opened) {
        match outcome {
            Ok(reading) if sensor % 25_000 == 8 => {
                println!("sensor {sensor:5}: {}", reading.escape_ascii());
            }
            Ok(_) => {}
            Err(cause) => println!("sensor {sensor:5} refused: {cause}"),
        }
    }
    Ok(())
}
