//! Images have the bytes that the page and the model give.

use crate::common::reference::{Model, image::Images};
use crate::support::{SALT, Simon, Speck, key, open, plaintext, speck_model};
use hex_literal::hex;
use lwc_modes::image::{self, HEADER_BYTES, ImageCipher, MAX_CHUNK_BYTES, Sealer, TAG_BYTES};

fn seal_with_salt<C: ImageCipher>(chunk_len: usize, plaintext: &[u8]) -> Vec<u8> {
    let mut sealer = Sealer::<C>::new(&key::<C>(), chunk_len, SALT).unwrap();
    let (mut sealed, mut chunks) =
        (sealer.header().to_bytes().to_vec(), plaintext.chunks(chunk_len));
    while !sealer.is_finished() {
        let chunk = chunks.next().unwrap_or_default();
        let mut buffer = [chunk, &[0; TAG_BYTES]].concat();
        sealed.extend(sealer.seal_chunk(&mut buffer, chunk.len()).unwrap());
    }
    sealed
}

/// If this fails, images in the field no longer open.
#[test]
fn the_pages_vector() {
    let parts: [&[u8]; 3] = [
        &hex!(
            "6c77632d696d67 01 537065636b3132385f313238206c6500 00000008 a0a1a2a3a4a5a6a7a8a9aaabacadaeaf"
        ),
        &hex!("e436f99917060216 b0910ef9a9f5108e890036c44b4f28e8"),
        &hex!("2fd5cb93 a0cf9c6ce1a797f972456ca521ffa659"),
    ];
    for part in parts.into_iter().chain([&speck_model().image_key(parts[0])[..]]) {
        let digits: String = part.iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(include_str!("../../docs/images.md").contains(&format!("`{digits}`")), "{digits}");
    }
    assert_eq!(speck_model().seal(8, &SALT, b"firmware 2.0"), parts.concat());
    assert_eq!(seal_with_salt::<Speck>(8, b"firmware 2.0"), parts.concat());
    assert_eq!(open::<Speck>(&key::<Speck>(), &parts.concat()).unwrap(), b"firmware 2.0");
}

#[test]
fn the_aead_stream_crate_opens_an_image() {
    let sealed = seal_with_salt::<Speck>(40, &plaintext(100));
    let (header, chunks) = sealed.split_at(HEADER_BYTES);
    let image_key = lwc_modes::derive_key::<Speck>(&key::<Speck>(), b"lwc image", header);
    let mut stream = aead_stream::DecryptorBE32::<ocb3::Ocb3<Speck>>::new(
        &image_key,
        SALT[..7].try_into().unwrap(),
    );
    let first = stream.decrypt_next(&chunks[..56]).unwrap();
    let second = stream.decrypt_next(&chunks[56..112]).unwrap();
    assert_eq!(
        [first, second, stream.decrypt_last(&chunks[112..]).unwrap()].concat(),
        plaintext(100)
    );
}

fn check<C: ImageCipher>(model: &Images, chunk_len: usize, len: usize) {
    let plaintext = plaintext(len);
    let expected = model.seal(chunk_len, &SALT, &plaintext);
    assert_eq!(seal_with_salt::<C>(chunk_len, &plaintext), expected, "{chunk_len}, {len}");
    assert_eq!(open::<C>(&key::<C>(), &expected), Ok(plaintext));
}

#[test]
fn every_length_around_the_ends_of_chunks() {
    let model = &speck_model();
    for chunk_len in [1, 2, 15, 16, 17, 33] {
        (0..=3 * chunk_len + 1).for_each(|len| check::<Speck>(model, chunk_len, len));
    }
    for len in [0, 1023, 1024, 1025, 2048, 5000] {
        check::<Speck>(model, 1024, len);
    }
    // A chunk's number needs a second byte.
    check::<Speck>(model, 1, 300);
    check::<Speck>(model, MAX_CHUNK_BYTES as usize, 100);
}

#[test]
fn a_longer_key_and_the_other_byte_order() {
    let cipher = Model::new("Simon", 16, true, &key::<Simon>());
    let model = &Images { cipher, key_len: 32, name: "Simon128_256 be" };
    for len in [0, 1, 199, 200, 450] {
        check::<Simon>(model, 200, len);
    }
}

#[test]
fn each_image_gets_a_salt_of_its_own() {
    let [first, second] = [(); 2].map(|()| {
        let mut sealed = vec![];
        image::seal::<Speck>(&key::<Speck>(), 32, &plaintext(70)[..], &mut sealed).unwrap();
        assert_eq!(speck_model().open(&sealed), Some(plaintext(70)));
        sealed
    });
    for part in [28..36, 36..HEADER_BYTES, HEADER_BYTES..HEADER_BYTES + 32] {
        assert_ne!(first[part.clone()], second[part]);
    }
}
