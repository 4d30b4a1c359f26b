//! The key of one epoch: how it is derived, and the two forms in which it is kept.

use super::{LinkMode, header::Header};
use crate::{derive::derive_into, wiped::Wiped};
use aead::Key;
use lwc_simd::cipher::typenum::Unsigned;
use lwc_simd::internal::{LARGE_FRAME, wiping_stack};

/// Writes the key of the header's sender and epoch to `epoch_key`.
#[inline]
pub fn derive<A: LinkMode>(link_key: &Key<A>, header: Header, epoch_key: &mut Key<A>) {
    let [first, high, middle, low, ..] = header.to_bytes();
    let context = [first, high, middle, low, A::NUMBER, A::TagSize::U8];
    derive_into::<A::Cipher>(link_key, b"lwc link", &context, epoch_key);
}

/// That key, in the form `K`. The caller wipes the stack, where the move leaves a copy.
#[inline(always)]
pub fn derive_and_hold<A: LinkMode, K: KeyForm>(link_key: &Key<A>, header: Header) -> K::Held<A> {
    let epoch_key = &mut *Wiped::default();
    derive::<A>(link_key, header, epoch_key);
    K::hold(epoch_key)
}

/// How a sealer or an opener keeps its epoch's key: [`Expanded`] or [`Compact`].
pub trait KeyForm: Holds {}

/// Keeps the round keys, so that each packet costs no more than its mode.
#[derive(Debug)]
pub enum Expanded {}

/// Keeps only the key, and expands it for each packet or burst.
#[derive(Debug)]
pub enum Compact {}

impl KeyForm for Expanded {}
impl KeyForm for Compact {}

/// What a [`KeyForm`] does. No other crate can name it.
pub trait Holds {
    type Held<A: LinkMode>;

    fn hold<A: LinkMode>(key: &Key<A>) -> Self::Held<A>;

    fn with_mode<A: LinkMode, R>(held: &Self::Held<A>, work: impl FnOnce(&A) -> R) -> R;
}

impl Holds for Expanded {
    type Held<A: LinkMode> = A;

    #[inline(always)]
    fn hold<A: LinkMode>(key: &Key<A>) -> A {
        A::new(key)
    }

    #[inline(always)]
    fn with_mode<A: LinkMode, R>(mode: &A, work: impl FnOnce(&A) -> R) -> R {
        work(mode)
    }
}

impl Holds for Compact {
    type Held<A: LinkMode> = Wiped<Key<A>>;

    #[inline(always)]
    fn hold<A: LinkMode>(key: &Key<A>) -> Wiped<Key<A>> {
        Wiped::new(key)
    }

    #[inline(always)]
    fn with_mode<A: LinkMode, R>(key: &Wiped<Key<A>>, work: impl FnOnce(&A) -> R) -> R {
        wiping_stack::<LARGE_FRAME, R>(|| work(&A::new(key)))
    }
}
