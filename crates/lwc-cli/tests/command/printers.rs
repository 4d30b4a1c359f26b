//! `round-keys`, `ptx`, `speed` and the help.

use crate::user::User;

/// Firmware holds these numbers, so they never change. The key is that of the design paper.
#[test]
fn round_keys_are_printed_as_a_static() {
    let printed =
        User::with_key("00010203 08090a0b 10111213 18191a1b").reads("round-keys Speck64/128");
    let start = "use lwc_speck::Speck64_128;\n\nstatic CIPHER: Speck64_128 = Speck64_128::from_round_keys([\n    0x03020100, 0x131d0309,";
    assert!(printed.starts_with(start) && printed.ends_with(" 0xfe6b523a,\n]);\n"), "{printed}");

    let from_stdin = User::with_key("")
        .gets("round-keys speck64-128 BE", b"1b1a1918 13121110 0b0a0908 03020100\n");
    assert_eq!(
        String::from_utf8(from_stdin).unwrap(),
        printed.replace("lwc_speck::", "lwc_speck::be::")
    );
    User::with_key("00").is_refused("round-keys twine80 le", b"", "one byte order");
    User::with_key("00").is_refused("round-keys twine80", b"", "10 bytes");
}

#[test]
fn ptx_is_the_librarys_module() {
    let user = User::with_key("");
    let algorithm: lwc_cuda::Algorithm = "speck32/64".parse().unwrap();
    let changed = algorithm.with_order(lwc_cuda::Endian::Big).unwrap().with_rounds(5).unwrap();
    assert_eq!(
        [user.reads("ptx speck32/64"), user.reads("ptx speck32/64 5 be")],
        [algorithm.ptx(), changed.ptx()]
    );
    user.is_refused("ptx speck32/64 fast", b"", "not `le`, `be` or a number");
    user.is_refused("ptx speck32/64 23", b"", "22");
}

#[test]
fn speed_has_a_figure_for_each_mode_that_fits() {
    let table = User::with_key("").reads("speed speck32/64 speck128/128");
    let figures = |name: &str| {
        let row = table.lines().find(|line| line.starts_with(name)).unwrap();
        row.split_whitespace().filter(|cell| cell.parse::<f64>().is_ok()).count()
    };
    assert_eq!([figures("Speck32/64"), figures("Speck128/128"), table.lines().count()], [3, 6, 5]);
}

#[test]
fn each_commands_help_has_an_example() {
    for command in [
        "keygen",
        "seal",
        "open",
        "encrypt",
        "decrypt",
        "identify",
        "round-keys",
        "verilog",
        "ptx",
        "speed",
    ] {
        assert!(
            User::with_key("")
                .reads(&format!("{command} --help"))
                .contains(&format!("  lwc {command}")),
            "{command}"
        );
    }
}
