//! The variants, as values.

use crate::{Graphs, Trace, Visitor, visit_variants};
use lwc_ciphers::runtime::VariantInfo;
use lwc_simd::cipher::{BlockCipherEncrypt, KeyInit, typenum::Unsigned};
use lwc_simd::{Be, Cipher, Endian, Scalar, Variant, hazmat::Rounds};
use std::{any::TypeId, error::Error, fmt, sync::LazyLock};

/// One variant, as a value. It displays as `Speck64/128`.
///
/// The GPU's kernels trust its sizes to stay within their buffers. So it is only ever lent, and cannot
/// be copied and changed:
///
/// ```compile_fail,E0277
/// use lwc_trace::Spec;
///
/// fn owned<T: Clone>(lent: &T) -> T {
///     lent.clone()
/// }
/// owned(Spec::find("speck32/64").unwrap()).block_size = 64;
/// ```
pub struct Spec {
    /// The name of the cipher's type, such as `Speck64_128`.
    pub name: &'static str,
    /// The byte orders that the variant has. The first is the one at its crate's root.
    pub orders: &'static [Endian],
    /// Bytes in a block. A round key has half as many.
    pub block_size: usize,
    /// Bytes in a key.
    pub key_size: usize,
    /// The number of rounds.
    pub rounds: usize,
    /// Bits in a cell: a word's, or 4 for TWINE.
    pub cell_bits: u32,
    /// Bits in a round constant.
    pub constant_bits: u32,
    /// The round and the key schedule.
    pub graphs: Graphs,
    constants: Vec<u64>,
    expand: fn(&[u8]) -> Vec<u64>,
    encrypt: fn(&[u8], usize, &mut [u8]),
    variant: TypeId,
}

impl Spec {
    /// Looks up a name such as `Speck64/128`, `speck64-128` or `TWINE-80`.
    pub fn find(name: &str) -> Result<&'static Self, UnknownVariant> {
        let name_of_type = VariantInfo::find(name).map(|variant| variant.name);
        let found = variants().iter().find(|spec| Ok(spec.name) == name_of_type);
        found.ok_or_else(|| UnknownVariant(name.to_owned()))
    }

    /// Looks up a type. It fails only for a variant from outside the lwc crates.
    pub fn of<P: Variant>() -> Result<&'static Self, UnknownVariant> {
        let found = variants().iter().find(|spec| spec.variant == TypeId::of::<P>());
        found.ok_or_else(|| UnknownVariant(std::any::type_name::<P>().to_owned()))
    }

    /// `Speck`, `Simon`, `Simeck` or `Twine`.
    pub fn family(&self) -> &'static str {
        self.name.trim_end_matches(|c: char| !c.is_ascii_alphabetic())
    }

    /// The constant for the schedule's step after `round`, as big-endian bytes.
    ///
    /// # Panics
    ///
    /// If the variant has no such round.
    pub fn round_constant(&self, round: usize) -> Vec<u8> {
        self.constants[round].to_be_bytes()[8 - self.constant_bits as usize / 8..].to_vec()
    }

    /// The round keys of a big-endian key, from the cipher's crate and not from the graphs.
    ///
    /// # Panics
    ///
    /// If the key has the wrong length.
    pub fn round_keys(&self, key: &[u8]) -> Vec<u64> {
        (self.expand)(key)
    }

    /// Encrypts a big-endian block with the cipher's crate, not with the graphs.
    ///
    /// # Panics
    ///
    /// If the key or the block has the wrong length.
    pub fn encrypt(&self, key: &[u8], block: &mut [u8]) {
        self.encrypt_rounds(key, self.rounds, block);
    }

    /// [`encrypt`](Self::encrypt), stopping after `rounds` rounds.
    ///
    /// # Panics
    ///
    /// Likewise, and if the variant has fewer rounds.
    pub fn encrypt_rounds(&self, key: &[u8], rounds: usize, block: &mut [u8]) {
        (self.encrypt)(key, rounds, block);
    }
}

impl PartialEq for Spec {
    fn eq(&self, other: &Self) -> bool {
        self.variant == other.variant
    }
}

impl Eq for Spec {}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name.replace('_', "/"))
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A name that is not a variant's. Its message lists those that are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownVariant(String);

impl fmt::Display for UnknownVariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = variants().iter().map(Spec::to_string).collect();
        write!(f, "unknown cipher `{}`; the ciphers are {}", self.0, names.join(", "))
    }
}

impl Error for UnknownVariant {}

/// All 25 variants.
pub fn variants() -> &'static [Spec] {
    static SPECS: LazyLock<Specs> = LazyLock::new(|| {
        let mut specs = Specs(Vec::new());
        visit_variants(&mut specs);
        specs
    });
    &SPECS.0
}

struct Specs(Vec<Spec>);

impl Visitor for Specs {
    fn visit<P: Variant<Engine: Trace>>(&mut self, orders: &'static [Endian]) {
        let (cell_bits, constant_bits) = P::Engine::cell_and_constant_bits::<P::Word>();
        let key_cells = 8 * P::KeySize::USIZE / cell_bits as usize;
        let constant = |round| P::Engine::round_constant::<P::Word>(key_cells, round);
        self.0.push(Spec {
            name: P::NAME,
            orders,
            block_size: 2 * P::Word::BYTES,
            key_size: P::KeySize::USIZE,
            rounds: P::Rounds::USIZE,
            cell_bits,
            constant_bits,
            graphs: P::Engine::graphs::<P::Word>(key_cells),
            constants: (0..P::Rounds::USIZE).map(constant).collect(),
            expand: |key| keyed::<P>(key).round_keys().iter().map(|key| key.to_u64()).collect(),
            encrypt: |key, rounds, block| {
                Rounds::<Cipher<P, Be>>::new(&keyed::<P>(key).round_keys()[..rounds])
                    .encrypt_block(block.try_into().expect("one block"));
            },
            variant: TypeId::of::<P>(),
        });
    }
}

fn keyed<P: Variant>(key: &[u8]) -> Cipher<P, Be> {
    Cipher::new_from_slice(key).expect("a key of the right length")
}
