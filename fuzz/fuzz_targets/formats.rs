//! Links and images do what their models do with any bytes, and IDs come back as they were.
#![no_main]

#[path = "formats/ids.rs"]
mod ids;
#[path = "formats/images.rs"]
mod images;
#[path = "formats/links.rs"]
mod links;

use arbitrary::Arbitrary;
use lwc_fuzz::{Setup, reference::link::Mode};
use lwc_modes::{Eax, Ocb};

/// One cipher serves for all but the narrow link, since each type takes time to compile.
type Wide = lwc_speck::Speck128_128;

#[derive(Arbitrary, Debug)]
enum Case {
    OcbLink(links::Traffic),
    EaxLink(links::Traffic),
    Image(images::Image),
    Ids(ids::Range),
}

libfuzzer_sys::fuzz_target!(|input: (Setup, Case)| {
    let (setup, case) = input;
    setup.select_backend();
    let key = setup.key.first_chunk().unwrap();
    match case {
        Case::OcbLink(traffic) => traffic.check::<Ocb<Wide>>(key, Mode::Ocb, 16),
        Case::EaxLink(traffic) => traffic.check::<Eax<lwc_speck::Speck64_128>>(key, Mode::Eax, 8),
        Case::Image(image) => image.check(key),
        Case::Ids(range) => range.check(key),
    }
});
