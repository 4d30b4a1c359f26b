//! A sealed image is the model's, and once altered in any way gives out no plaintext.

use crate::Wide;
use arbitrary::Arbitrary;
use lwc_fuzz::reference::{Model, image::Images};
use lwc_fuzz::{message, plant_fault};
use lwc_modes::image::{ImageError, Sealer, TAG_BYTES, check_then_open};

#[derive(Arbitrary, Debug)]
pub struct Image {
    salt: [u8; 16],
    chunk_len: u8,
    len: u8,
    damage: Damage,
}

#[derive(Arbitrary, Debug)]
enum Damage {
    None,
    Change {
        at: u16,
        bits: u8,
    },
    /// Cuts the image, and puts any bytes after the cut.
    ReplaceEnd {
        at: u16,
        bytes: Vec<u8>,
    },
}

impl Image {
    pub fn check(&self, key: &[u8; 16]) {
        let chunk_len = usize::from(self.chunk_len) + 1;
        let plaintext = message(usize::from(self.len) % (4 * chunk_len));
        let mut sealer = Sealer::<Wide>::new(key.into(), chunk_len, self.salt).unwrap();
        let mut sealed = sealer.header().to_bytes().to_vec();
        let mut chunks = plaintext.chunks(chunk_len);
        while !sealer.is_finished() {
            let chunk = chunks.next().unwrap_or_default();
            let mut buffer = [chunk, &[0; TAG_BYTES]].concat();
            sealed.extend(sealer.seal_chunk(&mut buffer, chunk.len()).unwrap());
        }
        plant_fault(&mut sealed);
        let cipher = Model::new("Speck", 16, false, key);
        let model = Images { cipher, key_len: 16, name: "Speck128_128 le" };
        assert_eq!(sealed, model.seal(chunk_len, &self.salt, &plaintext));

        let mut received = sealed.clone();
        match self.damage {
            Damage::None => {}
            Damage::Change { at, bits } => received[usize::from(at) % sealed.len()] ^= bits,
            Damage::ReplaceEnd { at, ref bytes } => {
                received = [&sealed[..usize::from(at) % (sealed.len() + 1)], bytes].concat();
            }
        }
        let (mut buffer, mut taken) = (vec![0; 256 + TAG_BYTES], None::<Vec<u8>>);
        let outcome =
            check_then_open::<Wide, ImageError>(key.into(), &received, &mut buffer, |chunk| {
                taken.get_or_insert_default().extend(chunk);
                Ok(())
            });
        let expected =
            if received == sealed { Some(plaintext.into()) } else { model.open(&received) };
        assert_eq!((outcome.is_ok(), taken), (expected.is_some(), expected));
    }
}
