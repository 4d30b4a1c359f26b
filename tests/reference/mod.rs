//! The ciphers, modes and formats as their specifications state them. Slow, not constant-time, and
//! sharing no code with the crates.

mod derive;
mod eax;
pub mod image;
mod inverse;
pub mod link;
mod ocb;
mod rounds;

/// A keyed cipher. `big_endian` is the byte order of its blocks and its key.
#[derive(Clone)]
pub struct Model {
    family: String,
    block_size: usize,
    big_endian: bool,
    round_keys: Vec<u64>,
}

const Z: [&[u8; 62]; 5] = [
    b"11111010001001010110000111001101111101000100101011000011100110",
    b"10001110111110010011000010110101000111011111001001100001011010",
    b"10101111011100000011010010011000101000010001111110010110110011",
    b"11011011101011000110010111100000010010001010011100110100001111",
    b"11010001111001101011011000100000010111000011001010010011101111",
];

/// Block bits, key bits, Speck's rounds, Simon's and Simeck's rounds, and Simon's sequence.
const PARAMETERS: [[usize; 5]; 10] = [
    [32, 64, 22, 32, 0],
    [48, 72, 22, 36, 0],
    [48, 96, 23, 36, 1],
    [64, 96, 26, 42, 2],
    [64, 128, 27, 44, 3],
    [96, 96, 28, 52, 2],
    [96, 144, 29, 54, 3],
    [128, 128, 32, 68, 2],
    [128, 192, 33, 69, 3],
    [128, 256, 34, 72, 4],
];

const S: [u8; 16] = [0xc, 0, 0xf, 0xa, 2, 0xb, 9, 5, 8, 3, 0xd, 7, 1, 0xe, 6, 4];
const P: [usize; 16] = [5, 0, 1, 4, 7, 12, 3, 8, 13, 6, 9, 2, 15, 10, 11, 14];

impl Model {
    pub fn new(family: &str, block_size: usize, big_endian: bool, key: &[u8]) -> Self {
        let mut model = Self { family: family.into(), block_size, big_endian, round_keys: vec![] };
        model.round_keys = if family == "Twine" { twine_keys(key) } else { model.word_keys(key) };
        model
    }

    fn mask(&self, value: u64) -> u64 {
        value & (u64::MAX >> (64 - 4 * self.block_size))
    }

    fn rol(&self, word: u64, amount: usize) -> u64 {
        self.mask(word << amount | word >> (4 * self.block_size - amount))
    }

    fn ror(&self, word: u64, amount: usize) -> u64 {
        self.rol(word, 4 * self.block_size - amount)
    }

    /// The words of a block or key, least significant first.
    fn words(&self, bytes: &[u8]) -> Vec<u64> {
        let mut bytes = bytes.to_vec();
        if self.big_endian {
            bytes.reverse();
        }
        let number = |word: &[u8]| word.iter().rev().fold(0, |n, &byte| n << 8 | u64::from(byte));
        bytes.chunks(self.block_size / 2).map(number).collect()
    }

    fn round(&self, x: u64, y: u64, key: u64) -> (u64, u64) {
        match self.family.as_str() {
            "Speck" => {
                let (a, b) = if self.block_size == 4 { (7, 2) } else { (8, 3) };
                let x = self.mask(self.ror(x, a).wrapping_add(y)) ^ key;
                (x, self.rol(y, b) ^ x)
            }
            "Simon" => (y ^ (self.rol(x, 1) & self.rol(x, 8)) ^ self.rol(x, 2) ^ key, x),
            _ => (y ^ (x & self.rol(x, 5)) ^ self.rol(x, 1) ^ key, x),
        }
    }

    fn word_keys(&self, key: &[u8]) -> Vec<u64> {
        let sizes = [8 * self.block_size, 8 * key.len()];
        let [_, _, speck_rounds, rounds, z] = *PARAMETERS.iter().find(|p| p[..2] == sizes).unwrap();
        let mut k = self.words(key);
        let (m, c) = (k.len(), self.mask(!3));
        match self.family.as_str() {
            "Speck" => {
                let mut l = k.split_off(1);
                for i in 0..speck_rounds - 1 {
                    let (next_l, next_k) = self.round(l[i], k[i], i as u64);
                    l.push(next_l);
                    k.push(next_k);
                }
            }
            "Simon" => {
                for i in 0..rounds - m {
                    let t = self.ror(k[i + m - 1], 3) ^ if m == 4 { k[i + 1] } else { 0 };
                    k.push(c ^ u64::from(Z[z][i % 62] - b'0') ^ k[i] ^ t ^ self.ror(t, 1));
                }
            }
            _ => {
                let (mut s, tap) =
                    if self.block_size == 8 { (vec![1; 6], 1) } else { (vec![1; 5], 2) };
                for i in 0..rounds - m {
                    s.push(s[i + tap] ^ s[i]);
                    k.push(self.round(k[i + 1], k[i], c ^ s[i]).0);
                }
            }
        }
        k
    }

    fn encrypt_block(&self, block: &[u8]) -> Vec<u8> {
        if self.family == "Twine" {
            return twine_encrypt(&self.round_keys, block);
        }
        let words = self.words(block);
        let start = (words[1], words[0]);
        let (x, y) = self.round_keys.iter().fold(start, |(x, y), &key| self.round(x, y, key));
        let mut bytes = [y, x].map(|word| word.to_le_bytes()[..block.len() / 2].to_vec()).concat();
        if self.big_endian {
            bytes.reverse();
        }
        bytes
    }

    pub fn ecb(&self, data: &[u8]) -> Vec<u8> {
        data.chunks(self.block_size).flat_map(|block| self.encrypt_block(block)).collect()
    }

    pub fn cbc(&self, iv: &[u8], data: &[u8]) -> Vec<u8> {
        let mut output = iv.to_vec();
        for (i, block) in data.chunks(self.block_size).enumerate() {
            output.extend(self.encrypt_block(&xor(block, &output[i * self.block_size..])));
        }
        output.split_off(self.block_size)
    }

    /// Counter mode from byte `position` on. `digits` are the bytes of the block that count, least
    /// significant first.
    pub fn ctr(&self, digits: &[usize], iv: &[u8], position: u128, data: &[u8]) -> Vec<u8> {
        let size = self.block_size as u128;
        let skip = (position % size) as usize;
        let mut keystream = vec![];
        for index in (position / size..).take((skip + data.len()).div_ceil(self.block_size)) {
            let (mut block, mut carry) = (iv.to_vec(), index);
            for &digit in digits {
                carry += u128::from(block[digit]);
                (block[digit], carry) = (carry as u8, carry >> 8);
            }
            keystream.extend(self.encrypt_block(&block));
        }
        xor(data, keystream.get(skip..).unwrap_or_default())
    }
}

/// The bytes of a block that count in this mode, least significant first.
pub fn digits(counting: lwc::Counting, block_size: usize) -> Vec<usize> {
    match counting {
        lwc::Counting::Be => (0..block_size).rev().collect(),
        lwc::Counting::Le => (0..block_size).collect(),
        lwc::Counting::HalfLe => (0..block_size / 2).collect(),
    }
}

pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

fn nibbles(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).collect()
}

fn twine_keys(key: &[u8]) -> Vec<u64> {
    let mut w = nibbles(key);
    let long = key.len() == 16;
    let taps = if long { [2, 3, 12, 15, 17, 18, 28, 31] } else { [1, 3, 4, 6, 13, 14, 15, 16] };
    let (mut keys, mut con) = (vec![], 1);
    for _ in 0..36 {
        keys.push(taps.iter().fold(0, |key, &tap| key << 4 | u64::from(w[tap])));
        w[1] ^= S[usize::from(w[0])];
        w[4] ^= S[usize::from(w[16])];
        if long {
            w[23] ^= S[usize::from(w[30])];
        }
        w[7] ^= con >> 3;
        w[19] ^= con & 7;
        w[..4].rotate_left(1);
        w.rotate_left(4);
        con = if con >= 32 { con << 1 ^ 0x43 } else { con << 1 };
    }
    keys
}

fn twine_encrypt(keys: &[u64], block: &[u8]) -> Vec<u8> {
    let mut x = nibbles(block);
    for (round, key) in keys.iter().enumerate() {
        for j in 0..8 {
            x[2 * j + 1] ^= S[usize::from(x[2 * j] ^ (key >> (28 - 4 * j)) as u8 & 15)];
        }
        if round + 1 < keys.len() {
            for (h, nibble) in x.clone().into_iter().enumerate() {
                x[P[h]] = nibble;
            }
        }
    }
    x.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect()
}
