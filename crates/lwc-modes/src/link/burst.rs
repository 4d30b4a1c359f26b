//! Packets of many devices at once, each in a SIMD lane.
//!
//! Only the cipher runs side by side. Before it and after it, each packet in turn meets its sealer or
//! opener, so the results are those of one packet at a time.

use super::{CompactOpener, CompactSealer, EpochStore, LinkMode, OpenError, SealError};
use super::{epoch_key, header::Header};
use crate::batch::{self, Batched, Edit, InLanes, State, View};
use crate::wiped::Wiped;
use aead::{Key, Nonce};
use core::fmt;
use lwc_simd::internal::{LARGE_FRAME, wiping_stack};

/// A [`LinkMode`] that can run in bursts: one whose cipher is not an `OnTheFly`.
#[diagnostic::on_unimplemented(
    message = "a burst needs `Ocb` or `Eax` over a cipher's own type, and not over `OnTheFly`"
)]
pub trait BurstMode: LinkMode + InLanes {}

#[diagnostic::do_not_recommend]
impl<A: LinkMode + InLanes> BurstMode for A {}

/// A packet on its way through a lane, with its own copy of its epoch's key.
struct InLane<'a, A: LinkMode> {
    /// Where the packet's sealer or opener is in their slice.
    device: usize,
    key: Wiped<Key<A>>,
    nonce: Nonce<A>,
    buffer: &'a mut [u8],
    state: State,
}

impl<'a, A: LinkMode> InLane<'a, A> {
    #[inline(always)]
    fn new(device: usize, buffer: &'a mut [u8]) -> Self {
        let (key, nonce) = (Wiped::default(), Nonce::<A>::default());
        Self { device, key, nonce, buffer, state: State::Skipped }
    }
}

/// Lets the lanes take a type that has an [`InLane`], and gives it a `Debug` that shows no key.
macro_rules! in_lane {
    ($name:ident $(, $parameter:ident)?) => {
        impl<A: LinkMode $(, $parameter)?> Batched<A> for $name<'_, A $(, $parameter)?> {
            #[inline(always)]
            fn view(&self) -> View<'_, A> {
                let InLane { key, nonce, buffer, state, .. } = &self.lane;
                let buffer = buffer.get(Header::BYTES..).unwrap_or_default();
                View { key, nonce, associated_data: &[], buffer, state: *state }
            }

            #[inline(always)]
            fn edit(&mut self) -> Edit<'_, A> {
                let InLane { key, nonce, buffer, state, .. } = &mut self.lane;
                let buffer = buffer.get_mut(Header::BYTES..).unwrap_or_default();
                Edit { key, nonce, associated_data: &[], buffer, state }
            }
        }

        impl<A: LinkMode $(, $parameter)?> fmt::Debug for $name<'_, A $(, $parameter)?> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = f.debug_struct(stringify!($name));
                fields.field("device", &self.lane.device).finish_non_exhaustive()
            }
        }
    };
}
in_lane!(Incoming);
in_lane!(Outgoing, E);

/// A packet for [`open_burst`].
pub struct Incoming<'a, A: LinkMode> {
    lane: InLane<'a, A>,
    outcome: Result<(), OpenError>,
}

impl<'a, A: LinkMode> Incoming<'a, A> {
    /// A packet that claims to be from the device whose opener has this index.
    #[inline]
    pub fn new(device: usize, packet: &'a mut [u8]) -> Self {
        Self { lane: InLane::new(device, packet), outcome: Ok(()) }
    }
}

/// A message for [`seal_burst`]. `E` is the error of the stores.
pub struct Outgoing<'a, A: LinkMode, E> {
    lane: InLane<'a, A>,
    message: &'a [u8],
    outcome: Result<(), SealError<E>>,
}

impl<'a, A: LinkMode, E> Outgoing<'a, A, E> {
    /// A message for the device whose sealer has this index, and a buffer for its packet.
    #[inline]
    pub fn new(device: usize, message: &'a [u8], buffer: &'a mut [u8]) -> Self {
        Self { lane: InLane::new(device, buffer), message, outcome: Ok(()) }
    }
}

/// Does what calling [`open`](super::Opener::open) on each packet in turn would do, several times
/// faster. A device may have any number of packets in the burst.
///
/// The work is done when this returns. The iterator then gives each packet's message in order, or the
/// reason that it was refused.
#[must_use = "a packet that was refused must not be read"]
#[inline(always)]
pub fn open_burst<'p, A: BurstMode>(
    openers: &mut [CompactOpener<A>],
    packets: &'p mut [Incoming<'_, A>],
) -> impl ExactSizeIterator<Item = Result<&'p [u8], OpenError>> + use<'p, A> {
    wiping_stack::<LARGE_FRAME, ()>(|| {
        packets.iter_mut().for_each(|packet| find_key(openers, &mut packet.lane));
    });
    batch::process::<true, A>(packets);
    wiping_stack::<LARGE_FRAME, ()>(|| {
        packets.iter_mut().for_each(|packet| settle(openers, packet))
    });
    packets.iter().map(|Incoming { lane, outcome }| {
        outcome.map(|()| &lane.buffer[Header::BYTES..][..lane.buffer.len() - A::OVERHEAD])
    })
}

/// Gives a packet its key and nonce, unless its opener refuses it already.
#[inline(always)]
fn find_key<A: BurstMode>(openers: &[CompactOpener<A>], lane: &mut InLane<'_, A>) {
    lane.state = State::Skipped;
    if let Some(opener) = openers.get(lane.device)
        && let Ok((header, _)) = opener.screen(lane.buffer)
    {
        if header.epoch() == opener.keyed_epoch {
            lane.key.copy_from_slice(&opener.epoch_key);
        } else {
            epoch_key::derive::<A>(&opener.link_key, header, &mut lane.key);
        }
        (lane.nonce, lane.state) = (header.nonce::<A>(), State::Waiting);
    }
}

/// Shows a packet to its opener again, since an earlier one in the burst may have moved the window.
#[inline(always)]
fn settle<A: BurstMode>(openers: &mut [CompactOpener<A>], packet: &mut Incoming<'_, A>) {
    let lane = &packet.lane;
    let opener = openers.get_mut(lane.device).ok_or(OpenError::UnknownDevice);
    packet.outcome = opener.and_then(|opener| {
        let (header, window) = opener.screen(lane.buffer)?;
        if lane.state != State::Opened {
            return Err(OpenError::WrongTag);
        }
        if header.epoch() != opener.keyed_epoch {
            opener.epoch_key.copy_from_slice(&lane.key);
            opener.keyed_epoch = header.epoch();
        }
        opener.window = window;
        Ok(())
    });
    if packet.outcome.is_err() && lane.state == State::Opened {
        // Sealing it again, under the same key and nonce, gives back the bytes that came.
        batch::alone::<false, A>(packet.edit());
    }
    packet.lane.key.wipe();
}

/// Does what calling [`seal`](super::Sealer::seal) on each message in turn would do, several times
/// faster. A device may have any number of messages in the burst.
///
/// The work is done when this returns. The iterator then gives each packet in order, or the reason that
/// there is none.
#[must_use = "a message that failed has no packet"]
#[inline(always)]
pub fn seal_burst<'p, A: BurstMode, S: EpochStore>(
    sealers: &mut [CompactSealer<A, S>],
    messages: &'p mut [Outgoing<'_, A, S::Error>],
) -> impl ExactSizeIterator<Item = Result<&'p [u8], &'p SealError<S::Error>>> + use<'p, A, S> {
    wiping_stack::<LARGE_FRAME, ()>(|| {
        for Outgoing { lane, message, outcome } in &mut *messages {
            *outcome = take_header(sealers, lane, message.len());
        }
    });
    // Only now, because a store might have panicked and left plaintext where a packet belongs.
    for Outgoing { lane, message, outcome } in &mut *messages {
        if outcome.is_ok() {
            lane.buffer[Header::BYTES..][..message.len()].copy_from_slice(message);
        }
    }
    batch::process::<false, A>(messages);
    for Outgoing { lane, outcome, .. } in &mut *messages {
        assert!(
            outcome.is_err() || lane.state == State::Sealed,
            "plaintext must not pass as a packet"
        );
        lane.key.wipe();
    }
    messages.iter().map(|Outgoing { lane, outcome, .. }| outcome.as_ref().map(|()| &*lane.buffer))
}

/// Gives a message of `len` bytes its header, key and nonce.
#[inline(always)]
fn take_header<A: BurstMode, S: EpochStore>(
    sealers: &mut [CompactSealer<A, S>],
    lane: &mut InLane<'_, A>,
    len: usize,
) -> Result<(), SealError<S::Error>> {
    lane.state = State::Skipped;
    let sealer = sealers.get_mut(lane.device).ok_or(SealError::UnknownDevice)?;
    let (header, epoch_key, packet) = sealer.start_packet(len, lane.buffer)?;
    lane.key.copy_from_slice(epoch_key);
    let packet_len = packet.len();
    lane.buffer = &mut core::mem::take(&mut lane.buffer)[..packet_len];
    (lane.nonce, lane.state) = (header.nonce::<A>(), State::Waiting);
    Ok(())
}
