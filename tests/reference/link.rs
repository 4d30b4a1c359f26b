//! Both ends of a link, written from `docs/link-format.md` alone.

use super::Model;
use std::collections::{BTreeMap, BTreeSet};

pub const DEVICE: u8 = 0;
pub const GATEWAY: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Eax = 1,
    Ocb = 2,
}

/// What both ends agree on. `cipher` is keyed with the link key, which has `key_len` bytes.
#[derive(Clone)]
pub struct Link {
    pub cipher: Model,
    pub key_len: usize,
    pub mode: Mode,
    pub tag_len: usize,
}

pub fn header(sender: u8, epoch: u32, sequence: u32) -> Vec<u8> {
    [&[0x10 + sender], &epoch.to_be_bytes()[1..], &sequence.to_be_bytes()].concat()
}

pub fn epoch_and_sequence(packet: &[u8]) -> (u32, u32) {
    let number = |bytes: &[u8]| bytes.iter().fold(0, |n, &byte| n << 8 | u32::from(byte));
    (number(&packet[1..4]), number(&packet[4..8]))
}

impl Link {
    pub fn epoch_limit(&self) -> u32 {
        if self.cipher.block_size == 8 { 1 << 18 } else { 1 << 24 }
    }

    pub fn budget(&self) -> u64 {
        if self.cipher.block_size == 8 { 1 << 15 } else { 1 << 44 }
    }

    pub fn cost(&self, message_len: usize) -> u64 {
        let blocks = message_len.div_ceil(self.cipher.block_size) as u64;
        match self.mode {
            Mode::Eax => 2 * blocks + 3,
            Mode::Ocb => blocks + 2,
        }
    }

    pub fn epoch_key(&self, header: &[u8]) -> Vec<u8> {
        let context = [&header[..4], &[self.mode as u8, self.tag_len as u8]].concat();
        self.cipher.derive(b"lwc link", &context, self.key_len)
    }

    fn cipher_and_nonce(&self, header: &[u8]) -> (Model, Vec<u8>) {
        let zeros = if self.mode == Mode::Ocb { 4 } else { self.cipher.block_size - 8 };
        (self.cipher.with_key(&self.epoch_key(header)), [&vec![0; zeros], header].concat())
    }

    pub fn packet(&self, header: &[u8], message: &[u8]) -> Vec<u8> {
        let (cipher, nonce) = self.cipher_and_nonce(header);
        let sealed = match self.mode {
            Mode::Eax => cipher.eax(&nonce, &[], message),
            Mode::Ocb => cipher.ocb(self.tag_len, &nonce, &[], message),
        };
        [header, &sealed[..message.len() + self.tag_len]].concat()
    }

    /// The message in a packet that is long enough, if its tag is right.
    fn message(&self, packet: &[u8]) -> Option<Vec<u8>> {
        let (header, ciphertext) = packet[..packet.len() - self.tag_len].split_at(8);
        let (cipher, nonce) = self.cipher_and_nonce(header);
        let message = match self.mode {
            // Counter mode is its own inverse.
            Mode::Eax => cipher.eax(&nonce, &[], ciphertext)[..ciphertext.len()].to_vec(),
            Mode::Ocb => cipher.ocb_unchecked_message(self.tag_len, &nonce, ciphertext),
        };
        (self.packet(header, &message) == packet).then_some(message)
    }
}

/// What becomes of an attempt to save the number of epochs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Save {
    #[default]
    Succeeds,
    FailsUnwritten,
    FailsWritten,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotSent {
    TooLong,
    EpochsSpent,
    SaveFailed,
}

struct Epoch {
    number: u32,
    packets: u32,
    spent: u64,
}

pub struct Sender {
    link: Link,
    sender: u8,
    /// The number in durable memory.
    pub epochs_started: u32,
    epoch: Option<Epoch>,
}

impl Sender {
    pub fn new(link: &Link, sender: u8, epochs_started: u32) -> Self {
        Self { link: link.clone(), sender, epochs_started, epoch: None }
    }

    pub fn restart(&mut self) {
        self.epoch = None;
    }

    /// `save` matters only if this message starts an epoch.
    pub fn send(&mut self, message: &[u8], save: Save) -> Result<Vec<u8>, NotSent> {
        let header = self.next_header(message.len(), save)?;
        Ok(self.link.packet(&header, message))
    }

    /// Counts a message as sent, without the slow work of sealing it.
    pub fn next_header(&mut self, message_len: usize, save: Save) -> Result<Vec<u8>, NotSent> {
        let (cost, budget) = (self.link.cost(message_len), self.link.budget());
        if cost > budget {
            return Err(NotSent::TooLong);
        }
        let has_room = |epoch: &Epoch| epoch.spent + cost <= budget && epoch.packets != u32::MAX;
        if !self.epoch.as_ref().is_some_and(has_room) {
            self.start_epoch(save)?;
        }
        let epoch = self.epoch.as_mut().unwrap();
        let header = header(self.sender, epoch.number, epoch.packets);
        epoch.packets += 1;
        epoch.spent += cost;
        Ok(header)
    }

    fn start_epoch(&mut self, save: Save) -> Result<(), NotSent> {
        let number = self.epochs_started;
        if number >= self.link.epoch_limit() {
            return Err(NotSent::EpochsSpent);
        }
        if save != Save::FailsUnwritten {
            self.epochs_started = number + 1;
        }
        if save != Save::Succeeds {
            return Err(NotSent::SaveFailed);
        }
        self.epoch = Some(Epoch { number, packets: 0, spent: 0 });
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    TooShort,
    TooLong,
    UnknownFormat,
    Reflected,
    TooOld,
    Replay,
    WrongTag,
}

#[derive(Clone)]
pub struct Receiver {
    link: Link,
    this_end: u8,
    /// Every sequence number accepted in each of the two highest epochs.
    accepted: BTreeMap<u32, BTreeSet<u32>>,
}

impl Receiver {
    pub fn new(link: &Link, this_end: u8) -> Self {
        Self { link: link.clone(), this_end, accepted: BTreeMap::new() }
    }

    pub fn receive(&mut self, packet: &[u8]) -> Result<Vec<u8>, Refusal> {
        if packet.len() < 8 + self.link.tag_len {
            return Err(Refusal::TooShort);
        }
        if self.link.cost(packet.len() - 8 - self.link.tag_len) > self.link.budget() {
            return Err(Refusal::TooLong);
        }
        let (epoch, sequence) = epoch_and_sequence(packet);
        let known_start = [0x10, 0x11].contains(&packet[0]);
        if !known_start || epoch >= self.link.epoch_limit() || sequence == u32::MAX {
            return Err(Refusal::UnknownFormat);
        }
        if packet[0] == 0x10 + self.this_end {
            return Err(Refusal::Reflected);
        }
        if self.accepted.len() == 2 && self.accepted.keys().all(|&known| epoch < known) {
            return Err(Refusal::TooOld);
        }
        if let Some(sequences) = self.accepted.get(&epoch) {
            if sequences.last().unwrap().saturating_sub(sequence) > 64 {
                return Err(Refusal::TooOld);
            }
            if sequences.contains(&sequence) {
                return Err(Refusal::Replay);
            }
        }
        let message = self.link.message(packet).ok_or(Refusal::WrongTag)?;
        self.accepted.entry(epoch).or_default().insert(sequence);
        if self.accepted.len() > 2 {
            self.accepted.pop_first();
        }
        Ok(message)
    }

    pub fn saved_window(&self) -> Vec<u8> {
        let mut bytes = vec![1];
        for (epoch, sequences) in self.accepted.iter().rev() {
            let highest = *sequences.last().unwrap();
            let was_accepted =
                |k: &u32| highest.checked_sub(k + 1).is_some_and(|n| sequences.contains(&n));
            let below: u64 = (0..64).filter(was_accepted).map(|k| 1 << k).sum();
            bytes.extend(epoch.to_be_bytes());
            bytes.extend((highest + 1).to_be_bytes());
            bytes.extend(below.to_be_bytes());
        }
        bytes.resize(33, 0);
        bytes
    }
}

/// The contents of a `FileStore` that holds `number`.
pub fn store_file(number: u32) -> Vec<u8> {
    let copy = [&b"lwc-epo\x01"[..], &number.to_be_bytes(), &(!number).to_be_bytes()].concat();
    [&copy[..], &[0; 4096 - 16], &copy].concat()
}
