//! Each kind of mode, cipher and key form gives the model's packets, and opens them.

use crate::common::reference::link::{DEVICE, GATEWAY, Save, Sender, header};
use crate::support::{Cipher, Memory, Narrow, SPECK, Wide, key, message, model_of, open, seal};
use lwc_modes::aead::AeadInOut;
use lwc_modes::aead::consts::{U4, U8, U12};
use lwc_modes::link::{Compact, End, Expanded, KeyForm, LinkMode, Opener, ReplayWindow, Sealer};
use lwc_modes::{Eax, Ocb};
use lwc_speck::{OnTheFly, Speck64_96, Speck64_128, Speck128_128};

const LENGTHS: [usize; 13] = [0, 1, 7, 8, 9, 15, 16, 17, 32, 47, 128, 145, 600];

/// Its three bytes differ, so that their order shows.
const EPOCH: u32 = 0x03_02_01;

fn check_sealing<A: LinkMode, K: KeyForm>(cipher: Cipher) {
    let key = &key::<A>(9);
    let link = model_of::<A>(cipher, key);
    let limits = (8 + link.tag_len, link.epoch_limit(), link.budget());
    assert_eq!((A::OVERHEAD, A::EPOCHS, A::EPOCH_BLOCKS), limits);
    for (end, number) in [(End::Device, DEVICE), (End::Gateway, GATEWAY)] {
        let mut sealer = Sealer::<A, _, K>::new(key, end, Memory::holding(EPOCH));
        let mut sender = Sender::new(&link, number, EPOCH);
        for message in LENGTHS.map(message) {
            let expected = sender.send(&message, Save::Succeeds).unwrap();
            assert_eq!(seal(&mut sealer, &message), Ok(expected));
        }
    }
}

fn check_opening<A: LinkMode + AeadInOut, K: KeyForm>(cipher: Cipher) {
    let key = &key::<A>(9);
    let link = model_of::<A>(cipher, key);
    for (end, other_end) in [(End::Device, GATEWAY), (End::Gateway, DEVICE)] {
        let mut opener = Opener::<A, K>::new(key, end, ReplayWindow::NEW_KEY);
        for (sequence, message) in (0..).zip(LENGTHS.map(message)) {
            let packet = link.packet(&header(other_end, EPOCH + sequence % 2, sequence), &message);
            assert_eq!(open(&mut opener, &packet), Ok(message));
        }
    }
}

fn check<A: LinkMode + AeadInOut, K: KeyForm>(cipher: Cipher) {
    check_sealing::<A, K>(cipher);
    check_opening::<A, K>(cipher);
}

#[test]
fn ocb() {
    check::<Wide, Expanded>(SPECK);
    check::<Wide, Compact>(SPECK);
}

#[test]
fn eax() {
    check::<Narrow, Expanded>(SPECK);
    check::<Narrow, Compact>(SPECK);
    check::<Eax<Speck128_128>, Expanded>(SPECK);
}

#[test]
fn short_tags_and_the_other_byte_order() {
    check::<Ocb<lwc_simon::be::Simon128_192, U12, U4>, Compact>(("Simon", true));
    check::<Eax<Speck64_96, U8, U4>, Expanded>(SPECK);
    check::<Eax<lwc_twine::Twine80>, Compact>(("Twine", true));
}

#[test]
fn keys_expanded_on_the_fly() {
    check_sealing::<Ocb<OnTheFly<Speck128_128>>, Expanded>(SPECK);
    check::<Eax<OnTheFly<Speck64_128>>, Expanded>(SPECK);
}
