//! NVIDIA's driver as a [`Device`]. All the crate's `unsafe` is here.
//!
//! It rests on two things. A [`Span::Device`] is live memory in this context that the running call
//! has borrowed, and every call waits for its lanes before it returns.

#![allow(unsafe_code)]

use super::{Device, Lane, Launch, Span};
use crate::{Error, ptx::THREADS};
use cudarc::driver::{
    CudaContext, CudaFunction, CudaSlice, CudaStream, DevicePtr, DevicePtrMut, DriverError,
    PinnedHostSlice, result, sys,
};
use std::{ffi::c_void, num::NonZero, ptr, slice, sync::Arc, thread};
use zeroize::Zeroize;

/// Sixteen lanes of 4 MiB pin 64 MiB. A processor core copies at a fraction of the bus's speed.
const STAGING_SIZE: usize = 4 << 20;
const MOST_LANES: usize = 16;

const DRIVER_NAMES: &[&str] =
    if cfg!(windows) { &["nvcuda.dll"] } else { &["libcuda.so.1", "libcuda.so"] };

/// A device's primary context, through its default stream.
pub struct Cuda {
    pub(crate) stream: Arc<CudaStream>,
    lanes: usize,
}

impl Cuda {
    pub(crate) fn new(ordinal: usize) -> Result<Self, Error> {
        // Without the library, cudarc would panic. Its `is_culib_present` exists only with dynamic
        // loading, which the program may have turned off.
        // SAFETY: this loads NVIDIA's library and runs its initialisers, as any use of CUDA does.
        if DRIVER_NAMES.iter().all(|&name| unsafe { libloading::Library::new(name) }.is_err()) {
            return Err(Error::NoDriver);
        }
        i32::try_from(ordinal).map_err(|_| Error::NoDevice)?;
        let lanes = thread::available_parallelism().map_or(1, NonZero::get).clamp(3, MOST_LANES);
        let context = CudaContext::new(ordinal)?;
        Error::check_capability(context.compute_capability()?)?;
        Ok(Self { stream: context.default_stream(), lanes })
    }

    pub(super) fn locate<H>(&self, data: &impl DevicePtr<u8>) -> Result<Span<H>, Error> {
        let stream = data.stream();
        self.settle(stream, data.device_ptr(stream).0, data.len())
    }

    pub(super) fn locate_mut<H>(&self, data: &mut impl DevicePtrMut<u8>) -> Result<Span<H>, Error> {
        let (stream, len) = (data.stream().clone(), data.len());
        self.settle(&stream, data.device_ptr_mut(&stream).0, len)
    }

    /// Waits for `stream`, on which taking the address has queued a wait for the data's other users.
    fn settle<H>(&self, stream: &CudaStream, address: u64, len: usize) -> Result<Span<H>, Error> {
        if stream.context().cu_ctx() != self.stream.context().cu_ctx() {
            return Err(Error::ForeignData);
        }
        stream.synchronize()?;
        Ok(Span::Device { address, len })
    }
}

impl Device for Cuda {
    type Function = CudaFunction;
    type Lane = CudaLane;

    fn staging_size(&self) -> usize {
        STAGING_SIZE
    }

    fn most_lanes(&self) -> usize {
        self.lanes
    }

    fn load(&self, ptx: String, entry: &str) -> Result<CudaFunction, Error> {
        Ok(self.stream.context().load_module(ptx.into())?.load_function(entry)?)
    }

    fn lane(&self) -> Result<CudaLane, Error> {
        let (context, len) = (self.stream.context(), self.staging_size());
        let stream = context.new_stream()?;
        let staging = stream.alloc_zeros(len)?;
        let address = staging.device_ptr(&stream).0;
        // SAFETY: the memory is written before it is read, next. Flags of 0 keep it cached.
        let mut pinned = unsafe { context.alloc_pinned_with_flags::<u8>(len, 0)? };
        let pinned_start = pinned.as_mut_ptr()?;
        // SAFETY: the allocation has `len` bytes.
        unsafe { pinned_start.write_bytes(0, len) };
        let pinned_address = pinned_start.expose_provenance();
        Ok(CudaLane { stream, staging, address, pinned, pinned_address })
    }
}

/// A stream, a staging buffer, and its pinned twin on the host.
pub struct CudaLane {
    stream: Arc<CudaStream>,
    staging: CudaSlice<u8>,
    address: u64,
    pinned: PinnedHostSlice<u8>,
    /// Once the device has failed, cudarc no longer lends `pinned`, which must still be wiped.
    pinned_address: usize,
}

impl CudaLane {
    /// The address of `len` bytes at `offset` in the staging buffer, and the stream to copy them on.
    fn window(&self, offset: usize, len: usize) -> Result<(u64, sys::CUstream), DriverError> {
        assert!(offset + len <= self.staging.len());
        self.stream.context().bind_to_thread()?;
        Ok((self.address + offset as u64, self.stream.cu_stream()))
    }
}

impl Lane for CudaLane {
    type Function = CudaFunction;

    fn staging(&self) -> u64 {
        self.address
    }

    fn write(&mut self, offset: usize, source: Span<&[u8]>) -> Result<(), DriverError> {
        let (window, stream) = self.window(offset, source.len())?;
        match source {
            Span::Host([]) => {}
            Span::Host(bytes) => {
                let pinned = &mut self.pinned.as_mut_slice()?[offset..][..bytes.len()];
                pinned.copy_from_slice(bytes);
                // SAFETY: the window is in bounds, and these pinned bytes rest until `read` has waited.
                unsafe { result::memcpy_htod_async(window, pinned, stream)? };
            }
            // SAFETY: the window is in bounds, and the source is borrowed.
            Span::Device { address, len } => unsafe {
                result::memcpy_dtod_async(window, address, len, stream)?;
            },
        }
        Ok(())
    }

    fn launch(&mut self, function: &CudaFunction, launch: Launch<'_>) -> Result<(), DriverError> {
        fn erase<T: ?Sized>(parameter: &T) -> *mut c_void {
            ptr::from_ref(parameter).cast_mut().cast()
        }
        let Launch { tiles, data, keys, count, table, inputs } = launch;
        let mut parameters =
            [erase(&data), erase(&keys), erase(&count), erase(table), erase(inputs)];
        let (grid, block) = ((tiles, 1, 1), (THREADS as u32, 1, 1));
        let (function, stream) = (function.cu_function(), self.stream.cu_stream());
        self.stream.context().bind_to_thread()?;
        // SAFETY: the driver only copies the parameters, whose sizes come from the same `Kernel` as
        // the text. The kernel touches whole runs of `count` blocks, which the launcher has borrowed
        // or staged; the tests' interpreter checks each access.
        unsafe { result::launch_kernel(function, grid, block, 0, stream, &mut parameters) }
    }

    fn read(&mut self, offset: usize, target: Span<&mut [u8]>) -> Result<(), DriverError> {
        let (window, stream) = self.window(offset, target.len())?;
        match target {
            Span::Host(bytes) => {
                let pinned = &mut self.pinned.as_mut_slice()?[offset..][..bytes.len()];
                // SAFETY: the window is in bounds, and the copy is awaited before `pinned` is read.
                unsafe { result::memcpy_dtoh_async(pinned, window, stream)? };
                self.stream.synchronize()?;
                bytes.copy_from_slice(pinned);
                Ok(())
            }
            Span::Device { address, len } => {
                // SAFETY: the window is in bounds, and the target is borrowed exclusively.
                unsafe { result::memcpy_dtod_async(address, window, len, stream)? };
                self.finish()
            }
        }
    }

    fn finish(&mut self) -> Result<(), DriverError> {
        self.stream.synchronize()
    }

    fn wipe(&mut self) {
        // An error means that the context is lost, and its memory on the device with it.
        let _ = self.stream.memset_zeros(&mut self.staging);
        let _ = self.finish();
        let start = ptr::with_exposed_provenance_mut::<u8>(self.pinned_address);
        // SAFETY: this is the memory of `pinned`, which is live, and no copy is still under way.
        unsafe { slice::from_raw_parts_mut(start, self.pinned.len()) }.zeroize();
    }
}
