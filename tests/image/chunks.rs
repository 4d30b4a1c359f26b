//! A chunk at a time. After each error, the image goes on as if the call had not been made.

use crate::support::{SALT, Speck, key, plaintext, speck_model};
use lwc_modes::image::ImageError::{
    self, BufferTooSmall, ChunkTooLong, PastTheEnd, Truncated, WrongTag,
};
use lwc_modes::image::{HEADER_BYTES, Header, Opener, Sealer};

/// A header, a full chunk of 20 bytes, and a last one of 5.
fn parts() -> [Vec<u8>; 3] {
    let sealed = speck_model().seal(20, &SALT, &plaintext(25));
    let (header, chunks) = sealed.split_at(HEADER_BYTES);
    [header, &chunks[..36], &chunks[36..]].map(<[u8]>::to_vec)
}

fn sealer() -> Sealer<Speck> {
    Sealer::new(&key::<Speck>(), 20, SALT).unwrap()
}

fn opener() -> Opener<Speck> {
    Opener::new(&key::<Speck>(), &Header::read(&parts()[0]).unwrap()).unwrap()
}

fn refused_seal(sealer: &mut Sealer<Speck>, room: usize, len: usize) -> ImageError {
    let mut buffer = plaintext(room);
    let cause = sealer.seal_chunk(&mut buffer, len).unwrap_err();
    assert_eq!(buffer, plaintext(room));
    cause
}

fn refused_open(opener: &mut Opener<Speck>, chunk: &[u8]) -> ImageError {
    let mut buffer = chunk.to_vec();
    let cause = opener.open_chunk(&mut buffer).unwrap_err();
    assert_eq!(buffer, chunk);
    cause
}

#[test]
fn a_sealers_errors_change_nothing() {
    let (sealer, [_, first, last]) = (&mut sealer(), parts());
    for (chunk, expected) in plaintext(25).chunks(20).zip([first, last]) {
        assert_eq!(refused_seal(sealer, 35, 20), BufferTooSmall { needed: 36 });
        assert_eq!(refused_seal(sealer, 15, 0), BufferTooSmall { needed: 16 });
        assert_eq!(refused_seal(sealer, 40, usize::MAX), BufferTooSmall { needed: usize::MAX });
        assert_eq!(refused_seal(sealer, 40, 21), ChunkTooLong);
        assert!(!sealer.is_finished());
        let mut buffer = [chunk, &[0xee; 20]].concat();
        assert_eq!(sealer.seal_chunk(&mut buffer, chunk.len()).unwrap(), expected);
        assert_eq!(buffer[expected.len()..], [0xee; 4]);
    }
    assert!(sealer.is_finished());
    assert_eq!([0, 20].map(|len| refused_seal(sealer, 40, len)), [PastTheEnd; 2]);
}

#[test]
fn an_openers_errors_change_nothing() {
    let (opener, [_, first, last]) = (&mut opener(), parts());
    let chunks = [(0, &first, &last), (1, &last, &first)];
    for ((chunk, right, misplaced), expected) in chunks.into_iter().zip(plaintext(25).chunks(20)) {
        let damaged = [&[!right[0]], &right[1..]].concat();
        assert_eq!(refused_open(opener, &damaged), WrongTag { chunk });
        assert_eq!(refused_open(opener, misplaced), WrongTag { chunk });
        assert_eq!(refused_open(opener, &right[..15]), Truncated);
        assert_eq!(refused_open(opener, &[7; 37]), ChunkTooLong);
        assert_eq!(opener.finish(), Err(Truncated));
        assert_eq!(opener.open_chunk(&mut right.clone()).unwrap(), expected);
    }
    assert_eq!([&last[..], &[]].map(|chunk| refused_open(opener, chunk)), [PastTheEnd; 2]);
    assert_eq!(opener.finish(), Ok(()));

    opener.rewind();
    assert_eq!(opener.finish(), Err(Truncated));
    assert_eq!(opener.open_chunk(&mut first.clone()).unwrap(), plaintext(20));
}

#[test]
fn debug_shows_no_key() {
    let fields = format!("{{ header: {:?}, next: Some(0) }}", sealer().header());
    assert_eq!(format!("{:?}", sealer()), format!("Sealer {fields}"));
    assert_eq!(format!("{:?}", opener()), format!("Opener {fields}"));
}
