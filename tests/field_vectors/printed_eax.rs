//! The EAX vectors that the manual prints, read from the page so that a slip in it fails.

use crate::common::{on_each_backend, vectors::Row};

const PAGE: &str = include_str!("../../docs/interoperability.md");

/// Turns one paragraph of `name value` lines into a row like those in the files.
fn row(number: usize, paragraph: &str) -> Row {
    let field = |name: &str| {
        let value = paragraph.lines().find_map(|line| line.strip_prefix(name));
        value.unwrap_or_else(|| panic!("EAX vector {number} has no {name}")).trim()
    };
    let sealed = [field("ciphertext").trim_matches('-'), field("tag")].concat();
    let columns = [
        &field("variant").to_lowercase(),
        "eax",
        "le",
        field("key"),
        field("nonce"),
        field("message"),
        &sealed,
        field("aad"),
    ];
    Row::new("the printed EAX vectors", number, &columns.join("\t"))
}

#[test]
fn the_printed_eax_vectors_hold() {
    let page = PAGE.replace('\r', "");
    let (_, section) = page.split_once("## EAX vectors").expect("the section");
    let listing = section.split("```").nth(1).expect("a listing in the section");
    let rows = Vec::from_iter(
        (1..).zip(listing.trim_start_matches("text").split("\n\n")).map(|(n, text)| row(n, text)),
    );
    assert_eq!(rows.len(), 6);
    on_each_backend(|_| rows.iter().for_each(crate::check));
}
