//! Which cipher a kernel computes.

use crate::{Error, ptx};
use lwc_simd::{BatchEncrypt, ByteOrder, Cipher, Endian, Variant};
use lwc_trace::Spec;
use std::{fmt, str::FromStr};

/// A variant, its byte order and a number of rounds, with no key.
///
/// ```
/// use lwc_cuda::{Algorithm, Endian};
///
/// let speck: Algorithm = "speck32/64".parse()?;
/// assert_eq!(speck, Algorithm::of::<lwc_speck::Speck32_64>()?);
///
/// let reduced = speck.with_order(Endian::Big)?.with_rounds(7)?;
/// assert_eq!(reduced.to_string(), "Speck32/64 be, 7 rounds");
/// assert!(reduced.ptx().contains(".entry search"));
/// # Ok::<(), lwc_cuda::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Algorithm {
    pub(crate) spec: &'static Spec,
    pub(crate) order: Endian,
    pub(crate) rounds: usize,
}

impl Algorithm {
    /// The algorithm of a cipher's type.
    ///
    /// # Errors
    ///
    /// If the type is not one of those that the lwc crates name.
    pub fn of<C: GpuCipher>() -> Result<Self, Error> {
        Self::from(Spec::of::<C::Variant>()?).with_order(C::Order::ENDIAN)
    }

    /// All 25 variants, in each byte order that they have.
    pub fn all() -> impl Iterator<Item = Self> {
        let in_each_order = |spec: &'static Spec| {
            spec.orders.iter().map(move |&order| Self { order, ..spec.into() })
        };
        lwc_trace::variants().iter().flat_map(in_each_order)
    }

    /// Reads blocks and keys in this order.
    ///
    /// # Errors
    ///
    /// For TWINE in little-endian order.
    pub fn with_order(self, order: Endian) -> Result<Self, Error> {
        let exists = self.spec.orders.contains(&order);
        exists.then_some(Self { order, ..self }).ok_or(Error::NoSuchOrder(self))
    }

    /// Stops after `rounds` rounds. As in full TWINE, the last of them does not shuffle its nibbles.
    ///
    /// # Errors
    ///
    /// If `rounds` is zero or more than the variant has.
    pub fn with_rounds(self, rounds: usize) -> Result<Self, Error> {
        let most = self.spec.rounds;
        let exists = (1..=most).contains(&rounds);
        exists.then_some(Self { rounds, ..self }).ok_or(Error::Rounds { asked: rounds, most })
    }

    /// The order of the bytes in a block and a key.
    pub fn order(self) -> Endian {
        self.order
    }

    /// Bytes in a block.
    pub fn block_size(self) -> usize {
        self.spec.block_size
    }

    /// Bytes in a key.
    pub fn key_size(self) -> usize {
        self.spec.key_size
    }

    /// The text of a PTX module with all the algorithm's kernels.
    pub fn ptx(self) -> String {
        ptx::module(&ptx::Task::ALL.map(|task| ptx::Kernel::new(self, task)))
    }

    /// Converts a block or a key between this algorithm's byte order and `other`, either way.
    pub(crate) fn reorder(self, other: Endian, bytes: &[u8]) -> Vec<u8> {
        if self.order == other { bytes.to_vec() } else { bytes.iter().rev().copied().collect() }
    }

    /// The round keys, from the CPU.
    pub(crate) fn round_keys(self, key: &[u8]) -> impl DoubleEndedIterator<Item = u64> {
        self.spec.round_keys(&self.reorder(Endian::Big, key)).into_iter().take(self.rounds)
    }

    /// Encrypts one block on the CPU.
    pub(crate) fn encrypt(self, key: &[u8], block: &[u8]) -> Vec<u8> {
        let mut block = self.reorder(Endian::Big, block);
        self.spec.encrypt_rounds(&self.reorder(Endian::Big, key), self.rounds, &mut block);
        self.reorder(Endian::Big, &block)
    }
}

/// The whole cipher, in the byte order of its crate's root.
impl From<&'static Spec> for Algorithm {
    fn from(spec: &'static Spec) -> Self {
        Self { spec, order: spec.orders[0], rounds: spec.rounds }
    }
}

/// Reads a name such as `Speck64/128` or `speck64_128`.
impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(Spec::find(name)?.into())
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = format!("{} {}", self.spec, self.order);
        if self.rounds < self.spec.rounds {
            name += &format!(", {} rounds", self.rounds);
        }
        f.pad(&name)
    }
}

/// A cipher with its round keys expanded, such as `lwc_speck::Speck64_128`, or a reference to one.
pub trait GpuCipher: BatchEncrypt {
    /// The variant.
    type Variant: Variant<Word = Self::Word>;
    /// The byte order.
    type Order: ByteOrder;

    /// The cipher itself.
    fn cipher(&self) -> &Cipher<Self::Variant, Self::Order>;
}

impl<P: Variant, O: ByteOrder> GpuCipher for Cipher<P, O> {
    type Variant = P;
    type Order = O;

    fn cipher(&self) -> &Self {
        self
    }
}

impl<C: GpuCipher> GpuCipher for &C {
    type Variant = C::Variant;
    type Order = C::Order;

    fn cipher(&self) -> &Cipher<C::Variant, C::Order> {
        C::cipher(self)
    }
}
