//! The public face of a device.

use crate::{
    Algorithm, Data, DataMut, Error, GpuCipher, known_answer,
    launch::{Cuda, Device, Launcher, Loaded, Piece, Span},
    ptx::{Constants, Kernel, Task},
};
use cudarc::driver::CudaStream;
use lwc_modes::cipher::{StreamCipher, StreamCipherSeek};
use lwc_modes::{Ctr, flavor::Flavor};
use lwc_simd::Scalar;
use std::{fmt, sync::Arc};

/// One GPU, with the kernels and buffers that it has needed so far. The [crate's page](crate) has an
/// example.
///
/// Data is changed in place, on the host or on the device, and each call returns when it is done.
/// The first use of a kernel has the driver compile it, and then tests it against the CPU. Nothing
/// ever falls back to the CPU.
pub struct Gpu<D: Device = Cuda> {
    launcher: Launcher<D>,
    kernels: Vec<Arc<Loaded<D>>>,
}

impl Gpu {
    /// Opens the device with this number, counted from 0.
    ///
    /// ```
    /// match lwc_cuda::Gpu::new(0) {
    ///     Ok(gpu) => println!("{}", gpu.stream().context().name()?),
    ///     Err(error) => println!("{error}"),
    /// }
    /// # Ok::<(), lwc_cuda::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no driver or no such device, or the device is older than Turing.
    pub fn new(ordinal: usize) -> Result<Self, Error> {
        Cuda::new(ordinal).map(Self::on)
    }

    /// A stream on which to allocate and copy data that is to stay on the device.
    ///
    /// ```no_run
    /// use lwc_speck::{Speck64_128, cipher::KeyInit};
    ///
    /// let mut gpu = lwc_cuda::Gpu::new(0)?;
    /// let mut blocks = gpu.stream().alloc_zeros::<u8>(1 << 30)?;
    /// gpu.encrypt(&Speck64_128::new(&[0x42; 16].into()), &mut blocks)?;
    /// let first: Vec<u8> = gpu.stream().clone_dtoh(&blocks.slice(..8))?;
    /// # Ok::<(), lwc_cuda::Error>(())
    /// ```
    pub fn stream(&self) -> &Arc<CudaStream> {
        &self.device().stream
    }
}

impl<D: Device> Gpu<D> {
    pub(crate) fn on(device: D) -> Self {
        Self { launcher: Launcher::new(device), kernels: Vec::new() }
    }

    pub(crate) fn device(&self) -> &D {
        &self.launcher.device
    }

    /// Encrypts each block by itself (ECB).
    ///
    /// ```no_run
    /// use lwc_speck::{Speck64_128, cipher::KeyInit};
    ///
    /// let mut gpu = lwc_cuda::Gpu::new(0)?;
    /// let cipher = Speck64_128::new(&[0x42; 16].into());
    /// let mut blocks = *b"two blocks, here";
    /// gpu.encrypt(&cipher, &mut blocks)?;
    /// gpu.decrypt(&cipher, &mut blocks)?;
    /// assert_eq!(&blocks, b"two blocks, here");
    /// # Ok::<(), lwc_cuda::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the data is not whole blocks, or the device fails.
    pub fn encrypt(
        &mut self,
        cipher: &impl GpuCipher,
        blocks: &mut (impl DataMut<D> + ?Sized),
    ) -> Result<(), Error> {
        self.ecb(Task::Encrypt, cipher, blocks.locate_mut(self.device())?)
    }

    /// Undoes [`encrypt`](Self::encrypt), with the same errors.
    pub fn decrypt(
        &mut self,
        cipher: &impl GpuCipher,
        blocks: &mut (impl DataMut<D> + ?Sized),
    ) -> Result<(), Error> {
        self.ecb(Task::Decrypt, cipher, blocks.locate_mut(self.device())?)
    }

    /// Does what the stream's own `try_apply_keystream` does, at any position and length, and moves
    /// the stream on. CPU and GPU can take turns on one stream.
    ///
    /// # Errors
    ///
    /// If the data would pass the stream's [data limit](Ctr::data_limit), or the device fails. Keystream
    /// that a failing device may have used is never given out again.
    pub fn apply_keystream<C: GpuCipher, F: Flavor>(
        &mut self,
        stream: &mut Ctr<C, F>,
        data: &mut (impl DataMut<D> + ?Sized),
    ) -> Result<(), Error> {
        let (algorithm, data) = (Algorithm::of::<C>()?, data.locate_mut(self.device())?);
        let (len, position, limit) =
            (data.len(), stream.current_pos::<u128>(), stream.data_limit());
        stream.check_remaining(len).map_err(|_| Error::DataLimit { len, position, limit })?;

        let loaded = self.kernel(algorithm, Task::Count(F::ENDIAN))?;
        let (cipher, counter, skip) = stream.next_block();
        let (table, piece) = (key_table(&loaded.kernel, cipher), Piece::new(algorithm, data));
        let result = self.launcher.keystream(&loaded, &table, counter, Piece { skip, ..piece });
        if len > 0 && matches!(result, Ok(()) | Err(Error::Driver(_))) {
            stream.seek(position + len as u128);
        }
        result
    }

    /// Encrypts each block under a key of its own, which is how samples for cryptanalysis are made.
    ///
    /// ```no_run
    /// use lwc_cuda::{Algorithm, Gpu};
    ///
    /// let speck = "speck32/64".parse::<Algorithm>()?.with_rounds(7)?;
    /// let keys: Vec<u8> = (0..1_000_000u64).flat_map(u64::to_le_bytes).collect();
    /// let mut blocks = vec![0; 1_000_000 * speck.block_size()];
    /// Gpu::new(0)?.encrypt_each(speck, &keys, &mut blocks)?;
    /// # Ok::<(), lwc_cuda::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the data is not whole blocks, there is not one key for each, or the device fails.
    pub fn encrypt_each(
        &mut self,
        algorithm: Algorithm,
        keys: &(impl Data<D> + ?Sized),
        blocks: &mut (impl DataMut<D> + ?Sized),
    ) -> Result<(), Error> {
        let (keys, blocks) = (keys.locate(self.device())?, blocks.locate_mut(self.device())?);
        let count = whole_blocks(algorithm, blocks.len())?;
        Error::check_length("the keys", keys.len(), count * algorithm.key_size())?;
        let loaded = self.kernel(algorithm, Task::EncryptEach)?;
        let table = loaded.kernel.constant_table();
        self.launcher.blocks(&loaded, &table, Piece::with_keys(algorithm, blocks, keys))
    }

    /// Tries `count` keys, and returns the first that takes each plaintext to its ciphertext.
    ///
    /// Keys count up from `first` as integers in the algorithm's byte order, and wrap. Give pairs with
    /// more bits in all than the search has, or a wrong key may fit too. A search is not constant-time.
    ///
    /// ```no_run
    /// use lwc_cuda::{Endian, Gpu};
    ///
    /// let speck = "speck32/64".parse::<lwc_cuda::Algorithm>()?.with_order(Endian::Big)?;
    /// let first = 0x1918_1110_0900_0000_u64.to_be_bytes();
    /// let (plaintext, ciphertext) = (0x6574_694c_u32.to_be_bytes(), 0xa868_42f2_u32.to_be_bytes());
    /// let key = Gpu::new(0)?.search(speck, &first, 1 << 24, &[(&plaintext, &ciphertext)])?;
    /// assert_eq!(key, Some(0x1918_1110_0908_0100_u64.to_be_bytes().to_vec()));
    /// # Ok::<(), lwc_cuda::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no pair, the key or a block has the wrong length, or the device fails.
    pub fn search(
        &mut self,
        algorithm: Algorithm,
        first: &[u8],
        count: u64,
        pairs: &[(&[u8], &[u8])],
    ) -> Result<Option<Vec<u8>>, Error> {
        pairs.first().ok_or(Error::NoKnownPair)?;
        Error::check_length("the first key", first.len(), algorithm.key_size())?;
        for (plaintext, ciphertext) in pairs {
            Error::check_length("a plaintext", plaintext.len(), algorithm.block_size())?;
            Error::check_length("a ciphertext", ciphertext.len(), algorithm.block_size())?;
        }
        let loaded = self.kernel(algorithm, Task::Search)?;
        self.launcher.search(&loaded, first, count, pairs)
    }

    fn ecb<C: GpuCipher>(
        &mut self,
        task: Task,
        cipher: &C,
        data: Span<&mut [u8]>,
    ) -> Result<(), Error> {
        let algorithm = Algorithm::of::<C>()?;
        whole_blocks(algorithm, data.len())?;
        let loaded = self.kernel(algorithm, task)?;
        self.launcher.blocks(
            &loaded,
            &key_table(&loaded.kernel, cipher),
            Piece::new(algorithm, data),
        )
    }

    /// A kernel that has passed its test.
    fn kernel(&mut self, algorithm: Algorithm, task: Task) -> Result<Arc<Loaded<D>>, Error> {
        let wanted = |kernel: &Kernel| kernel.algorithm == algorithm && kernel.task == task;
        if let Some(loaded) = self.kernels.iter().find(|loaded| wanted(&loaded.kernel)) {
            return Ok(loaded.clone());
        }
        let loaded = Arc::new(self.launcher.load(Kernel::new(algorithm, task))?);
        if !known_answer::passes(&mut self.launcher, &loaded)? {
            return Err(Error::WrongAnswer { algorithm, kernel: task.name() });
        }
        self.kernels.push(loaded.clone());
        Ok(loaded)
    }
}

impl<D: Device> fmt::Debug for Gpu<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu").field("kernels", &self.kernels.len()).finish_non_exhaustive()
    }
}

fn key_table(kernel: &Kernel, cipher: &impl GpuCipher) -> Constants {
    kernel.table(cipher.cipher().round_keys().iter().map(|key| key.to_u64()))
}

fn whole_blocks(algorithm: Algorithm, len: usize) -> Result<usize, Error> {
    let block_size = algorithm.block_size();
    let whole = len.is_multiple_of(block_size);
    whole.then_some(len / block_size).ok_or(Error::PartialBlock { len, block_size })
}
