//! `seal_burst` against `seal`.

use super::{DEVICES, Dice};
use crate::common::on_each_backend;
use crate::common::reference::link::{Save, epoch_and_sequence};
use crate::support::{Broken, LONGEST, Memory, Narrow, Wide, key, message};
use lwc_modes::link::{BurstMode, CompactSealer, End, Outgoing, SealError, seal_burst};

/// A device, a message for it, and the buffer for the packet.
type Request = (usize, Vec<u8>, Vec<u8>);
type Outcome = Result<Vec<u8>, SealError<Broken>>;

/// The stores of the last four devices are spent, or fail in each way that they can.
fn sealers<A: BurstMode>() -> (Vec<CompactSealer<A, Memory>>, Vec<Memory>) {
    let stores = Vec::from_iter((0..DEVICES as u32 + 4).map(Memory::holding));
    stores[DEVICES].number.set(A::EPOCHS);
    stores[DEVICES + 1].is_unreadable.set(true);
    stores[DEVICES + 2].saves.set(Save::FailsUnwritten);
    stores[DEVICES + 3].saves.set(Save::FailsWritten);
    let sealer = |(device, store)| CompactSealer::new(&key::<A>(device), End::Gateway, store);
    ((0..).zip(stores.clone()).map(sealer).collect(), stores)
}

fn numbers(stores: &[Memory]) -> Vec<u32> {
    stores.iter().map(|store| store.number.get()).collect()
}

/// Seals the bursts in turn, both ways, and returns the outcomes that the two agree on.
fn compare<A: BurstMode>(bursts: &[&[Request]]) -> Vec<Outcome> {
    let (mut alone, stores) = sealers::<A>();
    let one_at_a_time = |burst: &&[Request]| {
        let mut requests = burst.to_vec();
        let outcomes = Vec::from_iter(requests.iter_mut().map(|(device, message, buffer)| {
            let sealer = alone.get_mut(*device).ok_or(SealError::UnknownDevice)?;
            Ok(sealer.seal(message, buffer)?.to_vec())
        }));
        (outcomes, requests, numbers(&stores))
    };
    let expected = Vec::from_iter(bursts.iter().map(one_at_a_time));
    on_each_backend(|backend| {
        let (mut sealers, stores) = sealers::<A>();
        for (burst, expected) in bursts.iter().zip(&expected) {
            let mut requests = burst.to_vec();
            let mut messages = Vec::from_iter(
                requests
                    .iter_mut()
                    .map(|(device, message, buffer)| Outgoing::new(*device, message, buffer)),
            );
            let outcomes = seal_burst(&mut sealers, &mut messages)
                .map(|outcome| outcome.map(<[u8]>::to_vec).map_err(|cause| *cause));
            assert_eq!(Vec::from_iter(outcomes), expected.0, "{backend:?}");
            drop(messages);
            assert_eq!(requests, expected.1, "{backend:?}");
            assert_eq!(numbers(&stores), expected.2, "{backend:?}");
        }
    });
    expected.into_iter().flat_map(|(outcomes, ..)| outcomes).collect()
}

fn request<A: BurstMode>(device: usize, len: usize, spare: isize) -> Request {
    (device, message(len), vec![0xee; (len + A::OVERHEAD).saturating_add_signed(spare)])
}

pub fn check_random<A: BurstMode>(size: usize, dice: &mut Dice) {
    let lengths = [dice.lengths(size), vec![3; 2]].concat();
    let requests = Vec::from_iter(lengths.into_iter().map(|len| match dice.below(16) {
        0 => request::<A>(DEVICES + dice.below(5), len, 0),
        1 => request::<A>(dice.below(DEVICES), len, dice.pick(&[-1, isize::MIN])),
        _ => request::<A>(dice.below(DEVICES), len, dice.pick(&[0, 1, 40])),
    }));
    compare::<A>(&[&requests[..size], &requests[size..]]);
}

#[test]
fn an_epoch_can_end_and_each_error_can_come_within_a_burst() {
    let request = request::<Narrow>;
    let (requests, places): (Vec<_>, Vec<_>) = [
        // This leaves room in the epoch for two messages of one block, but not for three.
        (request(0, 8 * 16_377, 0), Ok((0, 0))),
        (request(0, 8, 0), Ok((0, 1))),
        (request(0, 8, -1), Err(SealError::BufferTooSmall { needed: 24 })),
        (request(0, LONGEST + 1, 0), Err(SealError::TooLong)),
        (request(0, 8, 0), Ok((0, 2))),
        (request(0, 8, 0), Ok((1, 0))),
        (request(0, 8, 0), Ok((1, 1))),
        (request(5, 8, 0), Ok((5, 0))),
        (request(5, 8, 0), Ok((5, 1))),
        (request(DEVICES, 8, 0), Err(SealError::EpochsSpent)),
        (request(DEVICES + 1, 8, 0), Err(SealError::Store(Broken))),
        (request(DEVICES + 2, 8, 0), Err(SealError::Store(Broken))),
        (request(DEVICES + 3, 8, 0), Err(SealError::Store(Broken))),
        (request(DEVICES + 4, 8, 0), Err(SealError::UnknownDevice)),
    ]
    .into_iter()
    .unzip();
    let outcomes = compare::<Narrow>(&[&requests]).into_iter();
    let found = outcomes.map(|outcome| outcome.map(|packet| epoch_and_sequence(&packet)));
    assert_eq!(Vec::from_iter(found), places);
}

#[test]
fn debug_shows_no_key_or_message() {
    let outgoing = format!("{:?}", Outgoing::<Wide, Broken>::new(3, b"secret", &mut [0; 30]));
    assert_eq!(outgoing, "Outgoing { device: 3, .. }");
}
