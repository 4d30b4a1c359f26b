//! Both halves of a link, over each mode.

use crate::unknown;
use core::hint::black_box;
use lwc_modes::link::{End, EpochStore, LinkMode, Opener, ReplayWindow, Sealer};
use lwc_modes::{Eax, Ocb, aead::AeadInOut};
use lwc_simeck::Simeck64_128;
use lwc_speck::Speck128_128;

struct UnknownStore;

impl EpochStore for UnknownStore {
    type Error = ();

    fn load(&mut self) -> Result<u32, ()> {
        black_box(Ok(0))
    }

    fn save(&mut self, epochs_started: u32) -> Result<(), ()> {
        black_box(epochs_started);
        black_box(Ok(()))
    }
}

fn seal<A: LinkMode>() {
    let mut sealer = Sealer::<A, _>::new(&unknown(), black_box(End::Device), UnknownStore);
    black_box(&black_box(&mut sealer).seal(unknown(), unknown()));
}

fn open<A: LinkMode + AeadInOut>() {
    let Ok(window) = ReplayWindow::from_bytes(unknown()) else { return };
    let mut opener = Opener::<A>::new(&unknown(), black_box(End::Gateway), window);
    black_box(&black_box(&mut opener).open(unknown()));
    black_box(&opener.window().to_bytes());
}

pub fn calls() {
    seal::<Eax<Simeck64_128>>();
    open::<Eax<Simeck64_128>>();
    seal::<Ocb<Speck128_128>>();
    if cfg!(feature = "decrypt") {
        open::<Ocb<Speck128_128>>();
    }
}
