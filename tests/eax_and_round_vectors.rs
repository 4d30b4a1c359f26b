//! The vectors for EAX, for single rounds and for round keys. `common/vectors.rs` says how to run them.

mod common;

use cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, typenum::NonZero};
use common::on_each_backend;
use common::vectors::{Row, rows_of, rows_where};
use lwc_modes::aead::{Aead, Payload};
use lwc_modes::{BatchKeys, Eax, Packet, TagSize};
use lwc_simd::hazmat::{Rounds, Scalar};
use lwc_simd::{Cipher, Endian, Le, Variant};
use lwc_trace::{Spec, Visitor, visit_variants};

fn on_each_row(rows: Vec<Row>, check: impl Fn(&Row)) {
    on_each_backend(|_| rows.iter().for_each(&check));
}

fn check_eax<C: BatchKeys<BlockSize: TagSize<C::BlockSize> + NonZero>>(row: &Row) {
    let [key, nonce, plain, sealed, header] = [3, 4, 5, 6, 7].map(|column| row.bytes(column));
    let (key, nonce) = (key[..].try_into().unwrap(), nonce[..].try_into().unwrap());
    let (eax, aad) = (Eax::<C>::new(key), &header[..]);
    assert_eq!(eax.encrypt(nonce, Payload { msg: &plain, aad }).as_ref(), Ok(&sealed), "{row}");
    assert_eq!(eax.decrypt(nonce, Payload { msg: &sealed, aad }).as_ref(), Ok(&plain), "{row}");

    let mut buffers = vec![sealed.clone(); 8];
    let mut batch = Vec::from_iter(
        buffers.iter_mut().map(|buffer| Packet::new(key, nonce.clone(), aad, buffer)),
    );
    assert!(Eax::<C>::open_batch(&mut batch).all(|opened| opened == Ok(&plain)), "{row}");
    assert!(Eax::<C>::seal_batch(&mut batch).all(|again| again == Ok(&sealed)), "{row}");
}

#[test]
#[ignore = "needs a folder of vectors in LWC_VECTORS"]
fn every_eax_row_holds() {
    on_each_row(rows_of("eax"), |row| match (row.text(0), row.text(2)) {
        ("speck64/96", "le") => check_eax::<lwc_speck::le::Speck64_96>(row),
        ("speck64/128", "le") => check_eax::<lwc_speck::le::Speck64_128>(row),
        ("simon64/128", "le") => check_eax::<lwc_simon::le::Simon64_128>(row),
        ("simeck64/128", "be") => check_eax::<lwc_simeck::be::Simeck64_128>(row),
        ("speck128/128", "be") => check_eax::<lwc_speck::be::Speck128_128>(row),
        ("speck128/256", "be") => check_eax::<lwc_speck::be::Speck128_256>(row),
        other => panic!("no test for {other:?}"),
    });
}

fn check_rounds<P: Variant>(row: &Row) {
    let count: usize = row.text(1).strip_prefix("ecb_r").unwrap().parse().unwrap();
    let cipher = Cipher::<P, Le>::new_from_slice(&row.bytes(3)).unwrap();
    let rounds = Rounds::<Cipher<P, Le>>::new(&cipher.round_keys()[..count]);
    let [plain, state] = [5, 6].map(|column| Array::try_from(&row.bytes(column)[..]).unwrap());
    for len in [1, 150] {
        let mut blocks = vec![plain.clone(); len];
        rounds.encrypt_blocks(&mut blocks);
        assert_eq!(blocks, vec![state.clone(); len], "{row}");
        rounds.decrypt_blocks(&mut blocks);
        assert_eq!(blocks, vec![plain.clone(); len], "{row}");
    }
}

struct CheckRounds<'a>(&'a Row);

impl Visitor for CheckRounds<'_> {
    fn visit<P: Variant>(&mut self, _: &'static [Endian]) {
        // The NSA's guide has only these word sizes, and the others would add compile time.
        if const { P::Word::BYTES % 4 == 0 } && P::NAME == self.0.entry().name {
            return check_rounds::<P>(self.0);
        }
        assert_ne!(P::NAME, self.0.entry().name, "no test for {}", self.0);
    }
}

#[test]
#[ignore = "needs a folder of vectors in LWC_VECTORS"]
fn every_state_after_a_round_holds() {
    let rows = rows_where("single rounds", |row| row.file == "nsa_guide_rounds.tsv");
    on_each_row(rows, |row| visit_variants(&mut CheckRounds(row)));
}

#[test]
#[ignore = "needs a folder of vectors in LWC_VECTORS"]
fn every_round_key_holds() {
    for row in rows_where("round keys", |row| row.file == "nsa_guide_round_keys.tsv") {
        let big_endian = Vec::from_iter(row.bytes(1).into_iter().rev());
        let ours = Spec::find(row.text(0)).unwrap().round_keys(&big_endian);
        let theirs = row.text(2).split(' ').map(|key| u64::from_str_radix(key, 16).unwrap());
        assert_eq!(ours, Vec::from_iter(theirs), "{row}");
    }
}
