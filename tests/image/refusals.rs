//! Whole images that must not open. `open` checks each time that `take` is never called.

use crate::support::{SALT, Simon, Speck, key, open, plaintext, speck_model};
use lwc_modes::image::ImageError::{self, ChunkSize, NotAnImage, OtherCipher, Truncated, WrongTag};
use lwc_modes::image::{self, HEADER_BYTES, Header, TAG_BYTES};

const CHUNK: usize = 20;
const SEALED_CHUNK: usize = CHUNK + TAG_BYTES;

/// The last chunk is empty in the first of these, and one byte short of full in the last.
const LENGTHS: [usize; 3] = [3 * CHUNK, 3 * CHUNK + 7, 4 * CHUNK - 1];

fn sealed(len: usize) -> Vec<u8> {
    speck_model().seal(CHUNK, &SALT, &plaintext(len))
}

fn refusal(sealed: &[u8]) -> ImageError {
    open::<Speck>(&key::<Speck>(), sealed).unwrap_err()
}

fn wrong_tag_at(offset: usize) -> ImageError {
    WrongTag { chunk: (offset.saturating_sub(HEADER_BYTES) / SEALED_CHUNK) as u32 }
}

#[test]
fn cut_at_any_length() {
    for whole in LENGTHS.map(sealed) {
        for len in 0..whole.len() {
            let expected = match len {
                0..7 => NotAnImage,
                7..HEADER_BYTES => Truncated,
                _ if (len - HEADER_BYTES) % SEALED_CHUNK < TAG_BYTES => Truncated,
                _ => wrong_tag_at(len),
            };
            assert_eq!(refusal(&whole[..len]), expected, "{len}");
        }
    }
}

#[test]
fn trailing_bytes() {
    for whole in LENGTHS.map(sealed) {
        let erased_flash = (1..=2 * SEALED_CHUNK).map(|len| vec![0xff; len]);
        for extra in erased_flash.chain([whole.clone()]) {
            assert_eq!(refusal(&[&whole[..], &extra].concat()), WrongTag { chunk: 3 });
        }
    }
}

#[test]
fn chunks_that_are_reordered_repeated_or_missing() {
    let whole = sealed(LENGTHS[1]);
    let (header, chunks) = whole.split_at(HEADER_BYTES);
    let chunks = Vec::from_iter(chunks.chunks(SEALED_CHUNK));
    let orders: [(&[usize], u32); 7] = [
        (&[1, 0, 2, 3], 0),
        (&[0, 2, 1, 3], 1),
        (&[0, 1, 3, 2], 2),
        (&[0, 0, 1, 2, 3], 1),
        (&[0, 1, 2, 3, 3], 3),
        (&[0, 1, 3], 2),
        (&[3], 0),
    ];
    for (order, chunk) in orders {
        let body = Vec::from_iter(order.iter().map(|&number| chunks[number])).concat();
        assert_eq!(refusal(&[header, &body].concat()), WrongTag { chunk }, "{order:?}");
    }
}

#[test]
fn a_chunk_from_another_image() {
    // Only the part of the salt that is not in the nonce differs, so the key must tell them apart.
    let mut salt = SALT;
    salt[15] ^= 1;
    let (whole, other) =
        (sealed(LENGTHS[1]), speck_model().seal(CHUNK, &salt, &plaintext(LENGTHS[1])));
    for start in (HEADER_BYTES..whole.len()).step_by(SEALED_CHUNK) {
        let end = whole.len().min(start + SEALED_CHUNK);
        let mixed = [&whole[..start], &other[start..end], &whole[end..]].concat();
        assert_eq!(refusal(&mixed), wrong_tag_at(start));
    }
}

#[test]
fn any_byte_changed() {
    let whole = sealed(LENGTHS[1]);
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 2;
        let expected = match at {
            0..7 => NotAnImage,
            7 => ImageError::UnknownVersion(3),
            8..24 => OtherCipher,
            24 => ChunkSize((2 << 24) + CHUNK as u64),
            _ => wrong_tag_at(at),
        };
        assert_eq!(refusal(&changed), expected, "{at}");
        assert_eq!(speck_model().open(&changed), None);
    }
}

#[test]
fn another_key_or_cipher() {
    let whole = sealed(5);
    assert_eq!(open::<Speck>(&[1; 16].into(), &whole), Err(WrongTag { chunk: 0 }));
    assert_eq!(open::<Simon>(&key::<Simon>(), &whole), Err(OtherCipher));
    assert_eq!(Header::read(&whole).unwrap().cipher_name(), "Speck128_128 le");
    assert_eq!(refusal(&[&whole[..21], b"be", &whole[23..]].concat()), OtherCipher);
}

#[test]
fn a_name_that_could_drive_a_terminal_is_not_shown() {
    let mut whole = sealed(5);
    whole[8..12].copy_from_slice(b"\x1b[2J");
    assert_eq!(Header::read(&whole).unwrap().cipher_name(), "");
}

#[test]
fn check_then_open_needs_room_for_a_chunk_and_stops_when_take_fails() {
    let (whole, mut calls) = (sealed(LENGTHS[1]), 0);
    let mut attempt = |buffer: &mut [u8]| {
        image::check_then_open::<Speck, ImageError>(&key::<Speck>(), &whole, buffer, |_| {
            calls += 1;
            Err(ImageError::TooManyChunks)
        })
    };
    let too_small = ImageError::BufferTooSmall { needed: SEALED_CHUNK };
    assert_eq!(attempt(&mut [0; SEALED_CHUNK - 1]), Err(too_small));
    assert_eq!(attempt(&mut [0; SEALED_CHUNK]), Err(ImageError::TooManyChunks));
    assert_eq!(calls, 1);
}
