//! What the tests of images share.

use crate::common::reference::{Model, image::Images};
use lwc_modes::cipher::Key;
use lwc_modes::image::{self, ImageCipher, ImageError, TAG_BYTES};
use std::io::{self, ErrorKind};

pub type Speck = lwc_speck::Speck128_128;
pub type Simon = lwc_simon::be::Simon128_256;

pub const SALT: [u8; 16] = hex_literal::hex!("a0a1a2a3a4a5a6a7a8a9aaabacadaeaf");

/// The key `00 01 02` and so on.
pub fn key<C: ImageCipher>() -> Key<C> {
    Key::<C>::from_fn(|i| i as u8)
}

pub fn speck_model() -> Images {
    let cipher = Model::new("Speck", 16, false, &key::<Speck>());
    Images { cipher, key_len: 16, name: "Speck128_128 le" }
}

pub fn plaintext(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i * 73 / 5) as u8).collect()
}

pub fn cause_of(error: io::Error) -> ImageError {
    assert_eq!(error.kind(), ErrorKind::InvalidData);
    error.downcast().unwrap()
}

/// Opens an image both as a stream and in memory, and checks that the two agree.
pub fn open<C: ImageCipher>(key: &Key<C>, sealed: &[u8]) -> Result<Vec<u8>, ImageError> {
    let mut written = vec![];
    let streamed = image::open::<C>(key, sealed, &mut written).map_err(cause_of);

    let (mut taken, mut buffer) = (vec![], vec![0; image::MAX_CHUNK_BYTES as usize + TAG_BYTES]);
    let checked = image::check_then_open::<C, ImageError>(key, sealed, &mut buffer, |chunk| {
        assert_eq!(streamed, Ok(()), "`take` was called on an image that must be refused");
        taken.extend_from_slice(chunk);
        Ok(())
    });
    assert_eq!(checked, streamed);
    // Even a refused stream gives out nothing but the start of what was sealed.
    assert!(streamed.is_ok() || written == plaintext(written.len()));
    streamed.map(|()| {
        assert!(taken == written);
        taken
    })
}
