//! Values from programs in the field, run as `docs/interoperability.md` tells a user to run them:
//!
//! ```sh
//! LWC_FIELD_VECTORS=folder cargo test --test field_vectors -- --include-ignored
//! ```
//!
//! The rows are laid out as `common/vectors.rs` says, with the associated data in an eighth column.
//! A row that no check here understands is a failure.

#[path = "../common/mod.rs"]
mod common;

mod adapter;
mod authenticated;
mod blocks;
mod case;
mod chaining;
mod integers;
mod printed_eax;
mod random;
mod sectors;

use case::Case;
use common::on_each_backend;
use common::vectors::{Row, rows_in_folder};
use lwc::Counting;

fn check(row: &Row) {
    let case = &Case::new(row);
    let rounds_after = |prefix| case.mode.strip_prefix(prefix)?.parse::<usize>().ok();
    if let Some(rounds) = rounds_after("ecb_r") {
        return blocks::reduced_rounds(case, rounds);
    }
    if let Some(rounds) = rounds_after("rng_r") {
        return random::reduced_rounds(case, rounds);
    }
    match case.mode {
        "ecb" if case.order == "nibble_swapped" => blocks::nibbles_swapped(case),
        "ecb" => blocks::ecb(case),
        "ctr_be" => blocks::counter(case, Counting::Be),
        "ctr_le" => blocks::counter(case, Counting::Le),
        "ctr_lehalf" => blocks::counter(case, Counting::HalfLe),
        "ctr_be32" => blocks::four_byte_counter(case),
        "cbc" | "cbc_pkcs7" | "cbc_zeropad" | "cbc_cs3" | "pcbc" | "cfb" | "ofb" => {
            chaining::check(case);
        }
        "eax" => authenticated::eax(case),
        "gcm" => authenticated::gcm(case),
        "xts" => sectors::xts(case),
        "id" => integers::check(case),
        "rng" => random::all_rounds(case),
        "rng_u32_u64_u32" => random::mixed_widths(case),
        _ => case.unknown(),
    }
}

#[test]
#[ignore = "needs a folder of vectors in LWC_FIELD_VECTORS"]
fn every_row_holds() {
    let rows = rows_in_folder("LWC_FIELD_VECTORS");
    assert!(!rows.is_empty(), "there are no rows in LWC_FIELD_VECTORS");
    on_each_backend(|_| rows.iter().for_each(check));
    println!("{} rows hold", rows.len());
}

/// Checks the design paper's Speck32/64 vector under these labels.
fn check_labelled(mode: &str, order: &str) {
    let text = format!("speck32/64\t{mode}\t{order}\t1918111009080100\t-\t6574694c\ta86842f2\t-");
    check(&Row::new("labelled", 1, &text));
}

#[test]
#[should_panic(expected = "no check for speck32/64 in mode ecb_reversed and byte order be")]
fn an_unknown_mode_fails() {
    check_labelled("ecb_reversed", "be");
}

#[test]
#[should_panic(expected = "no check for speck32/64 in mode id and byte order middle")]
fn an_unknown_byte_order_fails() {
    check_labelled("id", "middle");
}
