//! Sealed images, written from the format section of `docs/images.md` alone.

use super::Model;

pub const HEADER_LEN: usize = 44;

/// `cipher` is keyed with the user's key, which has `key_len` bytes. `name` includes the byte order.
pub struct Images {
    pub cipher: Model,
    pub key_len: usize,
    pub name: &'static str,
}

fn nonce(header: &[u8], number: usize, is_last: bool) -> Vec<u8> {
    [&header[28..35], &(number as u32).to_be_bytes(), &[u8::from(is_last)]].concat()
}

impl Images {
    pub fn header(&self, chunk_len: usize, salt: &[u8]) -> Vec<u8> {
        let mut name = self.name.as_bytes().to_vec();
        name.resize(16, 0);
        [b"lwc-img\x01", &name[..], &(chunk_len as u32).to_be_bytes(), salt].concat()
    }

    pub fn image_key(&self, header: &[u8]) -> Vec<u8> {
        self.cipher.derive(b"lwc image", header, self.key_len)
    }

    pub fn seal(&self, chunk_len: usize, salt: &[u8], plaintext: &[u8]) -> Vec<u8> {
        let header = self.header(chunk_len, salt);
        let cipher = self.cipher.with_key(&self.image_key(&header));
        let mut chunks: Vec<&[u8]> = plaintext.chunks(chunk_len).collect();
        if plaintext.len().is_multiple_of(chunk_len) {
            chunks.push(&[]);
        }
        let mut image = header.clone();
        for (number, chunk) in chunks.into_iter().enumerate() {
            let nonce = nonce(&header, number, chunk.len() < chunk_len);
            image.extend(cipher.ocb(16, &nonce, &[], chunk));
        }
        image
    }

    /// The plaintext, if sealing it again gives exactly `image`.
    pub fn open(&self, image: &[u8]) -> Option<Vec<u8>> {
        let (header, chunks) = image.split_at_checked(HEADER_LEN)?;
        let chunk_len = u32::from_be_bytes(header[24..28].try_into().unwrap()) as usize;
        if !(1..=1 << 20).contains(&chunk_len) {
            return None;
        }
        let cipher = self.cipher.with_key(&self.image_key(header));
        let mut plaintext = vec![];
        for (number, chunk) in chunks.chunks(chunk_len + 16).enumerate() {
            let ciphertext = &chunk[..chunk.len().checked_sub(16)?];
            let nonce = nonce(header, number, ciphertext.len() < chunk_len);
            plaintext.extend(cipher.ocb_unchecked_message(16, &nonce, ciphertext));
        }
        (self.seal(chunk_len, &header[28..], &plaintext) == image).then_some(plaintext)
    }
}
