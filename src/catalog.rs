//! The list of ciphers.

use crate::Keyed;
use cipher::{InvalidLength, KeyInit};
use lwc_simd::{ByteOrder, Cipher, Endian, Variant};
use lwc_trace::{CipherVisitor, Spec, visit_ciphers};
use std::{fmt, ops::Deref, sync::LazyLock};

type NewCipher = Result<Box<dyn Keyed>, InvalidLength>;

/// One variant in one byte order. Its name and sizes are those of its [`Spec`].
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    spec: &'static Spec,
    /// The order of the bytes in a block and a key.
    pub order: Endian,
    new: fn(&[u8]) -> NewCipher,
}

impl Entry {
    /// Expands `key`, if it has this variant's length.
    pub fn with_key(&self, key: &[u8]) -> NewCipher {
        (self.new)(key)
    }
}

impl Deref for Entry {
    type Target = Spec;

    fn deref(&self) -> &Spec {
        self.spec
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.name, self.order))
    }
}

struct Entries(Vec<Entry>);

impl CipherVisitor for Entries {
    fn visit<P: Variant, O: ByteOrder>(&mut self) {
        self.0.push(Entry {
            spec: Spec::of::<P>().expect("one of the variants"),
            order: O::ENDIAN,
            new: |key| Ok(Box::new(Cipher::<P, O>::new_from_slice(key)?)),
        });
    }
}

/// All 25 variants, in each byte order that they have.
pub fn catalog() -> &'static [Entry] {
    static ENTRIES: LazyLock<Entries> = LazyLock::new(|| {
        let mut entries = Entries(Vec::new());
        visit_ciphers(&mut entries);
        entries
    });
    &ENTRIES.0
}

/// One entry for each family and block size. The other variants share its kernels.
pub fn one_for_each_kernel() -> impl Iterator<Item = &'static Entry> {
    let alike = |a: &Entry, b: &Entry| (a.family(), a.block_size) == (b.family(), b.block_size);
    catalog().chunk_by(alike).map(|entries| &entries[0])
}

/// Looks up a name such as `Speck64/128` or `speck64_128`.
pub fn find(name: &str, order: Endian) -> Option<&'static Entry> {
    let spec = Spec::find(name).ok()?;
    catalog().iter().find(|entry| entry.spec == spec && entry.order == order)
}
