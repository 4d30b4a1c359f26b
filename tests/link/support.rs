//! What the link's tests share: the modes, their models, and a store that fails on request.

use crate::common::reference::Model;
use crate::common::reference::link::{Link, Mode, NotSent, Refusal, Save};
use lwc_modes::aead::{AeadInOut, Key, array::typenum::Unsigned};
use lwc_modes::link::{EpochStore, KeyForm, LinkMode, OpenError, Opener, SealError, Sealer};
use lwc_modes::{Eax, Ocb};
use lwc_speck::{Speck64_128, Speck128_128};
use std::{cell::Cell, rc::Rc};

/// Most tests use these two, since each new type takes time to compile.
pub type Wide = Ocb<Speck128_128>;
pub type Narrow = Eax<Speck64_128>;

/// The longest message with a 64-bit block.
pub const LONGEST: usize = 131_056;

/// A family's name, and whether its byte order is `be`.
pub type Cipher = (&'static str, bool);
pub const SPECK: Cipher = ("Speck", false);

/// The key whose bytes count up from `first`.
pub fn key<A: LinkMode>(first: u8) -> Key<A> {
    Key::<A>::from_fn(|i| first + i as u8)
}

pub fn model_of<A: LinkMode>((family, big_endian): Cipher, key: &Key<A>) -> Link {
    let (mode, block_size) = match A::NonceSize::USIZE {
        12 => (Mode::Ocb, 16),
        one_block => (Mode::Eax, one_block),
    };
    let cipher = Model::new(family, block_size, big_endian, key);
    Link { cipher, key_len: key.len(), mode, tag_len: A::TagSize::USIZE }
}

pub fn message(len: usize) -> Vec<u8> {
    (0..len).map(|i| (len + i * 73 / 5) as u8).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Broken;

/// Its clones share their state, so a test can reach a store that a sealer owns.
#[derive(Clone, Default)]
pub struct Memory {
    pub number: Rc<Cell<u32>>,
    pub saves: Rc<Cell<Save>>,
    pub is_unreadable: Rc<Cell<bool>>,
}

impl Memory {
    pub fn holding(number: u32) -> Self {
        Self { number: Rc::new(number.into()), ..Self::default() }
    }
}

impl EpochStore for Memory {
    type Error = Broken;

    fn load(&mut self) -> Result<u32, Broken> {
        if self.is_unreadable.get() { Err(Broken) } else { Ok(self.number.get()) }
    }

    fn save(&mut self, epochs_started: u32) -> Result<(), Broken> {
        assert!(epochs_started > self.number.get(), "a store is promised a greater number");
        if self.saves.get() != Save::FailsUnwritten {
            self.number.set(epochs_started);
        }
        if self.saves.get() == Save::Succeeds { Ok(()) } else { Err(Broken) }
    }
}

pub fn seal_error(cause: NotSent) -> SealError<Broken> {
    match cause {
        NotSent::TooLong => SealError::TooLong,
        NotSent::EpochsSpent => SealError::EpochsSpent,
        NotSent::SaveFailed => SealError::Store(Broken),
    }
}

pub fn open_error(cause: Refusal) -> OpenError {
    match cause {
        Refusal::TooShort => OpenError::TooShort,
        Refusal::TooLong => OpenError::TooLong,
        Refusal::UnknownFormat => OpenError::UnknownFormat,
        Refusal::Reflected => OpenError::Reflected,
        Refusal::TooOld => OpenError::TooOld,
        Refusal::Replay => OpenError::Replay,
        Refusal::WrongTag => OpenError::WrongTag,
    }
}

/// Opens a copy of `packet`, and checks that a refusal changes neither that copy nor the window.
pub fn open<A: LinkMode + AeadInOut, K: KeyForm>(
    opener: &mut Opener<A, K>,
    packet: &[u8],
) -> Result<Vec<u8>, OpenError> {
    let (mut copy, window) = (packet.to_vec(), opener.window());
    let outcome = opener.open(&mut copy).map(|message| message.to_vec());
    if outcome.is_err() {
        assert_eq!((&copy[..], opener.window()), (packet, window));
    }
    outcome
}

/// Seals into a buffer with room to spare, and checks that nothing but a packet is written to it.
pub fn seal<A: LinkMode, K: KeyForm>(
    sealer: &mut Sealer<A, Memory, K>,
    message: &[u8],
) -> Result<Vec<u8>, SealError<Broken>> {
    let blank = vec![0xee; message.len() + A::OVERHEAD + 3];
    let mut buffer = blank.clone();
    let outcome = sealer.seal(message, &mut buffer).map(|packet| packet.to_vec());
    let packet = outcome.as_deref().unwrap_or_default();
    assert!(buffer == [packet, &blank[packet.len()..]].concat());
    outcome
}
