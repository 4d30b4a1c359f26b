//! Shared libraries with the SUPERCOP stream interface, which sets the key up on every call.
#![allow(unsafe_code)]

use crate::Outcome;
use crate::timer::{Buffer, KEY, Mode, Work, keyed, on_the_fly, race, with_key_setup};
use libloading::Library;
use lwc::{Counting, Entry};
use lwc_simd::{Backend, Endian};
use std::path::PathBuf;

type Xor = unsafe extern "C" fn(*mut u8, *const u8, u64, *const u8, *const u8) -> i32;

const LEVELS: [(&str, Backend); 4] = [
    ("avx512", Backend::Avx512),
    ("avx2", Backend::Avx2),
    ("sse4", Backend::Ssse3),
    ("ref", Backend::Portable),
];

/// One variant at one level.
pub struct Supercop {
    pub entry: &'static Entry,
    pub level: Backend,
    xor: Xor,
}

impl Supercop {
    /// Every function in the libraries that this processor can run, best level first.
    pub fn load(paths: &[PathBuf]) -> Outcome<Vec<Self>> {
        let mut peers = vec![];
        for path in paths {
            // SAFETY: the user vouches for the library. It is leaked, so its functions stay valid.
            let library = Box::leak(Box::new(unsafe { Library::new(path)? }));
            let before = peers.len();
            for entry in lwc::catalog().iter().filter(|entry| entry.order == Endian::Little) {
                let variant = entry.name.to_lowercase().replace('_', "");
                for (suffix, level) in LEVELS {
                    let symbol = format!("crypto_stream_{variant}ctr_{suffix}_xor");
                    // SAFETY: SUPERCOP fixes the type of a function with this name.
                    let found = unsafe { library.get::<Xor>(&symbol) };
                    peers.extend(found.map(|xor| Self { entry, level, xor: *xor }));
                }
            }
            if peers.len() == before {
                return Err(format!(
                    "{} has no crypto_stream_<variant>ctr_<level>_xor",
                    path.display()
                )
                .into());
            }
        }
        for peer in peers.extract_if(.., |peer| !peer.level.is_available()) {
            println!("skipped: {} for {}, which this processor lacks", peer.entry, peer.level);
        }
        peers.sort_by_key(|peer| (peer.entry.name, std::cmp::Reverse(peer.level as u8)));
        Ok(peers)
    }

    pub fn work(&self) -> Work<'_> {
        Box::new(|data| {
            let (pointer, len) = (data.as_mut_ptr(), data.len() as u64);
            // SAFETY: the interface works in place, and `KEY` is as long as any key or nonce.
            unsafe { (self.xor)(pointer, pointer, len, KEY.as_ptr(), KEY.as_ptr()) };
        })
    }

    /// Prints how much faster we are on the active back end: on a long message, and at the worst of
    /// the short lengths, with our key ready, with its set-up included, and with it on the fly.
    fn compare(&self, buffer: &mut Buffer) {
        let (entry, cipher) = (self.entry, keyed(self.entry));
        let ready = Mode::Ctr(Counting::HalfLe).work(entry, &*cipher);
        let mut works = [self.work(), ready, with_key_setup(entry), on_the_fly(entry)];
        let outputs = works.each_mut().map(|work| {
            let mut data = vec![0; 1000];
            work(&mut data);
            data
        });
        assert!(outputs.iter().all(|ours| *ours == outputs[0]), "{entry} and the library disagree");

        let long = race(buffer.first(16 << 10), 20_000, &mut works);
        let short: Vec<_> = (16..=1536)
            .step_by(16)
            .map(|len| (len, race(buffer.first(len), 400, &mut works)))
            .collect();
        let [ready, with_key, fly] = [(1, 16), (2, 64), (3, 64)].map(|(ours, shortest)| {
            let ratios = short
                .iter()
                .filter(|row| row.0 >= shortest)
                .map(|(len, ns)| (ns[0] / ns[ours], len));
            let (ratio, len) =
                ratios.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are lengths");
            format!("{ratio:5.2}x at {len:>4} B")
        });
        let (speed, ratio) = (16384.0 / long[1], long[0] / long[1]);
        println!(
            "  {:<13} {:<8} {:<8} {speed:5.2} GB/s {ratio:5.2}x   {ready}   {with_key}   {fly}",
            entry.name,
            Backend::active(),
            self.level
        );
    }
}

pub fn report(peers: &[Supercop], entries: &[&Entry]) -> Outcome {
    println!("\n== Beside SUPERCOP libraries: how much faster we are");
    if peers.is_empty() {
        println!("skipped: name some with --supercop");
        return Ok(());
    }
    println!(
        "  {:<13} {:<8} {:<8} {:<19} {:<18} {:<18} worst on the fly",
        "", "ours", "theirs", "16 KiB", "worst, key ready", "worst with set-up"
    );
    let mut buffer = Buffer::new(16 << 10);
    for levels in peers.chunk_by(|a, b| a.entry.name == b.entry.name) {
        if entries.iter().all(|entry| entry.name != levels[0].entry.name) {
            continue;
        }
        if levels[0].level != Backend::best() {
            Backend::best().select()?;
            levels[0].compare(&mut buffer);
        }
        for peer in levels {
            peer.level.select()?;
            peer.compare(&mut buffer);
        }
    }
    Ok(())
}
