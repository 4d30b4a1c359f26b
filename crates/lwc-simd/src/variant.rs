//! The parameters that make a family into one cipher.

use crate::{
    Scalar,
    engine::{Engine, KeyBytes},
};
use cipher::{array::ArraySize, typenum::Unsigned};

/// A family at one block size and key size. [`Cipher`](crate::Cipher) adds the byte order.
///
/// [`family`](crate::family) has an example. A program that keys a variant whose sizes are out of
/// range does not build:
///
/// ```compile_fail,E0080
/// use lwc_simd::cipher::{KeyInit, consts::{U10, U27}};
/// use lwc_simd::{Arx, Cipher, Le, Variant};
///
/// enum RaggedKey {}
///
/// impl Variant for RaggedKey {
///     const NAME: &'static str = "RaggedKey";
///     type Engine = Arx<lwc_speck::Speck>;
///     type Word = u32;
///     type KeySize = U10;
///     type Rounds = U27;
/// }
///
/// Cipher::<RaggedKey, Le>::new(&Default::default());
/// ```
pub trait Variant: 'static {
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
}

/// The most rounds that a [`Variant`] may have, which bounds the keys that kernels prepare.
pub(crate) const MAX_ROUNDS: usize = 72;

/// Stops the build unless the engine can run the variant. Each use of a key passes through here.
pub(crate) const fn check_sizes<V: Variant>() {
    let (key, KeyBytes { least, most, step }) = (V::KeySize::USIZE, V::Engine::KEY_BYTES);
    assert!(
        least <= key && key <= most && key.is_multiple_of(step),
        "a key is two to four whole words, or 8 to 16 bytes of nibbles"
    );
    assert!(
        1 <= V::Rounds::USIZE && V::Rounds::USIZE <= MAX_ROUNDS,
        "a variant has 1 to 72 rounds"
    );
}

/// Declares a family's table: a module `variant` of [`Variant`]s, and for each byte order a module
/// of [`Cipher`](crate::Cipher) aliases with the same names.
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
                }
            )+
        }
    };
    (@aliases $(#[$doc:meta])* $visibility:vis $module:ident, $order:ident,
        { $($name:ident: $word:ty, $key:literal, $rounds:literal;)+ }) => {
        $(#[$doc])*
        $visibility mod $module {
            pub use $crate::cipher;
            $(
                #[doc = concat!("The block cipher ", stringify!($name), ", in byte order `", stringify!($module), "`.")]
                ///
                /// The [crate's page](crate) has an example.
                pub type $name = $crate::Cipher<super::variant::$name, $crate::$order>;
            )+
        }
    };
}
