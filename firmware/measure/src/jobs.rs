//! Measures whole jobs on 16 bytes: sealing a packet, beside the peers, and FELICS's counter mode.
//!
//! It prints what `measure` does. The `ram` of a job is what it keeps from one call to the next.

#![no_std]
#![no_main]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod board;
mod cost;
mod report;

use ascon_aead128::AsconAead128;
use chacha20poly1305::ChaCha20Poly1305;
use core::{convert::Infallible, hint::black_box};
use cost::Cost;
use lwc_modes::aead::{self, AeadInOut, KeyInit, Nonce, Tag};
use lwc_modes::cipher::StreamCipher;
use lwc_modes::link::{CompactSealer, End, EpochStore, LinkMode, Opener, ReplayWindow, Sealer};
use lwc_modes::{CtrLe, Eax, Ocb};
use lwc_simon::Simon64_128;
use lwc_speck::{Speck64_128, Speck128_128};
use lwc_twine::Twine128;
use report::{check, print};

const KEY: [u8; 16] = *b"a key of 16 byte";
const MESSAGE: [u8; 16] = *b"21.5 C, 1013 hPa";

/// Room for the message, and a link's header and tag.
type Buffer = [u8; 40];

/// The peers can panic. If one does, the report ends early.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

struct Memory(u32);

impl EpochStore for Memory {
    type Error = Infallible;

    fn load(&mut self) -> Result<u32, Infallible> {
        Ok(self.0)
    }

    fn save(&mut self, epochs_started: u32) -> Result<(), Infallible> {
        self.0 = epochs_started;
        Ok(())
    }
}

fn report(cost: Cost, ram: usize, is_right: bool) {
    check(is_right, "wrong result from", cost.name);
    print(&["cost", cost.name], &[cost.count, cost.stack]);
    print(&["ram", cost.name], &[ram as u32]);
}

/// Measures a link's second packet, since the first also starts an epoch.
macro_rules! link {
    ($job:ident: $sealer:ident<$mode:ty>) => {{
        #[unsafe(no_mangle)]
        fn $job(
            message: &[u8; 16],
            (sealer, buffer): &mut ($sealer<$mode, Memory>, Buffer),
        ) -> bool {
            sealer.seal(black_box(message.as_slice()), buffer).is_ok()
        }
        let state = &mut ($sealer::new(&KEY.into(), End::Device, Memory(0)), [0; 40]);
        let has_started = black_box($job as fn(_, _) -> _)(&MESSAGE, &mut *state);
        let (cost, has_sealed) = cost!($job(&MESSAGE, state));
        let mut opener = Opener::<$mode>::new(&KEY.into(), End::Gateway, ReplayWindow::NEW_KEY);
        let opened = opener.open(&mut state.1[..16 + <$mode>::OVERHEAD]);
        report(
            cost,
            size_of_val(&state.0),
            has_started && has_sealed && opened.is_ok_and(|opened| *opened == MESSAGE),
        );
    }};
}

/// Measures sealing under the caller's nonce, with the key ready.
macro_rules! bare {
    ($job:ident: $mode:ty) => {{
        #[unsafe(no_mangle)]
        fn $job(
            (mode, nonce): &($mode, Nonce<$mode>),
            message: &mut [u8; 16],
        ) -> aead::Result<Tag<$mode>> {
            mode.encrypt_inout_detached(
                nonce,
                black_box(&[]),
                black_box(message.as_mut_slice()).into(),
            )
        }
        let (input, mut message) =
            (&(<$mode>::new(&Default::default()), Default::default()), MESSAGE);
        let (cost, tag) = cost!($job(input, &mut message));
        let open = |tag| {
            input.0.decrypt_inout_detached(&input.1, &[], message.as_mut_slice().into(), &tag)
        };
        report(cost, size_of::<$mode>(), tag.and_then(open).is_ok() && message == MESSAGE);
    }};
}

/// Any round keys cost the same.
const ROUND_KEYS: [u64; 27] = [0x0123_4567; 27];

lwc_speck::in_flash! {
    static CIPHER: Speck64_128 = Speck64_128::from_round_keys(ROUND_KEYS);
}

/// FELICS's second scenario: two blocks of counter mode, with the round keys in flash.
#[unsafe(no_mangle)]
fn felics(nonce: &[u8; 4], message: &mut [u8; 16]) -> bool {
    CtrLe::from_cipher(CIPHER, &(*nonce).into()).try_apply_keystream(message).is_ok()
}

fn run() {
    link!(link_ocb: Sealer<Ocb<Speck128_128>>);
    link!(link_compact: CompactSealer<Ocb<Speck128_128>>);
    link!(link_eax: Sealer<Eax<Speck64_128>>);
    link!(link_simon: Sealer<Eax<Simon64_128>>);
    link!(link_twine: Sealer<Eax<Twine128>>);
    bare!(bare_ocb: Ocb<Speck128_128>);
    bare!(ascon: AsconAead128);
    bare!(chacha: ChaCha20Poly1305);

    let (mut message, mut expected) = (MESSAGE, MESSAGE);
    let (cost, has_room) = cost!(felics(&[9; 4], &mut message));
    CtrLe::from_cipher(Speck64_128::from_round_keys(ROUND_KEYS), &[9; 4].into())
        .apply_keystream(&mut expected);
    report(cost, 0, has_room && message == expected);
    print(&["done"], &[]);
}
