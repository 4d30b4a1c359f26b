//! `seal` and `open`.

use crate::user::{KEY_16, User, pattern};

#[test]
fn what_is_sealed_opens_with_no_choices_made() {
    let user = User::with_key("");
    user.reads("keygen key");
    for len in [0, 100, 256 * 1024, 600_000] {
        let sealed = user.gets("seal --key-file key", &pattern(len));
        assert_eq!(&sealed[8..23], b"Speck128_256 le");
        assert!(user.gets("open --key-file key", &sealed) == pattern(len), "{len}");
        assert!(user.gets("seal --key-file key", &pattern(len)) != sealed);
    }
}

/// The vector of `docs/images.md`.
#[test]
fn the_frozen_sample_opens() {
    let image = "6c77632d696d6701537065636b3132385f313238206c650000000008a0a1a2a3a4a5a6a7a8a9aaabacadaeaf\
        e436f99917060216b0910ef9a9f5108e890036c44b4f28e82fd5cb93a0cf9c6ce1a797f972456ca521ffa659";
    assert_eq!(User::with_key(KEY_16).gets("open", &hex::decode(image).unwrap()), b"firmware 2.0");
}

#[test]
fn open_takes_the_cipher_and_the_chunks_from_the_header() {
    let user = User::with_key(KEY_16);
    let sealed = user.gets("seal --cipher SIMON128_128 --order be --chunk-size 100", &pattern(250));
    assert_eq!((&sealed[8..23], sealed.len()), (&b"Simon128_128 be"[..], 44 + 250 + 3 * 16));
    assert_eq!(user.gets("open", &sealed), pattern(250));
}

#[test]
fn nothing_is_written_before_its_tag_is_checked() {
    let user = User::with_key(KEY_16);
    let mut sealed = user.gets("seal --chunk-size 100", &pattern(250));
    sealed[44 + 116 + 5] ^= 1;
    let output = user.run("open", &sealed);
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("chunk 1")
    );
    assert_eq!(output.stdout, pattern(100));

    user.is_refused("open -o opened", &sealed, "chunk 1");
    assert_eq!(user.files(), [""; 0]);
}

#[test]
fn a_refusal_names_its_cause() {
    let user = User::with_key(KEY_16);
    let sealed = user.gets("seal", b"21.5 C");
    User::with_key(&"ff".repeat(16)).is_refused("open", &sealed, "the key is wrong");
    User::with_key(&"ff".repeat(32)).is_refused(
        "open",
        &sealed,
        "Speck128/128 takes a key of 16 bytes",
    );
    user.is_refused("open", &sealed[..50], "cut short");
    user.is_refused("open", &[&sealed[..], b"\n"].concat(), "extended");
    user.is_refused("open", b"21.5 C", "not a sealed image");
    user.is_refused(
        "open",
        &[&sealed[..8], b"\x1b[2J", &sealed[12..]].concat(),
        "header is damaged",
    );
    user.is_refused("seal --cipher speck64/128", b"", "128-bit block");
    user.is_refused("seal --chunk-size 2000000", b"", "1 to 1048576 bytes");
}
