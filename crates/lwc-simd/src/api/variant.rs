//! The parameters that make a family into one cipher.

use super::compiled::{LaneKeyKernels, OnTheFlyKernels, StoredKeyKernels};
use crate::kernel::{Engine, Schedule};
use crate::spec::{endian::Endian, family::MOST_ROUNDS, scalar::Scalar};
use cipher::{Array, array::ArraySize, typenum::Unsigned};

/// A family at one block size and key size. [`Cipher`](crate::Cipher) adds the byte order.
///
/// A program that keys a variant whose sizes are out of range does not build.
pub trait Variant: Sized + 'static {
    /// The name of the cipher's type, such as `Speck64_128`.
    const NAME: &'static str;
    /// The family, inside [`Arx`](crate::Arx), [`AndRx`](crate::AndRx) or
    /// [`Nibblewise`](crate::Nibblewise).
    type Engine: Engine<Self::Word>;
    /// Half a block, and also a round key.
    type Word: Scalar;
    /// Bytes in a key: two to four whole words, or 8 to 16 bytes of nibbles.
    type KeySize: ArraySize;
    /// The number of rounds: 1 to 72.
    type Rounds: ArraySize;

    // `variants!` overrides these three, so that the cipher's own crate compiles what they point to.
    #[doc(hidden)]
    fn stored_key_kernels() -> &'static StoredKeyKernels<Self> {
        const { &StoredKeyKernels::NEW }
    }

    #[doc(hidden)]
    fn on_the_fly_kernels() -> &'static OnTheFlyKernels<Self> {
        const { &OnTheFlyKernels::NEW }
    }

    #[doc(hidden)]
    fn lane_key_kernels() -> &'static LaneKeyKernels<Self> {
        const { &LaneKeyKernels::NEW }
    }
}

pub type KeyOf<P> = Array<u8, <P as Variant>::KeySize>;
pub type RoundKeys<P> = Array<<P as Variant>::Word, <P as Variant>::Rounds>;

#[inline(always)]
pub fn schedule<P: Variant>(start: &KeyOf<P>, order: Endian) -> Schedule<'_> {
    Schedule { start, order, rounds: P::Rounds::USIZE }
}

/// Stops the build unless the engine can run the variant. Each use of a key passes through here.
pub(crate) const fn check_sizes<P: Variant>() {
    let (key, (least, most, step)) = (P::KeySize::USIZE, P::Engine::KEY_BYTES);
    assert!(
        least <= key && key <= most && key.is_multiple_of(step),
        "a key is two to four whole words, or 8 to 16 bytes of nibbles"
    );
    assert!(
        1 <= P::Rounds::USIZE && P::Rounds::USIZE <= MOST_ROUNDS,
        "a variant has 1 to 72 rounds"
    );
}

/// Declares a family's table: a module `variant` of [`Variant`]s, and for each byte order a module
/// of [`Cipher`](crate::Cipher) aliases with the same names.
///
/// It also compiles the family's kernels, so that programs which use them need not.
///
/// Each row gives a name, the word type, the key's bytes and the rounds.
#[macro_export]
macro_rules! variants {
    (
        engine: $engine:ty;
        orders: { $($(#[$doc:meta])* $visibility:vis mod $module:ident: $order:ident;)+ }
        table: $table:tt
    ) => {
        $crate::variants!(@parameters $engine, $table);
        $($crate::variants!(@aliases $(#[$doc])* $visibility $module, $order, $table);)+
    };
    (@parameters $engine:ty, { $($name:ident: $word:ty, $key:literal, $rounds:literal;)+ }) => {
        /// The parameters of each variant, for code that is generic over them.
        pub mod variant {
            use super::*;
            $(
                #[doc = concat!("The parameters of [`", stringify!($name), "`](crate::", stringify!($name), ").")]
                #[derive(Clone, Copy, Debug)]
                pub enum $name {}

                impl $crate::Variant for $name {
                    const NAME: &'static str = stringify!($name);
                    type Engine = $engine;
                    type Word = $word;
                    type KeySize = $crate::cipher::typenum::U<$key>;
                    type Rounds = $crate::cipher::typenum::U<$rounds>;

                    $crate::variants!(@compile $name, stored_key_kernels: StoredKeyKernels);
                    $crate::variants!(@compile $name, on_the_fly_kernels: OnTheFlyKernels);
                    $crate::variants!(@compile $name, lane_key_kernels: LaneKeyKernels);
                }
            )+
        }
    };
    (@compile $name:ident, $function:ident: $table:ident) => {
        $crate::unless_microcontroller! {
            #[inline(always)]
            fn $function() -> &'static $crate::internal::$table<Self> {
                // Unlike a constant, a static is compiled in the crate that declares it.
                static KERNELS: $crate::internal::$table<$name> = $crate::internal::$table::NEW;
                &KERNELS
            }
        }
    };
    (@aliases $(#[$doc:meta])* $visibility:vis $module:ident, $order:ident,
        { $($name:ident: $word:ty, $key:literal, $rounds:literal;)+ }) => {
        $(#[$doc])*
        $visibility mod $module {
            pub use $crate::cipher;
            $(
                #[doc = concat!("The block cipher ", stringify!($name), ", in byte order `", stringify!($module), "`.")]
                pub type $name = $crate::Cipher<super::variant::$name, $crate::$order>;
            )+
        }
    };
}
