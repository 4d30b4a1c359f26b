//! Frozen bytes. If one of these tests fails, devices in the field can no longer be understood.

use crate::common::reference::link::{DEVICE, GATEWAY, Receiver, header};
use crate::support::{Memory, Narrow, SPECK, Wide, key, model_of, open, seal};
use hex_literal::hex;
use lwc_modes::aead::AeadInOut;
use lwc_modes::aead::consts::{U4, U8, U12};
use lwc_modes::link::{End, LinkMode, Opener, ReplayWindow, Sealer, UnreadableWindow};
use lwc_modes::{Eax, Ocb};
use lwc_speck::{Speck64_96, Speck128_128, Speck128_256};

const SAVED_WINDOW: [u8; 33] =
    hex!("01 00000102 00000047 8000000000000005 00000007 00000003 0000000000000002");

fn assert_on_the_page(bytes: &[u8]) {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    assert!(include_str!("../../docs/link-format.md").contains(&format!("`{digits}`")), "{digits}");
}

fn check<A: LinkMode + AeadInOut>(sender: u8, place: (u32, u32), message: &[u8], packet: &[u8]) {
    assert_on_the_page(packet);
    let (key, (epoch, sequence)) = (&key::<A>(0), place);
    assert_eq!(model_of::<A>(SPECK, key).packet(&header(sender, epoch, sequence), message), packet);

    let end = |number| if number == DEVICE { End::Device } else { End::Gateway };
    let mut sealer = Sealer::<A, _>::new(key, end(sender), Memory::holding(epoch));
    (0..sequence).for_each(|_| _ = seal(&mut sealer, b"").unwrap());
    assert_eq!(seal(&mut sealer, message).unwrap(), packet);
    let mut opener = Opener::<A>::new(key, end(1 - sender), ReplayWindow::NEW_KEY);
    assert_eq!(open(&mut opener, packet).unwrap(), message);
}

#[test]
fn the_pages_packets() {
    check::<Wide>(DEVICE, (0, 0), b"", &hex!("1000000000000000 17fc15d894f07ba1f8fba4ea36077e92"));
    let packet = hex!(
        "1000010200000046 8213bb01d2c3765566537afc749c82597a7c06d5 06929f67fbd517424965833dbc0265f6"
    );
    check::<Wide>(DEVICE, (258, 70), b"21.5 C, 40% humidity", &packet);
    let packet = hex!("1100000100000002 500f5c33420d 5c4a35e8813fd871");
    check::<Ocb<Speck128_256, U12, U8>>(GATEWAY, (1, 2), b"21.5 C", &packet);
    let packet = hex!("1000000100000002 15804915b630 bdafcd001b2f80bd1df07468d41af840");
    check::<Eax<Speck128_128>>(DEVICE, (1, 2), b"21.5 C", &packet);
    let packet = hex!("1100000100000002 d7f23878c706 bf9faca92cfbc681");
    check::<Narrow>(GATEWAY, (1, 2), b"21.5 C", &packet);
    let packet = hex!("1000000100000002 5fd5bd486e8f ae4e5d81");
    check::<Eax<Speck64_96, U8, U4>>(DEVICE, (1, 2), b"21.5 C", &packet);
}

#[test]
fn the_pages_epoch_keys() {
    let wide = model_of::<Wide>(SPECK, &key::<Wide>(0));
    assert_on_the_page(&wide.epoch_key(&header(DEVICE, 0, 0)));
    let narrow = model_of::<Narrow>(SPECK, &key::<Narrow>(0));
    assert_on_the_page(&narrow.epoch_key(&header(GATEWAY, 1, 2)));
}

#[test]
fn a_saved_window() {
    assert_on_the_page(&SAVED_WINDOW);
    let key = &key::<Wide>(0);
    let link = model_of::<Wide>(SPECK, key);
    let mut receiver = Receiver::new(&link, GATEWAY);
    let mut opener = Opener::<Wide>::new(key, End::Gateway, ReplayWindow::NEW_KEY);
    for (epoch, sequence) in [(7, 0), (7, 2), (258, 6), (258, 67), (258, 69), (258, 70)] {
        let packet = link.packet(&header(DEVICE, epoch, sequence), b"");
        receiver.receive(&packet).unwrap();
        open(&mut opener, &packet).unwrap();
    }
    assert_eq!(receiver.saved_window(), SAVED_WINDOW);
    assert_eq!(opener.window().to_bytes(), SAVED_WINDOW);
    assert_eq!(ReplayWindow::from_bytes(&SAVED_WINDOW), Ok(opener.window()));
    assert_eq!(ReplayWindow::NEW_KEY.to_bytes()[..], [&[1][..], &[0; 32]].concat());
}

#[test]
fn what_is_not_a_saved_window_is_refused() {
    let (newest, previous) = SAVED_WINDOW[1..].split_at(16);
    for bytes in [
        vec![],
        vec![0; 33],
        vec![0xff; 33],
        SAVED_WINDOW[..32].to_vec(),
        [&SAVED_WINDOW[..], &[0]].concat(),
        [&[2], newest, previous].concat(),
        [&[1], previous, newest].concat(),
        [&[1], newest, newest].concat(),
        [&[1][..], &[0; 15], &[1], &[0; 16]].concat(),
        [&[1, 1], &SAVED_WINDOW[2..]].concat(),
    ] {
        assert_eq!(ReplayWindow::from_bytes(&bytes), Err(UnreadableWindow), "{bytes:02x?}");
    }
}
