//! Programs that encrypt integers. Their rows write the key and the values big-endian.

use crate::case::Case;
use cipher::KeyInit;
use lwc_modes::IntegerCipher;
use lwc_speck::be::{Speck32_64, Speck48_96};

pub fn check(case: &Case) {
    let [plain, secret] = [&case.plaintext, &case.ciphertext].map(|bytes| {
        let (first, second) = bytes.split_at(bytes.len() / 2);
        let halves = match case.order {
            "int" => [first, second],
            // The integer of generic-speck has `y` on top, and ours has `x`.
            "int_halves_swapped" => [second, first],
            _ => case.unknown(),
        };
        halves.concat().into_iter().fold(0, |value, byte| value << 8 | u64::from(byte))
    });
    let (encrypted, decrypted) = match case.cipher {
        "speck32/64" => {
            let cipher = Speck32_64::new(&case.array(&case.key));
            let [plain, secret] = [plain, secret].map(|value| value.try_into().unwrap());
            (cipher.encrypt_u32(plain).into(), cipher.decrypt_u32(secret).into())
        }
        "speck48/96" => {
            let cipher = Speck48_96::new(&case.array(&case.key));
            (cipher.encrypt_u48(plain).unwrap(), cipher.decrypt_u48(secret).unwrap())
        }
        _ => case.unknown(),
    };
    assert_eq!((encrypted, decrypted), (secret, plain), "{}", case.row);
}
