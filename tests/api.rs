//! The types as users meet them: default byte orders, names, errors and sizes.

use cipher::{AlgorithmName, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, StreamCipher};
use lwc::catalog;
use lwc_modes::CtrLe;
use lwc_simd::{Backend, BackendUnavailable};
use std::{any::TypeId, fmt, marker::PhantomData};

#[test]
fn crate_roots_have_the_byte_order_of_deployed_code() {
    assert_eq!(TypeId::of::<lwc_speck::Speck64_96>(), TypeId::of::<lwc_speck::le::Speck64_96>());
    assert_eq!(TypeId::of::<lwc_simon::Simon64_96>(), TypeId::of::<lwc_simon::le::Simon64_96>());
    assert_eq!(
        TypeId::of::<lwc_simeck::Simeck48_96>(),
        TypeId::of::<lwc_simeck::be::Simeck48_96>()
    );
}

#[test]
fn a_key_of_any_other_length_is_refused() {
    for entry in catalog() {
        for len in 0..=64 {
            assert_eq!(entry.with_key(&vec![0; len]).is_ok(), len == entry.key_size, "{entry}");
        }
    }
}

#[test]
fn buffers_of_unequal_length_are_refused_untouched() {
    let cipher = lwc_simon::Simon32_64::new(&[1; 8].into());
    let (input, mut output) = ([[1; 4].into(); 3], [[2; 4].into(); 2]);
    assert!(cipher.encrypt_blocks_b2b(&input, &mut output).is_err());
    assert!(cipher.decrypt_blocks_b2b(&input, &mut output).is_err());
    assert_eq!(output, [[2; 4]; 2]);
}

#[test]
fn names_and_debug_output_hold_no_secret() {
    struct Name<T>(PhantomData<T>);
    impl<T: AlgorithmName> fmt::Display for Name<T> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            T::write_alg_name(f)
        }
    }
    assert_eq!(Name::<lwc_twine::Twine80>(PhantomData).to_string(), "Twine80");
    assert_eq!(Name::<CtrLe<lwc_speck::Speck48_72>>(PhantomData).to_string(), "CtrLe<Speck48_72>");
    assert_eq!(Name::<lwc_modes::Eax<lwc_twine::Twine80>>(PhantomData).to_string(), "Eax<Twine80>");
    assert_eq!(Name::<lwc_twine::OnTheFly<lwc_twine::Twine80>>(PhantomData).to_string(), "Twine80");

    let cipher = lwc_speck::Speck32_64::new(&[0x77; 8].into());
    assert_eq!(format!("{cipher:?}"), "Speck32_64 { byte_order: Little, .. }");
    let mut stream = CtrLe::from_cipher(cipher, &[1, 2].into());
    stream.apply_keystream(&mut [0; 3]);
    assert_eq!(format!("{stream:?}"), "CtrLe { position: 3, data_limit: 1024, .. }");
}

#[test]
fn a_cipher_is_its_round_keys_and_nothing_more() {
    assert_eq!(size_of::<lwc_speck::Speck32_64>(), 22 * 2);
    assert_eq!(size_of::<lwc_twine::Twine128>(), 36 * 4);
    // The largest, well under the limit of 2 KiB.
    assert_eq!(size_of::<lwc_simon::Simon128_256>(), 72 * 8);
}

#[test]
fn the_best_back_end_runs_unasked_and_only_available_ones_can_be_selected() {
    assert_eq!(Backend::active(), Backend::best());
    for &backend in Backend::ALL {
        let before = Backend::active();
        let expected = match backend.is_available() {
            true => (Ok(()), backend),
            false => (Err(BackendUnavailable(backend)), before),
        };
        assert_eq!((backend.select(), Backend::active()), expected);
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[test]
fn detection_agrees_with_the_standard_library() {
    // `.ci/release` runs the tests on emulated older processors, and shows that those would object.
    if std::env::var("LWC_PLANT").is_ok_and(|fault| fault == "avx2") {
        #[allow(unsafe_code)]
        // SAFETY: none. This is the fault.
        unsafe {
            std::arch::asm!("vpxor ymm0, ymm0, ymm0", out("xmm0") _)
        };
    }
    assert_eq!(Backend::Ssse3.is_available(), is_x86_feature_detected!("ssse3"));
    assert_eq!(Backend::Avx2.is_available(), is_x86_feature_detected!("avx2"));
    assert_eq!(Backend::Avx512.is_available(), is_x86_feature_detected!("avx512bw"));
}
