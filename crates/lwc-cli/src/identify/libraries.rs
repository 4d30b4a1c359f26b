//! Who is known to use which convention. `docs/interoperability.md` has the details.

use lwc_ciphers::Endian::{self, Big, Little};
use lwc_ciphers::runtime::Mode::{self, *};
use lwc_ciphers::runtime::{Conventions, Suite};

/// A library, the families and byte order that it has, and its modes besides ECB.
type Library = (&'static str, &'static [&'static str], Endian, &'static [Mode]);

const BOTH: &[&str] = &["speck", "simon"];

const PLAIN: &[Library] = &[
    ("the NSA's implementation guide and SUPERCOP code", BOTH, Little, &[CtrHalfLe]),
    ("Crypto++ 6.1 and later", BOTH, Little, &[Cbc, Cfb, Ofb, CtrBe, Eax]),
    ("Crypto++", &["simeck"], Big, &[Cbc, Cfb, Ofb, CtrBe, Eax]),
    ("Linux 4.17 to 4.19", &["speck"], Little, &[Xts]),
    ("n2n and n3n", &["speck"], Little, &[CtrHalfLe]),
    ("Naruto/simon-speck-c", &["speck"], Little, &[CtrBe]),
    ("CrypTool 2", &["speck"], Little, &[Cbc]),
    ("randomgen", &["speck"], Little, &[CtrLe]),
    ("FELICS", BOTH, Little, &[]),
    ("the design papers", &["speck", "simon", "simeck", "twine"], Big, &[]),
    ("Arduino Crypto", &["speck"], Big, &[CtrBe, Eax, Xts]),
    ("Python's simonspeckciphers", BOTH, Big, &[Cbc, Cfb, Ofb, CtrBe]),
    ("the speck-cipher crate", &["speck"], Big, &[Cbc, Cfb, Ofb, CtrBe]),
    ("NetsBlox, pgspeck and deep_speck", &["speck"], Big, &[]),
    ("tt08-simon", &["simon"], Big, &[]),
    ("bozhu/Simeck", &["simeck"], Big, &[]),
    ("dgryski/go-twine", &["twine"], Big, &[]),
];

/// The libraries that have this suite's family, byte order, mode and conventions.
pub fn using(suite: Suite) -> Vec<&'static str> {
    let Conventions { reversed_key_words, swapped_halves, swapped_nibbles } = suite.conventions();
    let libraries: &[Library] = match (reversed_key_words, swapped_halves, swapped_nibbles) {
        (false, false, false) => PLAIN,
        (true, true, false) => &[("SpeckProbe", &["speck"], Little, &[])],
        (false, true, false) => &[("generic-speck", &["speck"], Big, &[])],
        (false, false, true) => &[("FELICS", &["twine"], Big, &[])],
        _ => &[],
    };
    let fits = |(_, families, order, modes): &&Library| {
        let has_mode = suite.mode() == Ecb || modes.contains(&suite.mode());
        families.contains(&suite.variant().family) && *order == suite.order() && has_mode
    };
    libraries.iter().filter(fits).map(|&(name, ..)| name).collect()
}
