//! The list of variants, as types.

use crate::Trace;
use lwc_simd::{Be, ByteOrder, Endian, Le, Variant};

/// Code that is generic over the variant, for [`visit_variants`].
///
/// ```
/// use lwc_simd::Variant;
/// use lwc_trace::{Endian, Visitor, visit_variants};
///
/// struct Count(usize);
///
/// impl Visitor for Count {
///     fn visit<P: Variant>(&mut self, orders: &'static [Endian]) {
///         self.0 += orders.len();
///     }
/// }
///
/// let mut ciphers = Count(0);
/// visit_variants(&mut ciphers);
/// assert_eq!(ciphers.0, 48);
/// ```
pub trait Visitor {
    /// Takes one variant and its [byte orders](crate::Spec::orders).
    fn visit<P: Variant<Engine: Trace>>(&mut self, orders: &'static [Endian]);
}

/// Shows `visitor` the type of each variant, in the order of [`variants`](crate::variants).
pub fn visit_variants(visitor: &mut impl Visitor) {
    macro_rules! visit {
        ($($family:ident $feature:literal $orders:tt: $($name:ident)+;)+) => {
            $($(visitor.visit::<lwc_ciphers::$family::variant::$name>(&$orders);)+)+
        };
    }
    use Endian::{Big, Little};
    lwc_ciphers::each_family!(visit);
}

/// Code that is generic over the variant and the byte order, for [`visit_ciphers`]. It is used as a
/// [`Visitor`] is.
pub trait CipherVisitor {
    /// Takes the type `Cipher<P, O>`.
    fn visit<P: Variant, O: ByteOrder>(&mut self);
}

/// Shows `visitor` each variant in each of its byte orders.
pub fn visit_ciphers(visitor: &mut impl CipherVisitor) {
    struct EachOrder<'a, C>(&'a mut C);
    impl<C: CipherVisitor> Visitor for EachOrder<'_, C> {
        fn visit<P: Variant>(&mut self, orders: &'static [Endian]) {
            for order in orders {
                match order {
                    Endian::Little => self.0.visit::<P, Le>(),
                    Endian::Big => self.0.visit::<P, Be>(),
                }
            }
        }
    }
    visit_variants(&mut EachOrder(visitor));
}
