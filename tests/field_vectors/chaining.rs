//! CBC and its kin, through RustCrypto's crates.

use crate::adapter::Adapter;
use crate::case::Case;
use cipher::array::ArraySize;
use cipher::block_padding::{NoPadding, Padding, Pkcs7, ZeroPadding};
use cipher::consts::{U4, U6, U8, U12, U16};
use cipher::{BlockModeDecrypt, BlockModeEncrypt, InnerIvInit, StreamCipherCore};
use cts::{Decrypt, Encrypt};

pub fn check(case: &Case) {
    match case.row.entry().block_size {
        4 => with_block_size::<U4>(case),
        6 => with_block_size::<U6>(case),
        8 => with_block_size::<U8>(case),
        12 => with_block_size::<U12>(case),
        16 => with_block_size::<U16>(case),
        _ => case.unknown(),
    }
}

fn with_block_size<N: ArraySize>(case: &Case) {
    let (cipher, iv) = (&Adapter::<N>::new(case.keyed()), &case.array::<N>(&case.iv));
    let cbc_encryptor = cbc::Encryptor::inner_iv_init(cipher, iv);
    let cbc_decryptor = cbc::Decryptor::inner_iv_init(cipher, iv);
    match case.mode {
        "cbc" => padded::<NoPadding>(case, cbc_encryptor, cbc_decryptor),
        "cbc_pkcs7" => padded::<Pkcs7>(case, cbc_encryptor, cbc_decryptor),
        "cbc_zeropad" => padded::<ZeroPadding>(case, cbc_encryptor, cbc_decryptor),
        // CBC-CS3 of one block is plain CBC, but `cts` 0.7.0 encrypts that block twice.
        "cbc_cs3" if case.plaintext.len() == N::USIZE => {
            padded::<NoPadding>(case, cbc_encryptor, cbc_decryptor);
        }
        "cbc_cs3" => case.assert_both_ways(
            |data| cts::CbcCs3::inner_iv_init(cipher, iv).encrypt(data).unwrap(),
            |data| cts::CbcCs3::inner_iv_init(cipher, iv).decrypt(data).unwrap(),
        ),
        "pcbc" => padded::<NoPadding>(
            case,
            pcbc::Encryptor::inner_iv_init(cipher, iv),
            pcbc::Decryptor::inner_iv_init(cipher, iv),
        ),
        "cfb" => case.assert_both_ways(
            |data| cfb_mode::Encryptor::inner_iv_init(cipher, iv).encrypt(data),
            |data| cfb_mode::Decryptor::inner_iv_init(cipher, iv).decrypt(data),
        ),
        "ofb" => {
            let apply = |data: &mut Vec<u8>| {
                ofb::OfbCore::inner_iv_init(cipher, iv)
                    .apply_keystream_partial(data.as_mut_slice().into());
            };
            case.assert_both_ways(apply, apply);
        }
        _ => case.unknown(),
    }
}

fn padded<P: Padding>(
    case: &Case,
    encryptor: impl BlockModeEncrypt,
    decryptor: impl BlockModeDecrypt,
) {
    case.assert_both_ways(
        |data| *data = encryptor.encrypt_padded_vec::<P>(data),
        |data| *data = decryptor.decrypt_padded_vec::<P>(data).unwrap(),
    );
}
