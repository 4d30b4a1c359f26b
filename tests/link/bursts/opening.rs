//! `open_burst` against `open`.

use super::{DEVICES, Dice};
use crate::common::on_each_backend;
use crate::common::reference::link::{DEVICE, GATEWAY, header};
use crate::support::{Cipher, Memory, Wide, key, message, model_of, seal};
use lwc_modes::link::OpenError::{
    self, Reflected, Replay, TooOld, TooShort, UnknownDevice, WrongTag,
};
use lwc_modes::link::{
    BurstMode, CompactOpener, CompactSealer, End, Incoming, ReplayWindow, open_burst,
};

/// A packet, and the device that it claims to be from.
type Arrival = (usize, Vec<u8>);
type Outcome = Result<Vec<u8>, OpenError>;

fn openers<A: BurstMode>() -> Vec<CompactOpener<A>> {
    let opener =
        |device| CompactOpener::new(&key::<A>(device), End::Gateway, ReplayWindow::NEW_KEY);
    (0..DEVICES as u8).map(opener).collect()
}

fn windows<A: BurstMode>(openers: &[CompactOpener<A>]) -> Vec<ReplayWindow> {
    openers.iter().map(CompactOpener::window).collect()
}

/// Opens the bursts in turn, both ways, and returns the outcomes that the two agree on.
fn compare<A: BurstMode>(bursts: &[&[Arrival]]) -> Vec<Outcome> {
    let mut alone = openers::<A>();
    let one_at_a_time = |burst: &&[Arrival]| {
        let mut buffers = burst.to_vec();
        let outcomes = Vec::from_iter(buffers.iter_mut().map(|(device, packet)| {
            Ok(alone.get_mut(*device).ok_or(UnknownDevice)?.open(packet)?.to_vec())
        }));
        (outcomes, buffers, windows(&alone))
    };
    let expected = Vec::from_iter(bursts.iter().map(one_at_a_time));
    on_each_backend(|backend| {
        let mut openers = openers::<A>();
        for (burst, expected) in bursts.iter().zip(&expected) {
            let mut buffers = burst.to_vec();
            let packets = buffers.iter_mut().map(|(device, packet)| Incoming::new(*device, packet));
            let mut packets = Vec::from_iter(packets);
            let outcomes = open_burst(&mut openers, &mut packets);
            let outcomes = Vec::from_iter(outcomes.map(|outcome| outcome.map(<[u8]>::to_vec)));
            assert_eq!(outcomes, expected.0, "{backend:?}");
            drop(packets);
            assert_eq!(buffers, expected.1, "{backend:?}");
            assert_eq!(windows(&openers), expected.2, "{backend:?}");
        }
    });
    expected.into_iter().flat_map(|(outcomes, ..)| outcomes).collect()
}

pub fn check_random<A: BurstMode>(size: usize, dice: &mut Dice) {
    let stores: [Memory; DEVICES] = Default::default();
    let restarted = |device: usize| {
        CompactSealer::<A, _>::new(&key::<A>(device as u8), End::Device, stores[device].clone())
    };
    let mut sealers = Vec::from_iter((0..DEVICES).map(restarted));
    let mut arrivals: Vec<Arrival> = vec![];
    // A short burst before and after shows that each burst leaves the right keys in the openers.
    for len in [vec![3; 3], dice.lengths(size), vec![3; 3]].concat() {
        let device = dice.below(DEVICES);
        if dice.below(5) == 0 {
            sealers[device] = restarted(device);
        }
        let mut arrival = (device, seal(&mut sealers[device], &message(len)).unwrap());
        let (at, earlier) = (dice.below(arrival.1.len()), dice.below(arrivals.len() + 1));
        match (dice.below(24), arrivals.get_mut(earlier)) {
            (0..3, _) => arrival.1[at] ^= 1 << dice.below(8),
            (3, _) => arrival.1.truncate(at),
            (4, _) => arrival.0 = dice.pick(&[0, DEVICES, usize::MAX]),
            (5..8, Some(earlier)) => arrival = earlier.clone(),
            (8..11, Some(earlier)) => std::mem::swap(earlier, &mut arrival),
            _ => {}
        }
        arrivals.push(arrival);
    }
    compare::<A>(&[&arrivals[..3], &arrivals[3..][..size], &arrivals[3 + size..]]);
}

pub fn check_packets_that_affect_each_other<A: BurstMode>(cipher: Cipher) {
    let sent_by = |sender, device: usize, epoch, sequence| {
        let link = model_of::<A>(cipher, &key::<A>(device as u8));
        (device, link.packet(&header(sender, epoch, sequence), &message(21)))
    };
    let genuine = |device, epoch, sequence| sent_by(DEVICE, device, epoch, sequence);
    let forged = |device, epoch, sequence| {
        let (device, mut packet) = genuine(device, epoch, sequence);
        packet[10] ^= 1;
        (device, packet)
    };
    let (arrivals, verdicts): (Vec<_>, Vec<_>) = [
        // A duplicate, and a forged copy on each side of a genuine packet.
        (genuine(0, 0, 0), Ok(())),
        (genuine(0, 0, 0), Err(Replay)),
        (forged(1, 0, 0), Err(WrongTag)),
        (genuine(1, 0, 0), Ok(())),
        (forged(1, 0, 0), Err(Replay)),
        // Only a genuine jump makes a later packet too old.
        (forged(2, 0, 500), Err(WrongTag)),
        (genuine(2, 0, 65), Ok(())),
        (genuine(2, 0, 0), Err(TooOld)),
        (genuine(2, 0, 1), Ok(())),
        // The same goes for new epochs.
        (forged(3, 9, 0), Err(WrongTag)),
        (genuine(3, 1, 0), Ok(())),
        (genuine(3, 3, 0), Ok(())),
        (genuine(3, 1, 1), Ok(())),
        (genuine(3, 2, 0), Ok(())),
        (genuine(3, 1, 2), Err(TooOld)),
        (forged(3, 9, 0), Err(WrongTag)),
        // These never reach a lane.
        (sent_by(GATEWAY, 4, 0, 0), Err(Reflected)),
        (genuine(DEVICES, 0, 0), Err(UnknownDevice)),
        ((4, vec![]), Err(TooShort)),
        // This comes in a second burst, and needs the key that the first left in the opener.
        (genuine(3, 3, 1), Ok(())),
    ]
    .into_iter()
    .unzip();
    let (first, second) = arrivals.split_at(arrivals.len() - 1);
    let expected = Vec::from_iter(verdicts.iter().map(|verdict| verdict.map(|()| message(21))));
    assert_eq!(compare::<A>(&[first, second]), expected);
}

#[test]
fn debug_shows_no_key_or_message() {
    let incoming = format!("{:?}", Incoming::<Wide>::new(3, &mut [7; 30]));
    assert_eq!(incoming, "Incoming { device: 3, .. }");
}
