//! The design papers' vectors, on the crates and on the reference model.

mod common;

use common::{model, on_each_backend};
use lwc::{Direction, PUBLISHED, catalog};
use lwc_simd::Endian;
use lwc_trace::Spec;

#[test]
fn every_variant_gives_its_papers_vector_in_each_byte_order() {
    on_each_backend(|backend| {
        for entry in catalog() {
            let vector = PUBLISHED.iter().find(|v| Spec::find(v.name) == Ok(entry)).unwrap();
            let [key, plaintext, ciphertext] = [vector.key, vector.plaintext, vector.ciphertext]
                .map(|bytes| match entry.order {
                    Endian::Big => bytes.to_vec(),
                    Endian::Little => bytes.iter().rev().copied().collect(),
                });
            assert_eq!(model(entry, &key).ecb(&plaintext), ciphertext, "the model of {entry}");

            let (cipher, mut block) = (entry.with_key(&key).unwrap(), plaintext.clone());
            cipher.block(Direction::Encrypt, &mut block);
            assert_eq!(block, ciphertext, "{entry} on {backend}");
            cipher.block(Direction::Decrypt, &mut block);
            assert_eq!(block, plaintext, "{entry} on {backend}");
        }
    });
}

#[test]
fn twines_circuit_is_the_papers_table() {
    use {lwc_simd::Sbox, lwc_twine::Twine};

    for (nibble, image) in (0u32..).zip(Twine::TABLE) {
        let bits = |nibble: u32| [0, 1, 2, 3].map(|bit| nibble >> bit & 1);
        assert_eq!(
            Twine::circuit(bits(nibble)).map(|wire| wire & 1),
            bits((image ^ Twine::TABLE[0]).into())
        );
    }
}
