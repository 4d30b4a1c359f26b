//! Sealed images, a chunk at a time and whole.

use crate::unknown;
use core::hint::black_box;
use lwc_modes::image::{Header, ImageError, Opener, Sealer, check_then_open};
use lwc_speck::Speck128_128;

fn seal() {
    let Ok(mut sealer) = Sealer::<Speck128_128>::new(&unknown(), unknown(), unknown()) else {
        return;
    };
    black_box(&sealer.header().to_bytes());
    black_box(&black_box(&mut sealer).seal_chunk(unknown(), unknown()));
}

fn open(header: &Header) {
    let Ok(mut opener) = Opener::<Speck128_128>::new(&unknown(), header) else { return };
    black_box(&black_box(&mut opener).open_chunk(unknown()));
    black_box(&opener.finish());
}

fn open_whole() {
    let take = |chunk: &[u8]| {
        black_box(chunk);
        black_box(Ok::<(), ImageError>(()))
    };
    black_box(&check_then_open::<Speck128_128, _>(&unknown(), unknown(), unknown(), take));
}

pub fn calls() {
    seal();
    let Ok(header) = Header::read(unknown()) else { return };
    let header = black_box(&header);
    if cfg!(feature = "decrypt") {
        open(header);
        open_whole();
    }
}
