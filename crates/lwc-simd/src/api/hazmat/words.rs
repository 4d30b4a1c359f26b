//! Padded words compare and print as the integers do.

use crate::spec::scalar::{Scalar, U24, U48};
use core::fmt;

macro_rules! like_an_integer {
    ($($word:ty)+) => {$(
        impl PartialEq for $word {
            fn eq(&self, other: &Self) -> bool {
                self.to_u64() == other.to_u64()
            }
        }

        impl Eq for $word {}

        impl fmt::Debug for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.to_u64(), f)
            }
        }

        impl fmt::LowerHex for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::LowerHex::fmt(&self.to_u64(), f)
            }
        }
    )+};
}

like_an_integer!(U24 U48);
