//! A holder for a secret.

use core::ops::{Deref, DerefMut};
use lwc_simd::internal::wipe;

/// With `zeroize`, its value is wiped when it is dropped.
#[derive(Clone, Default)]
pub struct Wiped<T: Clone + Default>(T);

impl<T: Clone + Default> Wiped<T> {
    #[inline(always)]
    pub fn new(secret: &T) -> Self {
        Self(secret.clone())
    }

    /// Does now what dropping it would.
    #[inline(always)]
    pub fn wipe(&mut self) {
        wipe(core::slice::from_mut(&mut self.0));
    }
}

impl<T: Clone + Default> Deref for Wiped<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone + Default> DerefMut for Wiped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Clone + Default> Drop for Wiped<T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.wipe();
    }
}
