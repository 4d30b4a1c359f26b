//! `encrypt` and `decrypt`.

use crate::user::{KEY_16, User, pattern};
use lwc_ciphers::runtime::{AnyCipher, Direction, Suite};

/// The size of the pieces in which the program reads.
const PIECE: usize = 192 * 1024;

const IV: &str = "f0f1f2f3f4f5f6f7";

fn library(mode: &str, key: &str) -> AnyCipher {
    AnyCipher::new(
        Suite::from_names("speck64/128", "be", mode).unwrap(),
        &hex::decode(key).unwrap(),
    )
    .unwrap()
}

#[track_caller]
fn assert_both_ways(user: &User, options: &str, plaintext: &[u8], ciphertext: &[u8]) {
    let options = format!("--cipher speck64/128 --order be {options}");
    let case = format!("{options}, {} bytes", plaintext.len());
    assert!(user.gets(&format!("encrypt {options}"), plaintext) == ciphertext, "{case}");
    user.write("in", ciphertext);
    assert!(user.gets(&format!("decrypt {options} in"), b"") == plaintext, "{case}");
}

#[test]
fn each_mode_gives_the_librarys_bytes_across_its_pieces() {
    let (user, iv) = (&User::with_key(KEY_16), &hex::decode(IV).unwrap());
    for mode in ["cbc", "cfb", "ofb", "ctr-be", "ctr-le", "ctr-half-le"] {
        for len in [0, PIECE, PIECE + if mode == "cbc" { 8 } else { 13 }] {
            let mut expected = pattern(len);
            library(mode, KEY_16).encrypt(iv, &mut expected).unwrap();
            assert_both_ways(user, &format!("--mode {mode} --iv {IV}"), &pattern(len), &expected);
        }
    }
}

#[test]
fn padding_is_added_and_removed_at_every_edge() {
    let user = &User::with_key(KEY_16);
    for len in [0, 5, 8, PIECE - 8, PIECE - 1, PIECE, 2 * PIECE - 9] {
        let (plaintext, missing) = (&vec![7; len], 8 - len % 8);
        for (name, padding) in [
            ("pkcs7", vec![missing as u8; missing]),
            ("zero", vec![0; missing % 8]),
            ("iso7816", [vec![0x80], vec![0; missing - 1]].concat()),
        ] {
            let mut expected = [&plaintext[..], &padding].concat();
            library("ecb", KEY_16).encrypt(&[], &mut expected).unwrap();
            assert_both_ways(user, &format!("--mode ecb --padding {name}"), plaintext, &expected);
        }
    }
}

#[test]
fn a_tag_follows_its_ciphertext_and_an_iv_may_lead_it() {
    let (user, iv) = (&User::with_key(KEY_16), &hex::decode(IV).unwrap());
    let (mut data, mut tag) = (pattern(21), [0; 6]);
    library("eax", KEY_16).seal(iv, &[1, 2], &mut data, &mut tag).unwrap();
    let (options, sealed) =
        ("--mode eax --tag-size 6 --associated-data 0102", [&data[..], &tag].concat());
    assert_both_ways(user, &format!("{options} --iv {IV}"), &pattern(21), &sealed);

    let options = format!("--cipher speck64/128 --order be {options} --iv-in-front");
    let mut packet = user.gets(&format!("encrypt {options} --iv {IV}"), &pattern(21));
    assert_eq!(packet, [&iv[..], &sealed].concat());
    assert_eq!(user.gets(&format!("decrypt {options}"), &packet), pattern(21));
    packet[9] ^= 1;
    user.is_refused(&format!("decrypt {options}"), &packet, "wrong tag");
}

#[test]
fn xts_takes_one_sector_or_many() {
    let key = &format!("{KEY_16}{}", "ee".repeat(16));
    let (user, cipher, len) = (&User::with_key(key), library("xts", key), PIECE + 2500);
    for (option, size) in [("", len), ("--sector-size 1000", 1000)] {
        let (mut expected, mut pieces) =
            (pattern(len), cipher.in_pieces(Direction::Encrypt, &[0; 8]).unwrap());
        expected.chunks_mut(size).for_each(|sector| pieces.apply(sector).unwrap());
        assert_both_ways(user, &format!("--mode xts {option}"), &pattern(len), &expected);
    }
    User::with_key(&KEY_16.repeat(2)).is_refused(
        "encrypt -c speck64/128 -m xts",
        &[0; 8],
        "must differ",
    );
}

#[test]
fn a_file_that_is_past_a_limit_is_refused_before_any_output() {
    let user = User::with_key(KEY_16);
    user.write_sparse("long", (128 << 20) + 1);
    user.is_refused(
        &format!("encrypt -c speck64/128 -m ctr-le --iv {IV} long"),
        b"",
        "--no-data-limit",
    );
    user.is_refused("encrypt -c speck128/128 -m ocb --iv 01 long", b"", "more than 64 MiB");
    user.is_refused("encrypt -c speck64/128 -m ecb long", b"", "see --padding");
    let sectors = User::with_key(&format!("{KEY_16}{}", "ee".repeat(16)));
    sectors.write_sparse("long", (16 << 20) + 1);
    sectors.is_refused("encrypt -c speck128/128 -m xts long", b"", "see --sector-size");
    sectors.is_refused(
        "encrypt -c speck128/128 -m xts --sector-size 512 long",
        b"",
        "less than a block",
    );

    let (small, options) =
        (User::with_key(&KEY_16[..16]), "encrypt -c speck32/64 -m ctr-be --iv 00000000");
    small.is_refused(options, &[0; 1025], "--no-data-limit");
    assert_eq!(small.gets(&format!("{options} --no-data-limit"), &[0; 1025]).len(), 1025);
}

#[test]
fn options_that_do_not_fit_are_named() {
    for (options, cause) in [
        ("-c speck64 -m ecb", "Speck64/96, Speck64/128"),
        ("-c speck64/128 -m ctr", "ctr-be, ctr-le, ctr-half-le"),
        ("-c speck64/128 -m cbc", "cbc needs --iv"),
        ("-c speck64/128 -m cbc --iv 0011", "the IV must have 8 bytes, not 2"),
        ("-c speck64/128 -m cbc --iv 0x0011223344556677", "which byte comes first"),
        ("-c speck64/128 -m ecb --iv 00", "ecb takes no --iv"),
        ("-c speck64/128 -m ofb --padding pkcs7", "ofb takes no --padding"),
        ("-c speck64/128 -m ocb --iv 00", "128-bit block"),
        ("-c speck64/128 -m eax --iv 00 --tag-size 99999999999", "a tag has 4 to 8 bytes"),
        ("-c speck64/128 -m xts --sector-size 0", "a sector has 8 to"),
        ("-c speck64/128 -m xts", "takes a key of 32 bytes"),
        ("-c speck64/128 -m ecb --swap-nibbles", "only TWINE"),
        ("-c twine128 -m ecb --order le", "one byte order"),
        ("-c speck64/128 -m ecb --padding pkcs7", "the padding is wrong"),
    ] {
        User::with_key(KEY_16).is_refused(&format!("decrypt {options}"), &[0; 8], cause);
    }
}
