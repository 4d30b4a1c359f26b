//! Links and images.

use crate::modes::{seal, seal_and_open};
use crate::race::{Buffer, Work, race};
use crate::{MICROS, head, row};
use cipher::Array;
use lwc_modes::link::{
    BurstMode, Compact, End, EpochStore, Expanded, Incoming, KeyForm, Opener, Outgoing,
    ReplayWindow, Sealer, open_burst, seal_burst,
};
use lwc_modes::{Eax, Ocb, image};
use lwc_speck::{Speck64_128, Speck128_128};
use std::{convert::Infallible, hint::black_box, io, time::Instant};

/// It keeps nothing, so that no disk is timed.
struct NoStore;

impl EpochStore for NoStore {
    type Error = Infallible;

    fn load(&mut self) -> Result<u32, Infallible> {
        Ok(0)
    }

    fn save(&mut self, _: u32) -> Result<(), Infallible> {
        Ok(())
    }
}

type Ends<A, K> = (Vec<Sealer<A, NoStore, K>>, Vec<Opener<A, K>>);

/// Both ends of the links of so many devices.
fn ends<A: BurstMode, K: KeyForm>(devices: usize) -> Ends<A, K> {
    let link = |device: usize| {
        let key = &Array::from_fn(|i| (device >> (i % 3 * 8)) as u8);
        (
            Sealer::new(key, End::Device, NoStore),
            Opener::new(key, End::Gateway, ReplayWindow::NEW_KEY),
        )
    };
    (0..devices).map(link).unzip()
}

fn link<A: BurstMode + 'static>(opens: bool) -> Work<'static> {
    let ((mut sealers, mut openers), mut buffer) = (ends::<A, Expanded>(1), [0; 2000]);
    Box::new(move |data| {
        let packet = black_box(sealers[0].seal(data, &mut buffer)).expect("it fits");
        if opens {
            black_box(openers[0].open(packet)).expect("it is genuine");
        }
    })
}

pub fn one_packet() {
    type A = Ocb<Speck128_128>;
    println!("Nanoseconds for a message of so many bytes, with `Ocb<Speck128_128>`.\n");
    let works = &mut [seal::<A>(), link::<A>(false), seal_and_open::<A>(), link::<A>(true)];
    let lens = [16, 64, 1488];
    let times = lens.map(|len| race(Buffer::new(len).first(len), MICROS, works));
    head(&lens);
    for (i, name) in
        ["the mode, sealing", "a link", "the mode, and opening", "a link"].iter().enumerate()
    {
        row(name, times.iter().map(|times| times[i]), 0);
    }
}

const DEVICES: usize = 10_000;
const BURST: usize = 256;

type Packets = [[u8; 128]; BURST];

/// The least nanoseconds a packet that `seal` and then `open` take, on packets of scattered devices.
fn best_times(
    mut seal: impl FnMut(&[usize], &mut Packets),
    mut open: impl FnMut(&[usize], &mut Packets),
) -> [f64; 2] {
    let (mut best, packets) = ([f64::MAX; 2], &mut [[0; 128]; BURST]);
    for run in 0..400 {
        let devices = Vec::from_iter((0..BURST).map(|i| (run * BURST + i) * 7919 % DEVICES));
        let start = Instant::now();
        seal(&devices, packets);
        let sealed = Instant::now();
        open(&devices, packets);
        for (best, time) in best.iter_mut().zip([sealed - start, sealed.elapsed()]) {
            *best = best.min(time.as_nanos() as f64 / BURST as f64);
        }
    }
    best
}

fn one_at_a_time<A: BurstMode, K: KeyForm>(message: &[u8]) -> [f64; 2] {
    let ((mut sealers, mut openers), len) = (ends::<A, K>(DEVICES), message.len() + A::OVERHEAD);
    best_times(
        |devices, packets| {
            for (&device, packet) in devices.iter().zip(packets) {
                sealers[device].seal(message, packet).expect("it fits");
            }
        },
        |devices, packets| {
            for (&device, packet) in devices.iter().zip(packets) {
                openers[device].open(&mut packet[..len]).expect("it is genuine");
            }
        },
    )
}

fn in_bursts<A: BurstMode>(message: &[u8]) -> [f64; 2] {
    let ((mut sealers, mut openers), len) =
        (ends::<A, Compact>(DEVICES), message.len() + A::OVERHEAD);
    best_times(
        |devices, packets| {
            let pairs = devices.iter().zip(packets);
            let mut burst =
                Vec::from_iter(pairs.map(|(&to, packet)| Outgoing::new(to, message, packet)));
            assert!(seal_burst(&mut sealers, &mut burst).all(|sealed| sealed.is_ok()));
        },
        |devices, packets| {
            let pairs = devices.iter().zip(packets);
            let mut burst = Vec::from_iter(
                pairs.map(|(&from, packet)| Incoming::new(from, &mut packet[..len])),
            );
            assert!(open_burst(&mut openers, &mut burst).all(|opened| opened.is_ok()));
        },
    )
}

fn burst_rows<A: BurstMode>(name: &str) {
    for len in [16, 21, 64] {
        let message = &[7; 64][..len];
        let ways = [one_at_a_time::<A, Compact>, one_at_a_time::<A, Expanded>, in_bursts::<A>];
        let times = ways.map(|time| time(message));
        row(
            &format!("{name}, {len} B"),
            [0, 1].into_iter().flat_map(|i| times.map(|time| time[i])),
            0,
        );
    }
}

pub fn bursts() {
    println!("Nanoseconds a packet, for {BURST} of {DEVICES} devices.\n");
    head(&["seal: compact", "expanded", "burst", "open: compact", "expanded", "burst"]);
    burst_rows::<Ocb<Speck128_128>>("`Ocb<Speck128_128>`");
    burst_rows::<Ocb<lwc_simon::Simon128_128>>("`Ocb<Simon128_128>`");
    burst_rows::<Eax<Speck64_128>>("`Eax<Speck64_128>`");
    burst_rows::<Eax<lwc_twine::Twine128>>("`Eax<Twine128>`");
}

pub fn images() {
    println!("GB/s on 16 MiB in memory, with chunks of so many bytes.\n");
    let (key, plain) = (&[1; 16].into(), &mut vec![7; 16 << 20]);
    let sizes = [1024, 16384, image::DEFAULT_CHUNK_BYTES];
    let times = sizes.map(|size| {
        let mut sealed = Vec::new();
        image::seal::<Speck128_128>(key, size, &plain[..], &mut sealed)
            .expect("memory cannot fail");
        let works: &mut [Work<'_>] = &mut [
            Box::new(|data| {
                image::seal::<Speck128_128>(key, size, &*data, io::sink()).expect("likewise")
            }),
            Box::new(|_| {
                image::open::<Speck128_128>(key, &sealed[..], io::sink()).expect("it is genuine")
            }),
        ];
        race(plain, MICROS, works)
    });
    head(&sizes);
    for (i, name) in ["`image::seal`", "`image::open`"].iter().enumerate() {
        row(name, times.iter().map(|times| plain.len() as f64 / times[i]), 1);
    }
}
