//! A list on the stack. It starts uninitialised, since clearing it costs as much as a short message.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// Room for `N` items, aligned for any register.
#[repr(align(64))]
pub struct Room<X, const N: usize>([MaybeUninit<X>; N]);

impl<X: Copy, const N: usize> Room<X, N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([const { MaybeUninit::uninit() }; N])
    }

    /// An empty list in this room. It is a separate value, so that its length stays in a register.
    #[inline(always)]
    pub fn list(&mut self) -> List<'_, X, N> {
        List { slots: &mut self.0, len: 0 }
    }

    /// Fills the room with what `convert` makes of each of `sources`, as far as they fit.
    #[inline(always)]
    pub fn map<S>(&mut self, mut sources: &[S], convert: impl Fn(&S) -> X) -> &mut [X] {
        let mut list = self.list();
        while let [source, later @ ..] = sources {
            list.push(convert(source));
            sources = later;
        }
        list.into_items()
    }
}

pub struct List<'a, X, const N: usize> {
    slots: &'a mut [MaybeUninit<X>; N],
    len: usize,
}

impl<'a, X: Copy, const N: usize> List<'a, X, N> {
    /// Appends `item` if there is room for it.
    #[inline(always)]
    pub fn push(&mut self, item: X) {
        if self.len < N {
            self.slots[self.len] = MaybeUninit::new(item);
            self.len += 1;
        }
    }

    #[inline(always)]
    pub fn into_items(self) -> &'a mut [X] {
        // SAFETY: `push` has written the first `len` slots.
        unsafe {
            &mut *core::ptr::slice_from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len)
        }
    }
}
