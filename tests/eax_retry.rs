//! A batch that is run again leaves each finished packet as it is.

mod common;

use common::on_each_backend;
use lwc_modes::aead::{AeadInOut, KeyInit};
use lwc_modes::{Eax, Packet, PacketError};
use lwc_speck::Speck64_128;

type Link = Eax<Speck64_128>;

const KEY: [u8; 16] = [1; 16];
const NONCE: [u8; 8] = [2; 8];
const MESSAGE: &[u8] = b"open the valve";

fn unsealed() -> Vec<u8> {
    [MESSAGE, &[0; 8]].concat()
}

fn sealed() -> Vec<u8> {
    let mut buffer = MESSAGE.to_vec();
    Link::new(&KEY.into()).encrypt_in_place(&NONCE.into(), b"", &mut buffer).unwrap();
    buffer
}

/// Runs `test` on batches of copies of `buffer` that end with a packet that is too short. The
/// smaller batch is done a packet at a time, and the larger in lanes.
fn on_batches(buffer: &[u8], test: impl Fn(&mut [Packet<'_, Link>], usize)) -> Vec<u8> {
    let (key, mut left) = (KEY.into(), vec![]);
    on_each_backend(|_| {
        for good in [1, 20] {
            let mut buffers = [vec![buffer.to_vec(); good], vec![vec![0; 7]]].concat();
            let packet = |buffer| Packet::new(&key, NONCE.into(), b"", buffer);
            test(&mut Vec::from_iter(buffers.iter_mut().map(Vec::as_mut_slice).map(packet)), good);
            left.extend(buffers.drain(..good));
        }
    });
    left.dedup();
    assert_eq!(left.len(), 1, "the buffers differ");
    left.remove(0)
}

#[test]
fn sealing_again_leaves_the_ciphertext() {
    let left = on_batches(&unsealed(), |batch, good| {
        assert_eq!(Link::seal_batch(batch).last(), Some(Err(PacketError::TooShort)));
        assert!(Link::seal_batch(&mut batch[..good]).all(|again| again == Ok(&sealed())));
    });
    assert_eq!(left, sealed());
}

#[test]
fn sealing_again_takes_up_the_packets_that_were_left_out() {
    let left = on_batches(&unsealed(), |batch, good| {
        assert!(Link::seal_batch(&mut batch[..good / 2]).all(|first| first.is_ok()));
        assert!(Link::seal_batch(&mut batch[..good]).all(|again| again == Ok(&sealed())));
    });
    assert_eq!(left, sealed());
}

#[test]
fn opening_again_gives_the_same_message() {
    let left = on_batches(&sealed(), |batch, good| {
        assert_eq!(Link::open_batch(batch).last(), Some(Err(PacketError::TooShort)));
        assert!(Link::open_batch(&mut batch[..good]).all(|again| again == Ok(MESSAGE)));
    });
    assert!(left.starts_with(MESSAGE));
}

/// Sealing it would take the keystream off a ciphertext that nobody has vouched for.
#[test]
fn a_packet_with_a_wrong_tag_cannot_be_sealed() {
    let mut forged = sealed();
    *forged.last_mut().unwrap() ^= 1;
    let left = on_batches(&forged, |batch, good| {
        let (batch, refusal) = (&mut batch[..good], Err(PacketError::WrongTag));
        assert!(Link::open_batch(batch).all(|opened| opened == refusal));
        assert!(Link::seal_batch(batch).all(|sealed| sealed == refusal));
    });
    assert_eq!(left, forged);
}

#[test]
fn one_batch_can_be_sealed_opened_and_sealed_again() {
    let left = on_batches(&unsealed(), |batch, good| {
        let batch = &mut batch[..good];
        assert!(Link::seal_batch(batch).all(|first| first == Ok(&sealed())));
        assert!(Link::open_batch(batch).all(|opened| opened == Ok(MESSAGE)));
        assert!(Link::seal_batch(batch).all(|again| again == Ok(&sealed())));
    });
    assert_eq!(left, sealed());
}
