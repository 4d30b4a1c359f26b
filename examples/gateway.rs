//! A gateway opens a packet from each of 100,000 sensors, which all have their own TWINE key.
//!
//! ```sh
//! cargo run --release --example gateway
//! ```
//!
//! A datagram is the sensor's number, its counter, the encrypted reading, and a tag.

use lwc_modes::aead::{self, Key, KeyInit, Payload, consts::U4};
use lwc_modes::{Eax, Packet};
use lwc_twine::Twine128;
use std::time::Instant;

type Link = Eax<Twine128, U4>;

const SENSORS: u32 = 100_000;

/// What a sensor does. The counter is the nonce, and the number is authenticated.
fn datagram(sensor: u32, key: &Key<Link>, counter: u32) -> aead::Result<Vec<u8>> {
    let (number, counter) = (sensor.to_be_bytes(), counter.to_be_bytes());
    let reading = format!("humidity {}%, battery {} mV", sensor % 100, 3300 - sensor % 900);
    let payload = Payload { msg: reading.as_bytes(), aad: &number };
    Ok([&number[..], &counter, &Link::new(key).encrypt(&counter.into(), payload)?].concat())
}

/// Finds the sender and its key, unless the datagram has no header or comes from a stranger.
fn parse<'a>(keys: &'a [Key<Link>], datagram: &'a mut [u8]) -> Option<(u32, Packet<'a, Link>)> {
    let (number, rest) = datagram.split_first_chunk_mut::<4>()?;
    let (counter, sealed) = rest.split_first_chunk_mut::<4>()?;
    let sensor = u32::from_be_bytes(*number);
    Some((sensor, Packet::new(keys.get(sensor as usize)?, (*counter).into(), number, sealed)))
}

fn main() -> aead::Result<()> {
    // Real keys come from a random generator.
    let keys: Vec<Key<Link>> = (0..SENSORS).map(|i| u128::from(i).to_be_bytes().into()).collect();
    let sent = (0..SENSORS).zip(&keys).map(|(sensor, key)| datagram(sensor, key, 1));
    let mut datagrams = sent.collect::<aead::Result<Vec<_>>>()?;
    datagrams[7][12] ^= 1;
    datagrams[4242].truncate(10);

    let start = Instant::now();
    let (senders, mut batch): (Vec<_>, Vec<_>) =
        datagrams.iter_mut().filter_map(|datagram| parse(&keys, datagram)).unzip();
    let opened = Link::open_batch(&mut batch);
    println!("{} packets in {:.1?}", opened.len(), start.elapsed());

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
