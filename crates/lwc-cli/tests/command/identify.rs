//! `identify`.

use crate::user::{KEY_16, User, pattern};
use std::{env, fs, path::Path};

const IV: &str = "f0f1f2f3f4f5f6f7";

/// What `identify` says of `capture`, after checking that its first line decrypts that to `plaintext`.
#[track_caller]
fn identify(user: &User, options: &str, capture: &[u8], known: usize, plaintext: &[u8]) -> String {
    user.write("known", &plaintext[..known]);
    let answer =
        String::from_utf8(user.gets(&format!("identify --plaintext known {options}"), capture))
            .unwrap();
    let first_line = answer.lines().next().unwrap();
    assert!(user.gets(&format!("decrypt {first_line}"), capture) == plaintext, "{answer}");
    answer
}

#[test]
fn the_first_line_is_the_options_that_made_the_capture() {
    let two_keys = &format!("{KEY_16}{}", "e1".repeat(16));
    let with_iv = &format!("--iv {IV}");
    for (key, options, hint, len) in [
        (KEY_16, "--cipher simon64/128 --order be --mode ecb --padding pkcs7", "", 50),
        (
            KEY_16,
            "--cipher speck64/128 --order le --mode cbc --iv f0f1f2f3f4f5f6f7 --reverse-key-words",
            "",
            64,
        ),
        (
            KEY_16,
            "--cipher simeck64/128 --order le --mode cfb --iv f0f1f2f3f4f5f6f7 --swap-halves",
            with_iv,
            50,
        ),
        (
            KEY_16,
            "--cipher twine128 --order be --mode ofb --iv f0f1f2f3f4f5f6f7 --swap-nibbles",
            "",
            50,
        ),
        (KEY_16, "--cipher speck64/128 --order be --mode ctr-be --iv f0f1f2f3f4f5f6f7", "", 50),
        (
            KEY_16,
            "--cipher twine128 --order be --mode eax --iv f0f1f2f3f4f5f6f7 --tag-size 5",
            with_iv,
            50,
        ),
        (
            KEY_16,
            "--cipher simon128/128 --order le --mode ocb --iv f0f1f2f3f4f5f6f7 --tag-size 12",
            with_iv,
            50,
        ),
        (
            &KEY_16[..16],
            "--cipher speck32/64 --order le --mode ctr-be --iv 00000000 --no-data-limit",
            "",
            2000,
        ),
        (two_keys, "--cipher speck64/128 --order le --mode xts --iv 0000000000000000", "", 50),
    ] {
        let user = &User::with_key(key);
        let capture = user.gets(&format!("encrypt {options}"), &pattern(len));
        let answer = identify(user, hint, &capture, 40, &pattern(len));
        assert_eq!(answer.lines().next(), Some(options));
        assert_eq!(answer.lines().count(), 3, "{answer}");
    }
}

#[test]
fn an_iv_in_front_and_the_padding_of_a_long_capture_are_found() {
    let (user, plaintext) = (&User::with_key(KEY_16), &pattern((1 << 20) + 3));
    let options = "--cipher speck64/128 --order le --mode cbc --iv-in-front --padding pkcs7";
    let capture = user.gets(&format!("encrypt {options} --iv {IV}"), plaintext);
    let lines = [
        options,
        "Rust type: cbc::Decryptor<lwc_ciphers::speck::le::Speck64_128>",
        "Known from: Crypto++ 6.1 and later; CrypTool 2",
    ];
    assert_eq!(
        Vec::from_iter(identify(user, "--cipher speck64-128", &capture, 10, plaintext).lines()),
        lines
    );
}

#[test]
fn several_answers_come_with_the_plaintext_that_decides() {
    let two_keys = &format!("{KEY_16}{}", "e1".repeat(16));
    for (key, options, known, others) in
        [(KEY_16, "--mode ofb", 8, 4), (two_keys, "--mode xts --sector-size 4096", 20, 2)]
    {
        let (user, plaintext, hint) =
            (&User::with_key(key), &pattern(9000), &format!("--cipher speck64/128 --iv {IV}"));
        let capture = &user.gets(&format!("encrypt {options} {hint}"), plaintext);
        user.write("known", &plaintext[..known]);
        let answer =
            String::from_utf8(user.gets(&format!("identify -p known {hint}"), capture)).unwrap();
        assert_eq!(answer.matches("--cipher").count(), 1 + others, "{answer}");

        let needed =
            answer.split_once(" in all").unwrap().0.rsplit(' ').next().unwrap().parse().unwrap();
        assert_eq!(identify(user, hint, capture, needed, plaintext).matches("--cipher").count(), 1);
    }
}

#[test]
fn missing_associated_data_is_pointed_out() {
    let user = &User::with_key(KEY_16);
    let capture =
        user.gets(&format!("encrypt -c speck128/128 -m eax --iv {IV} --aad 0102"), &pattern(30));
    identify(user, &format!("--iv {IV} --associated-data 0102"), &capture, 30, &pattern(30));
    let answer =
        String::from_utf8(user.gets(&format!("identify -p known --iv {IV}"), &capture)).unwrap();
    assert!(
        answer.contains("--mode eax") && answer.contains("give with --associated-data"),
        "{answer}"
    );
}

#[test]
fn if_nothing_fits_it_says_what_it_tried() {
    let user = User::with_key(KEY_16);
    user.write("known", pattern(40));
    for tried in ["Speck64/128, Speck128/128, Simon64/128", "ecb, cbc", "swapped halves"] {
        user.is_refused("identify --plaintext known", &[9; 40], tried);
    }
    user.is_refused("identify --plaintext known", b"", "the 0 bytes of the capture");
    User::with_key("001122").is_refused(
        "identify --plaintext known",
        b"",
        "8, 9, 10, 12, 16, 18, 20, 24, 32, 48 or 64",
    );
}

/// The columns are those that the root package's `tests/field_vectors` reads.
#[test]
#[ignore = "needs a folder of vectors in LWC_FIELD_VECTORS"]
fn every_field_row_is_identified() {
    let folder = env::var_os("LWC_FIELD_VECTORS").expect("the variable is set");
    let (table, mut count) =
        (fs::read_to_string(Path::new(&folder).join("vectors.tsv")).unwrap(), 0);
    for row in table.lines().filter(|line| !line.starts_with('#')) {
        let columns =
            Vec::from_iter(row.split('\t').map(|cell| if cell == "-" { "" } else { cell }));
        let [cipher, mode, _, key, iv, plaintext, capture, associated_data, ..] = columns[..]
        else {
            panic!("{row}")
        };
        let mode = match mode {
            "ecb" | "cbc" | "cfb" | "ofb" | "xts" | "eax" => mode,
            "id" => "ecb",
            "cbc_pkcs7" | "cbc_zeropad" => "cbc",
            "ctr_be" => "ctr-be",
            "ctr_le" => "ctr-le",
            "ctr_lehalf" => "ctr-half-le",
            _ => continue,
        };
        let option = |name: &str, value: &str| {
            if value.is_empty() { String::new() } else { format!("{name} {value} ") }
        };
        let options = option("--iv", iv) + &option("--associated-data", associated_data);
        let [plaintext, capture] = [plaintext, capture].map(|digits| hex::decode(digits).unwrap());
        let answer =
            identify(&User::with_key(key), &options, &capture, plaintext.len(), &plaintext);
        let is_the_row = |line: &str| {
            line.starts_with(&format!("--cipher {cipher} "))
                && format!("{line} ").contains(&format!("--mode {mode} "))
        };
        assert!(answer.lines().any(is_the_row), "{row}\n{answer}");
        count += 1;
    }
    assert!(count > 0);
    println!("{count} rows were identified");
}
