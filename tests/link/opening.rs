//! What an opener refuses. `open` checks each time that a refusal changes nothing.

use crate::common::reference::link::{DEVICE, GATEWAY, Link, Receiver, header};
use crate::support::{LONGEST, Narrow, SPECK, Wide, key, message, model_of, open, open_error};
use lwc_modes::aead::AeadInOut;
use lwc_modes::link::OpenError::{self, Reflected, Replay, TooOld, UnknownFormat, WrongTag};
use lwc_modes::link::{CompactOpener, End, LinkMode, Opener, ReplayWindow};

fn gateway<A: LinkMode + AeadInOut>() -> (Opener<A>, Link) {
    let key = &key::<A>(0);
    (Opener::new(key, End::Gateway, ReplayWindow::NEW_KEY), model_of::<A>(SPECK, key))
}

/// Sends genuine packets with these epochs and sequence numbers, in order.
#[track_caller]
fn assert_verdicts(packets: &[(u32, u32, Result<(), OpenError>)]) {
    let (mut opener, link) = gateway::<Wide>();
    let mut receiver = Receiver::new(&link, GATEWAY);
    for &(epoch, sequence, verdict) in packets {
        let packet = link.packet(&header(DEVICE, epoch, sequence), b"21.5 C");
        assert_eq!(open(&mut opener, &packet).map(drop), verdict, "{epoch}, {sequence}");
        assert_eq!(receiver.receive(&packet).map(drop).map_err(open_error), verdict);
        assert_eq!(opener.window().to_bytes()[..], receiver.saved_window());
    }
}

const OK: Result<(), OpenError> = Ok(());

#[test]
fn a_packet_may_be_64_behind_but_not_65() {
    assert_verdicts(&[(0, 100, OK), (0, 35, Err(TooOld)), (0, 36, OK), (0, 36, Err(Replay))]);
    assert_verdicts(&[(0, 100, OK), (0, 99, OK), (0, 99, Err(Replay)), (0, 100, Err(Replay))]);
}

#[test]
fn a_jump_keeps_what_is_still_in_the_window() {
    for jump in [1, 2, 63, 64, 65, 66, 128, 1 << 31] {
        let again = |behind| Err(if behind <= 64 { Replay } else { TooOld });
        let (highest, one_below) = ((0, 1, again(jump)), (0, 0, again(jump + 1)));
        assert_verdicts(&[(0, 0, OK), (0, 1, OK), (0, 1 + jump, OK), highest, one_below]);
    }
}

#[test]
fn the_previous_epoch_keeps_a_window_of_its_own() {
    let (start, late) = ([(4, 100, OK), (5, 0, OK)], [(4, 35, Err(TooOld)), (4, 36, OK)]);
    let rest = [(4, 100, Err(Replay)), (4, 101, OK), (5, 1, OK), (5, 0, Err(Replay))];
    assert_verdicts(&[&start[..], &late, &rest].concat());
}

#[test]
fn only_the_two_highest_epochs_are_remembered() {
    assert_verdicts(&[(1, 0, OK), (2, 0, OK), (3, 0, OK), (1, 1, Err(TooOld)), (2, 1, OK)]);
    assert_verdicts(&[
        (9, 0, OK),
        (0, 0, OK),
        (0, 0, Err(Replay)),
        (5, 0, OK),
        (0, 1, Err(TooOld)),
    ]);
    assert_verdicts(&[
        (9, 0, OK),
        (5, 0, OK),
        (4, 0, Err(TooOld)),
        (7, 0, OK),
        (5, 0, Err(TooOld)),
    ]);
}

#[test]
fn the_highest_numbers() {
    let (epoch, sequence) = ((1 << 24) - 1, u32::MAX - 1);
    let too_high = (epoch, sequence + 1, Err(UnknownFormat));
    assert_verdicts(&[too_high, (epoch, sequence, OK), (epoch, sequence, Err(Replay))]);

    let (mut opener, link) = gateway::<Narrow>();
    let mut in_epoch = |epoch| open(&mut opener, &link.packet(&header(DEVICE, epoch, 0), b""));
    assert_eq!([in_epoch(1 << 18), in_epoch((1 << 18) - 1)], [Err(UnknownFormat), Ok(vec![])]);
}

#[test]
fn a_reflected_packet_is_refused_whichever_sender_it_names() {
    let (mut opener, link) = gateway::<Wide>();
    let mut packet = link.packet(&header(GATEWAY, 0, 0), b"open the valve");
    assert_eq!(open(&mut opener, &packet), Err(Reflected));
    packet[0] = 0x10 + DEVICE;
    assert_eq!(open(&mut opener, &packet), Err(WrongTag));
}

#[test]
fn each_changed_bit_and_each_other_length_is_refused_as_the_model_says() {
    fn check<A: LinkMode + AeadInOut>() {
        let (mut opener, link) = gateway::<A>();
        let mut receiver = Receiver::new(&link, GATEWAY);
        // With these, a changed header can also be a replay, or too old.
        for (epoch, sequence) in [(2, 200), (3, 64)] {
            let packet = link.packet(&header(DEVICE, epoch, sequence), b"");
            assert_eq!(open(&mut opener, &packet).ok(), receiver.receive(&packet).ok());
        }
        let packet = link.packet(&header(DEVICE, 3, 65), &message(19));
        let changed = (0..8 * packet.len()).map(|bit| {
            let mut changed = packet.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            changed
        });
        let cut = (0..packet.len()).map(|len| packet[..len].to_vec());
        for forged in changed.chain(cut).chain([[&packet[..], &[0]].concat()]) {
            let expected = open_error(receiver.receive(&forged).unwrap_err());
            assert_eq!(open(&mut opener, &forged), Err(expected), "{forged:02x?}");
        }
        assert_eq!(open(&mut opener, &packet), Ok(message(19)));
    }
    check::<Wide>();
    check::<Narrow>();
}

#[test]
fn debug_shows_no_key() {
    let expected = format!("Opener {{ end: Gateway, window: {:?}, .. }}", ReplayWindow::NEW_KEY);
    assert_eq!(format!("{:?}", gateway::<Wide>().0), expected);
}

#[test]
#[cfg_attr(not(target_pointer_width = "64"), ignore = "the documented size is for 64-bit hosts")]
fn a_compact_opener_has_72_bytes() {
    assert_eq!([size_of::<CompactOpener<Wide>>(), size_of::<CompactOpener<Narrow>>()], [72; 2]);
}

#[test]
fn a_packet_that_no_sealer_could_make_is_refused_before_its_tag_is_checked() {
    let (mut opener, _) = gateway::<Narrow>();
    for (len, refusal) in [(LONGEST, WrongTag), (LONGEST + 1, OpenError::TooLong)] {
        let packet = [header(DEVICE, 0, 0), vec![0; len + 8]].concat();
        assert_eq!(open(&mut opener, &packet), Err(refusal));
    }
}
