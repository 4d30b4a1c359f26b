//! Bytes on the host or on the device.

use super::Cuda;
use crate::Error;
use cudarc::driver::{CudaSlice, CudaView, CudaViewMut};

/// Where some bytes lie. `H` is a slice, shared or not. Device memory is borrowed for as long as `H`.
#[derive(Clone, Copy)]
pub enum Span<H> {
    Host(H),
    Device { address: u64, len: usize },
}

impl<H: AsRef<[u8]>> Span<H> {
    pub fn as_source(&self) -> Span<&[u8]> {
        match *self {
            Self::Host(ref bytes) => Span::Host(bytes.as_ref()),
            Self::Device { address, len } => Span::Device { address, len },
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Host(bytes) => bytes.as_ref().len(),
            Self::Device { len, .. } => *len,
        }
    }

    /// Removes and returns the first `bytes` bytes, or all that are left. `split` cuts a host slice.
    pub fn take(&mut self, bytes: usize, split: fn(H, usize) -> (H, H)) -> Self
    where
        H: Default,
    {
        let cut = bytes.min(self.len());
        match self {
            Self::Host(rest) => {
                let front;
                (front, *rest) = split(std::mem::take(rest), cut);
                Self::Host(front)
            }
            Self::Device { address, len } => {
                let front = Self::Device { address: *address, len: cut };
                (*address, *len) = (*address + cut as u64, *len - cut);
                front
            }
        }
    }
}

/// Bytes that a [`Gpu`](crate::Gpu) can read: `[u8]`, `[u8; N]` and `Vec<u8>` on the host, and
/// `CudaSlice<u8>`, `CudaView<u8>` and `CudaViewMut<u8>` on the device.
pub trait Data<D = Cuda>: Locate<D> {}

/// [`Data`] that can be written too, which is all but `CudaView`.
pub trait DataMut<D = Cuda>: LocateMut<D> {}

impl<D, T: Locate<D> + ?Sized> Data<D> for T {}
impl<D, T: LocateMut<D> + ?Sized> DataMut<D> for T {}

/// Seals [`Data`]: kernels trust the addresses that it gives.
pub trait Locate<D> {
    fn locate(&self, device: &D) -> Result<Span<&[u8]>, Error>;
}

/// Seals [`DataMut`].
pub trait LocateMut<D> {
    fn locate_mut(&mut self, device: &D) -> Result<Span<&mut [u8]>, Error>;
}

macro_rules! on_host {
    ($([$($generics:tt)*] $bytes:ty),+) => {$(
        impl<D, $($generics)*> Locate<D> for $bytes {
            fn locate(&self, _: &D) -> Result<Span<&[u8]>, Error> {
                Ok(Span::Host(self))
            }
        }

        impl<D, $($generics)*> LocateMut<D> for $bytes {
            fn locate_mut(&mut self, _: &D) -> Result<Span<&mut [u8]>, Error> {
                Ok(Span::Host(self))
            }
        }
    )+};
}
on_host!([] [u8], [const N: usize] [u8; N], [] Vec<u8>);

macro_rules! on_device {
    ($trait:ident::$method:ident($this:ty) -> $slice:ty: $($bytes:ty),+) => {$(
        impl $trait<Cuda> for $bytes {
            fn $method(self: $this, device: &Cuda) -> Result<Span<$slice>, Error> {
                device.$method(self)
            }
        }
    )+};
}
on_device!(Locate::locate(&Self) -> &[u8]: CudaSlice<u8>, CudaView<'_, u8>, CudaViewMut<'_, u8>);
on_device!(LocateMut::locate_mut(&mut Self) -> &mut [u8]: CudaSlice<u8>, CudaViewMut<'_, u8>);
