//! Links. A link's mode is a type, so this compiles one for each cipher, mode and size of tag that it offers.

use crate::modes::{check_key, find};
use crate::{Refused, value_error};
use lwc_ciphers::aead::AeadInOut;
use lwc_ciphers::cipher::consts::{U4, U8, U12, U16};
use lwc_ciphers::link::{self, End, FileStore, LinkMode, OpenError, ReplayWindow, SealError};
use lwc_ciphers::runtime::{Mode, Suite};
use lwc_ciphers::{Eax, Endian, Ocb};
use lwc_simd::{Be, ByteOrder, Cipher, Le, U24, U48, Variant};
use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyBytes};
use std::{io, path::PathBuf, process};

type Seal = Box<dyn FnMut(&[u8]) -> Result<Vec<u8>, SealError<io::Error>> + Send + Sync>;

/// Opens a packet in place, and returns the message and the new window.
type Open = Box<dyn FnMut(&mut [u8]) -> Result<(&mut [u8], ReplayWindow), OpenError> + Send + Sync>;

/// How to make each half of a link of one mode, from a key of the right size.
#[derive(Clone, Copy)]
struct Halves {
    sealer: fn(&[u8], End, FileStore) -> Seal,
    opener: fn(&[u8], End, ReplayWindow) -> Open,
}

impl Halves {
    fn of<A: LinkMode + AeadInOut + Send + Sync + 'static>() -> Self {
        Self {
            sealer: |key, end, store| {
                let mut sealer =
                    link::Sealer::<A, _>::new(key.try_into().expect("its size"), end, store);
                Box::new(move |message| sealer.seal_to_vec(message))
            },
            opener: |key, end, window| {
                let mut opener =
                    link::Opener::<A>::new(key.try_into().expect("its size"), end, window);
                Box::new(move |packet| Ok((opener.open(packet)?, opener.window())))
            },
        }
    }

    fn find(
        cipher: &str,
        order: Option<&str>,
        mode: Option<&str>,
        tag_size: Option<usize>,
        key: &[u8],
    ) -> PyResult<Self> {
        let (variant, order) = find(cipher, order)?;
        let usual = if variant.block_size == 16 { Mode::Ocb } else { Mode::Eax };
        let mode = mode.map_or(Ok(usual), str::parse).map_err(value_error)?;
        Suite::new(variant, order, mode).map_err(value_error)?;
        check_key(variant, key)?;
        let choice = (mode, tag_size.unwrap_or(variant.block_size));
        macro_rules! by_name {
            ($($family:ident $feature:literal $orders:tt: $($name:ident)+;)+) => {
                match (variant.name, order) {
                    $($(
                        (stringify!($name), Endian::Little) => Offers::halves::<lwc_ciphers::$family::variant::$name, Le>(choice),
                        (stringify!($name), Endian::Big) => Offers::halves::<lwc_ciphers::$family::variant::$name, Be>(choice),
                    )+)+
                    _ => None,
                }
            };
        }
        lwc_ciphers::each_family!(by_name).ok_or_else(|| {
            value_error("a link takes ocb or eax, with a tag of one block or half a block")
        })
    }
}

/// The links over a cipher with this type of word.
trait Offers: Sized {
    fn halves<P: Variant<Word = Self>, O: ByteOrder>(_: (Mode, usize)) -> Option<Halves> {
        None
    }
}

impl Offers for u16 {}
impl Offers for U24 {}
impl Offers for U48 {}

impl Offers for u32 {
    fn halves<P: Variant<Word = u32>, O: ByteOrder>(choice: (Mode, usize)) -> Option<Halves> {
        match choice {
            (Mode::Eax, 8) => Some(Halves::of::<Eax<Cipher<P, O>>>()),
            (Mode::Eax, 4) => Some(Halves::of::<Eax<Cipher<P, O>, U8, U4>>()),
            _ => None,
        }
    }
}

impl Offers for u64 {
    fn halves<P: Variant<Word = u64>, O: ByteOrder>(choice: (Mode, usize)) -> Option<Halves> {
        match choice {
            (Mode::Eax, 16) => Some(Halves::of::<Eax<Cipher<P, O>>>()),
            (Mode::Eax, 8) => Some(Halves::of::<Eax<Cipher<P, O>, U16, U8>>()),
            (Mode::Ocb, 16) => Some(Halves::of::<Ocb<Cipher<P, O>>>()),
            (Mode::Ocb, 8) => Some(Halves::of::<Ocb<Cipher<P, O>, U12, U8>>()),
            _ => None,
        }
    }
}

fn parse_end(name: &str) -> PyResult<End> {
    match name.to_lowercase().as_str() {
        "device" => Ok(End::Device),
        "gateway" => Ok(End::Gateway),
        _ => Err(value_error("an end is 'device' or 'gateway'")),
    }
}

/// Seals what one end of a link sends. `end` is this end: "device" or "gateway".
///
/// `epoch_file` keeps nonces from repeating, so keep it for as long as the key and never restore an old copy.
/// With `new_key`, which is for a key under which nothing has been sealed, the file is made and must not exist.
#[pyclass(module = "lwc_ciphers")]
pub struct Sealer {
    seal: Seal,
    /// A forked child has a copy of the sealer, which would use its parent's nonces.
    process: u32,
}

#[pymethods]
impl Sealer {
    #[new]
    #[pyo3(signature = (key, end, epoch_file, *, new_key=false, cipher="speck128/128", order=None, mode=None, tag_size=None))]
    #[allow(clippy::too_many_arguments, reason = "Python's are keywords")]
    fn new(
        key: PyBackedBytes,
        end: &str,
        epoch_file: PathBuf,
        new_key: bool,
        cipher: &str,
        order: Option<&str>,
        mode: Option<&str>,
        tag_size: Option<usize>,
    ) -> PyResult<Self> {
        let (halves, end) = (Halves::find(cipher, order, mode, tag_size, &key)?, parse_end(end)?);
        let store =
            if new_key { FileStore::create(epoch_file) } else { FileStore::open(epoch_file) }?;
        Ok(Self { seal: (halves.sealer)(&key, end, store), process: process::id() })
    }

    /// The packet for a message.
    fn seal<'py>(
        &mut self,
        py: Python<'py>,
        message: PyBackedBytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        if process::id() != self.process {
            return Err(value_error(
                "this sealer belongs to the parent process: make a new one after a fork",
            ));
        }
        match (self.seal)(&message) {
            Ok(packet) => Ok(PyBytes::new(py, &packet)),
            Err(SealError::Store(cause)) => Err(cause.into()),
            Err(cause) => Err(value_error(cause)),
        }
    }
}

/// Opens what one end of a link receives. `end` is this end: "device" or "gateway".
///
/// `window` is the one that was last saved, or None for a key under which nothing has been opened.
#[pyclass(module = "lwc_ciphers")]
pub struct Opener {
    open: Open,
    window: ReplayWindow,
}

#[pymethods]
impl Opener {
    #[new]
    #[pyo3(signature = (key, end, window, *, cipher="speck128/128", order=None, mode=None, tag_size=None))]
    fn new(
        key: PyBackedBytes,
        end: &str,
        window: Option<PyBackedBytes>,
        cipher: &str,
        order: Option<&str>,
        mode: Option<&str>,
        tag_size: Option<usize>,
    ) -> PyResult<Self> {
        let window = window
            .map_or(Ok(ReplayWindow::NEW_KEY), |saved| ReplayWindow::from_bytes(&saved))
            .map_err(value_error)?;
        Ok(Self {
            open: (Halves::find(cipher, order, mode, tag_size, &key)?.opener)(
                &key,
                parse_end(end)?,
                window,
            ),
            window,
        })
    }

    /// A packet's message. It raises `Refused` if the packet is not genuine, or has been opened before.
    fn open<'py>(
        &mut self,
        py: Python<'py>,
        packet: PyBackedBytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mut copy = packet.to_vec();
        let (message, window) =
            (self.open)(&mut copy).map_err(|cause| Refused::new_err(cause.to_string()))?;
        self.window = window;
        Ok(PyBytes::new(py, message))
    }

    /// What to save after opening a packet, and before acting on its message.
    #[getter]
    fn window<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.window.to_bytes())
    }
}
