//! A sealed packet is the model's, opens, and once altered anywhere is refused and left as it is.
#![no_main]

use arbitrary::Arbitrary;
use lwc_fuzz::{Setup, message, plant_fault, reference::Model};
use lwc_modes::aead::{AeadInOut, KeyInit, array::typenum::Unsigned};
use lwc_modes::{Eax, Ocb};

#[derive(Arbitrary, Debug, PartialEq)]
enum Mode {
    NarrowEax,
    WideEax,
    Ocb,
}

#[derive(Arbitrary, Debug)]
struct Packet {
    setup: Setup,
    mode: Mode,
    nonce: [u8; 16],
    lens: [u8; 2],
    /// Bytes to XOR into the nonce, header, ciphertext and tag, laid end to end.
    changes: Vec<(u16, u8)>,
    /// Where the header is claimed to end, relative to where it does.
    header_shift: i8,
}

fn check<A: KeyInit + AeadInOut>(packet: &Packet, family: &str, size: usize, big_endian: bool) {
    let (key, nonce) = (&packet.setup.key[..A::key_size()], &packet.nonce[..A::NonceSize::USIZE]);
    let (mode, header) =
        (A::new_from_slice(key).unwrap(), message(usize::from(packet.lens[0]) % 40));
    let plain = message(3 * usize::from(packet.lens[1]) + usize::from(packet.lens[0]) % 3);

    let mut secret = plain.clone();
    let tag = mode
        .encrypt_inout_detached(nonce.try_into().unwrap(), &header, (&mut *secret).into())
        .unwrap();
    plant_fault(&mut secret);
    let model = Model::new(family, size, big_endian, key);
    let sealed = if packet.mode == Mode::Ocb {
        model.ocb(size, nonce, &header, &plain)
    } else {
        model.eax(nonce, &header, &plain)
    };
    assert_eq!([&*secret, &tag].concat(), sealed);

    let sent = [nonce, &header, &sealed].concat();
    let mut received = sent.clone();
    packet.changes.iter().for_each(|&(at, bits)| received[usize::from(at) % sent.len()] ^= bits);
    let header_len = header
        .len()
        .saturating_add_signed(packet.header_shift.into())
        .min(header.len() + plain.len());
    let intact = received == sent && header_len == header.len();

    let (nonce, rest) = received.split_at(nonce.len());
    let (header, rest) = rest.split_at(header_len);
    let (ciphertext, tag) = rest.split_at(rest.len() - size);
    let mut data = Box::<[u8]>::from(ciphertext);
    let opened = mode.decrypt_inout_detached(
        nonce.try_into().unwrap(),
        header,
        (&mut *data).into(),
        tag.try_into().unwrap(),
    );
    assert_eq!((opened.is_ok(), &*data), (intact, if intact { &*plain } else { ciphertext }));
}

libfuzzer_sys::fuzz_target!(|packet: Packet| {
    packet.setup.select_backend();
    match packet.mode {
        Mode::NarrowEax => {
            check::<Eax<lwc_twine::OnTheFly<lwc_twine::Twine80>>>(&packet, "Twine", 8, true)
        }
        Mode::WideEax => check::<Eax<lwc_speck::Speck128_192>>(&packet, "Speck", 16, false),
        Mode::Ocb => check::<Ocb<lwc_speck::Speck128_192>>(&packet, "Speck", 16, false),
    }
});
