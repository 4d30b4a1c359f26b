//! An ID stays in its range and decrypts to its value, alone or among others.

use crate::Wide;
use arbitrary::Arbitrary;
use lwc_modes::Ids;

#[derive(Arbitrary, Debug)]
pub struct Range {
    size: u128,
    shift: u8,
    tweak_len: u8,
    count: u8,
    first: u128,
    stride: u128,
}

impl Range {
    pub fn check(&self, key: &[u8; 16]) {
        // A smaller range runs the same code, but up to thousands of times for each value.
        let size = (self.size >> (self.shift % 128)).max(1 << 18);
        let tweak = lwc_fuzz::message(usize::from(self.tweak_len % 40));
        let ids = Ids::<Wide>::new(key.into(), size, &tweak).unwrap();
        let value = |i: u8| self.first.wrapping_add(self.stride.wrapping_mul(i.into())) % size;
        let values = Vec::from_iter((0..self.count % 40).map(value).chain([size - 1]));

        let mut all = values.clone();
        ids.encrypt_all(&mut all).unwrap();
        for (&value, &id) in values.iter().zip(&all) {
            assert_eq!((ids.encrypt(value), ids.decrypt(id)), (Ok(id), Ok(value)));
        }
        ids.decrypt_all(&mut all).unwrap();
        assert_eq!(all, values);
        assert!(ids.encrypt(size).is_err() && ids.decrypt(size).is_err());
    }
}
