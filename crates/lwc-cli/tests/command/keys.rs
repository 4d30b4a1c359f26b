//! Making keys, and reading them as people paste them.

use crate::user::User;

/// The NSA's implementation guide has this Speck32/64 key and block.
const ENCRYPT: &str = "encrypt --key-file key --cipher speck32/64 --mode ecb";
const PLAINTEXT: &[u8] = b"Lite";
const CIPHERTEXT: [u8; 4] = [0xf2, 0x42, 0x68, 0xa8];

#[test]
fn every_way_to_write_a_key_gives_the_same_key() {
    let user = User::with_key("ffffffffffffffff");
    for text in [
        "0001080910111819",
        "0001080910111819\r\n",
        "\u{feff}00010809\n10111819\n\n",
        "  00 01 08 09\t10 11 18\u{a0}19",
        "00:01:08:09:10:11:18:19",
        "00-01-08-09-10-11-18-19",
        "00,01,08,09,10,11,18,19,",
        "\"0001080910111819\"",
        "0x00, 0X01, 0x08, 0x09, 0x10, 0x11, 0x18, 0x19",
        r"\x00\x01\x08\x09\x10\x11\x18\x19",
        "# sensor 7\n0001080910111819 // of 2024",
        "static const uint8_t key[8] = { /* 0xff */ 0, 0x1, 0x8, 0x9,\r\n 0x10, 0x11, 0x18, 0x19, };",
        "const KEY: [u8; 8] = [0x00, 0x01, 0x08, 0x09, 0x10, 0x11, 0x18, 0x19];",
    ] {
        user.write("key", text);
        assert_eq!(user.gets(ENCRYPT, PLAINTEXT), CIPHERTEXT, "{text}");
    }
    let [lower, upper] = ["abcdef0123456789", "ABCDEF0123456789"]
        .map(|key| User::with_key(key).gets("encrypt -c speck32/64 -m ecb", PLAINTEXT));
    assert_eq!(lower, upper);
}

#[test]
fn a_key_that_might_be_misread_is_refused_without_being_shown() {
    let user = User::with_key("");
    for (text, cause) in [
        (&b"0x1918111009080100"[..], "which byte comes first"),
        (b"{ 0x0100, 0x0908, 0x1110, 0x1918 }", "which byte comes first"),
        (b"{ 10, 11, 12, 13, 14, 15, 18, 19 }", "might be decimal"),
        (b"000108091011181", "byte 8 lacks its second digit"),
        (b"0 1 8 9 10 11 18 19", "byte 1 lacks its second digit"),
        (b"00010809101118zz", "not hex"),
        (b"00010809101118", "Speck32/64 takes a key of 8 bytes"),
        (b"\xff\xfe0\x000\x00", "save it as UTF-8"),
        (b"\n", "empty"),
        (&[b'0'; 20_000], "far too long"),
    ] {
        user.write("key", text);
        user.is_refused(ENCRYPT, PLAINTEXT, cause);
        assert!(!String::from_utf8_lossy(&user.run(ENCRYPT, b"").stderr).contains("0809"));
    }
    user.is_refused("seal", b"", "give --key-file FILE, or set LWC_KEY");
    user.is_refused("seal --key-file missing", b"", "the key in missing");
    User::with_key("0011").is_refused("seal", b"", "16, 24 or 32 bytes");
}

#[test]
fn keygen_makes_a_private_key_and_never_replaces_one() {
    let user = User::with_key("");
    for arguments in ["keygen first", "keygen --key-file second", "keygen --cipher twine80 short"] {
        assert_eq!(user.reads(arguments), "");
    }
    let [first, second, short] = ["first", "second", "short"].map(|name| user.read(name));
    assert_eq!([first.len(), second.len(), short.len()], [65, 65, 21]);
    assert_ne!(first, second);
    #[cfg(unix)]
    assert_eq!(crate::files::permissions(&user, "first"), 0o600);

    user.is_refused("keygen first", b"", "never overwritten");
    user.is_refused("seal --key-file first -o first", b"", "never overwritten");
    assert_eq!(user.read("first"), first);
}
