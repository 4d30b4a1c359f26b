//! From a name to a type, for what takes only a 128-bit block: images, `Ids`, and links over OCB.

use super::{Error, VariantInfo};
use crate::image::ImageCipher;
use lwc_simd::{Be, Cipher, Endian, Le, U24, U48, Variant};

/// Code that is generic over the ciphers with a 128-bit block. See [`VariantInfo::visit_wide`].
pub trait WideVisitor {
    /// What it returns.
    type Output;

    /// Takes the cipher's type.
    fn visit<C: ImageCipher + Send + Sync + 'static>(self) -> Self::Output;
}

/// Lets only the variants whose word is `u64` through to a visitor.
#[allow(dead_code, reason = "every family may be off")]
trait Gate: Sized {
    fn pass<P: Variant<Word = Self>, V: WideVisitor>(_: Endian, _: V) -> Option<V::Output> {
        None
    }
}

impl Gate for u16 {}
impl Gate for U24 {}
impl Gate for u32 {}
impl Gate for U48 {}

impl Gate for u64 {
    fn pass<P: Variant<Word = u64>, V: WideVisitor>(
        order: Endian,
        visitor: V,
    ) -> Option<V::Output> {
        Some(match order {
            Endian::Little => visitor.visit::<Cipher<P, Le>>(),
            Endian::Big => visitor.visit::<Cipher<P, Be>>(),
        })
    }
}

impl VariantInfo {
    /// Shows `visitor` the type of this variant in the byte order `order`.
    ///
    /// ```
    /// use lwc_ciphers::runtime::{VariantInfo, WideVisitor};
    /// use lwc_ciphers::{Endian, Ids, image::ImageCipher};
    ///
    /// struct Hide<'a>(&'a [u8], u128);
    ///
    /// impl WideVisitor for Hide<'_> {
    ///     type Output = Option<u128>;
    ///
    ///     fn visit<C: ImageCipher>(self) -> Option<u128> {
    ///         Ids::<C>::new(self.0.try_into().ok()?, 1_000_000, b"").ok()?.encrypt(self.1).ok()
    ///     }
    /// }
    ///
    /// let hidden = VariantInfo::find("speck128/128")?.visit_wide(Endian::Little, Hide(&[7; 16], 1001))?;
    /// assert!(hidden.is_some_and(|id| id < 1_000_000));
    /// # Ok::<(), lwc_ciphers::runtime::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NeedsWideBlock`], unless its block has 128 bits.
    #[allow(unused_variables, reason = "every family may be off")]
    pub fn visit_wide<V: WideVisitor>(
        &self,
        order: Endian,
        visitor: V,
    ) -> Result<V::Output, Error> {
        macro_rules! by_name {
            ($($family:ident $feature:literal $orders:tt: $($name:ident)+;)+) => {
                match self.name {
                    $($(
                        #[cfg(feature = $feature)]
                        stringify!($name) => Gate::pass::<crate::$family::variant::$name, V>(order, visitor),
                    )+)+
                    _ => None,
                }
            };
        }
        let output: Option<V::Output> = crate::each_family!(by_name);
        output.ok_or(Error::NeedsWideBlock)
    }
}
