//! A user's program. `.ci/package` builds it outside the checkout, from the packages and from git,
//! and runs it unoptimised on a small stack.

use lwc_modes::aead::AeadInOut;
use lwc_modes::cipher::{Array, BlockCipherDecrypt, KeyInit, StreamCipher};
use lwc_modes::{BatchEncrypt, CtrLe, Eax, Xts};
use lwc_speck::Backend;

/// Checks a published vector in a batch long enough for every kernel, and a stream.
fn check<C: KeyInit + BatchEncrypt + BlockCipherDecrypt>(key: u128, plain: u64, secret: u64) {
    let cipher = C::new_from_slice(&key.to_be_bytes()).unwrap();
    let mut data = plain.to_be_bytes().repeat(300);
    cipher.encrypt_blocks(Array::slice_as_chunks_mut(&mut data).0);
    assert_eq!(data, secret.to_be_bytes().repeat(300));
    cipher.decrypt_blocks(Array::slice_as_chunks_mut(&mut data).0);
    for restored in [false, true] {
        CtrLe::from_cipher(&cipher, &Default::default()).apply_keystream(&mut data);
        assert_eq!(data == plain.to_be_bytes().repeat(300), restored);
    }
}

fn modes() {
    let (key, block, mut data) = ([1; 16].into(), Array::default(), vec![7; 2400]);
    let xts = Xts::<lwc_simon::Simon128_128>::new(&key, &[2; 16].into()).unwrap();
    let eax = Eax::<lwc_speck::OnTheFly<lwc_speck::Speck128_128>>::new(&key);
    xts.encrypt(&block, &mut data).unwrap();
    let tag = eax.encrypt_inout_detached(&block, &[], data.as_mut_slice().into()).unwrap();
    eax.decrypt_inout_detached(&block, &[], data.as_mut_slice().into(), &tag).unwrap();
    // Short enough to run the key schedule beside the rounds.
    let tag = eax.encrypt_inout_detached(&block, &[], (&mut data[..1000]).into()).unwrap();
    eax.decrypt_inout_detached(&block, &[], (&mut data[..1000]).into(), &tag).unwrap();
    xts.decrypt(&block, &mut data).unwrap();
    assert_eq!(data, [7; 2400]);
}

fn everything() {
    let (key, plain) = (0x1b1a1918_13121110_0b0a0908_03020100, 0x656b696c_20646e75);
    for backend in Backend::ALL.iter().filter(|backend| backend.select().is_ok()) {
        check::<lwc_speck::be::Speck64_128>(key, 0x3b726574_7475432d, 0x8c6fa548_454e028b);
        check::<lwc_simon::be::Simon64_128>(key, plain, 0x44c8fc20_b9dfa07a);
        check::<lwc_simeck::Simeck64_128>(key, plain, 0x45ce6902_5f7ab7ed);
        let key = 0x00112233_44556677_8899aabb_ccddeeff;
        check::<lwc_twine::Twine128>(key, 0x01234567_89abcdef, 0x979ff9b3_79b5a9b8);
        modes();
        println!("{backend}: correct");
    }
}

fn main() {
    let kib: usize = std::env::args().nth(1).expect("the stack's KiB").parse().unwrap();
    std::thread::Builder::new().stack_size(kib * 1024).spawn(everything).unwrap().join().unwrap();
}
