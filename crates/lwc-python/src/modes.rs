//! The modes, on bytes.

use crate::{Refused, value_error};
use lwc_ciphers::Endian;
use lwc_ciphers::runtime::{AnyCipher, Conventions, Error, Suite, VariantInfo, parse_order};
use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyBytes};

/// A shorter message takes less time than giving up the GIL does.
const LONG_BYTES: usize = 16 * 1024;

/// A variant, and the byte order that was named or else its usual one.
pub fn find(cipher: &str, order: Option<&str>) -> PyResult<(&'static VariantInfo, Endian)> {
    let variant = VariantInfo::find(cipher).map_err(value_error)?;
    Ok((variant, order.map_or(Ok(variant.orders[0]), parse_order).map_err(value_error)?))
}

/// Refuses a key whose length is not the variant's.
pub fn check_key(variant: &VariantInfo, key: &[u8]) -> PyResult<()> {
    let (given, size) = (key.len(), variant.key_size);
    if given == size {
        Ok(())
    } else {
        Err(value_error(Error::Length { of: "key", given, least: size, most: size }))
    }
}

/// A cipher in a mode of operation, under one key.
///
/// `mode` is ecb, cbc, cfb, ofb, ctr-be, ctr-le, ctr-half-le, xts, eax or ocb. Only the last two detect changes,
/// and their tag follows the ciphertext. Nothing is padded. Never use an IV twice under one key.
#[pyclass(frozen, module = "lwc_ciphers")]
pub struct Mode {
    cipher: Box<AnyCipher>,
    tag_size: usize,
}

impl Mode {
    /// New bytes: `start` and then `extra` more, after `work` has changed them.
    fn output<'py>(
        py: Python<'py>,
        start: &[u8],
        extra: usize,
        work: impl FnOnce(&mut [u8]) -> Result<(), Error> + Send,
    ) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(py, start.len() + extra, |bytes| {
            let fill = || {
                bytes[..start.len()].copy_from_slice(start);
                work(bytes)
            };
            let outcome = if start.len() < LONG_BYTES { fill() } else { py.detach(fill) };
            outcome.map_err(|cause| match cause {
                Error::WrongTag => Refused::new_err(cause.to_string()),
                Error::DataLimit => value_error(format!("{cause}; data_limit=False lifts it")),
                _ => value_error(cause),
            })
        })
    }

    fn has_tag(&self, associated_data: &[u8]) -> PyResult<bool> {
        let mode = self.cipher.suite().mode();
        if mode.has_tag() || associated_data.is_empty() {
            Ok(mode.has_tag())
        } else {
            Err(value_error(format!("{mode} takes no associated data")))
        }
    }
}

#[pymethods]
impl Mode {
    #[new]
    #[pyo3(signature = (
        cipher, mode, key, *, order=None, tag_size=None, data_limit=true,
        reverse_key_words=false, swap_halves=false, swap_nibbles=false,
    ))]
    #[allow(clippy::too_many_arguments, reason = "Python's are keywords")]
    fn new(
        cipher: &str,
        mode: &str,
        key: PyBackedBytes,
        order: Option<&str>,
        tag_size: Option<usize>,
        data_limit: bool,
        reverse_key_words: bool,
        swap_halves: bool,
        swap_nibbles: bool,
    ) -> PyResult<Self> {
        let (variant, order) = find(cipher, order)?;
        let conventions = Conventions {
            reversed_key_words: reverse_key_words,
            swapped_halves: swap_halves,
            swapped_nibbles: swap_nibbles,
        };
        let suite = mode
            .parse()
            .and_then(|mode| Suite::new(variant, order, mode)?.with_conventions(conventions));
        let suite = suite.map_err(value_error)?;
        let (least, most) = suite.tag_sizes().into_inner();
        let tag_size = tag_size.unwrap_or(most);
        if !suite.tag_sizes().contains(&tag_size) {
            return Err(value_error(Error::Length { of: "tag", given: tag_size, least, most }));
        }
        let cipher = if data_limit {
            AnyCipher::new(suite, &key)
        } else {
            AnyCipher::without_data_limit(suite, &key)
        };
        Ok(Self { cipher: Box::new(cipher.map_err(value_error)?), tag_size })
    }

    /// The ciphertext, and then the tag if the mode has one. `iv` is also a nonce, or a tweak.
    #[pyo3(signature = (message, iv=None, associated_data=None))]
    fn encrypt<'py>(
        &self,
        py: Python<'py>,
        message: PyBackedBytes,
        iv: Option<PyBackedBytes>,
        associated_data: Option<PyBackedBytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let [iv, associated_data] =
            [&iv, &associated_data].map(|bytes| bytes.as_deref().unwrap_or_default());
        let has_tag = self.has_tag(associated_data)?;
        Self::output(py, &message, self.tag_size, |bytes| {
            let (data, tag) = bytes.split_at_mut(message.len());
            if has_tag {
                self.cipher.seal(iv, associated_data, data, tag)
            } else {
                self.cipher.encrypt(iv, data)
            }
        })
    }

    /// Undoes `encrypt`. It raises `Refused` if a tag is wrong.
    #[pyo3(signature = (ciphertext, iv=None, associated_data=None))]
    fn decrypt<'py>(
        &self,
        py: Python<'py>,
        ciphertext: PyBackedBytes,
        iv: Option<PyBackedBytes>,
        associated_data: Option<PyBackedBytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let [iv, associated_data] =
            [&iv, &associated_data].map(|bytes| bytes.as_deref().unwrap_or_default());
        let has_tag = self.has_tag(associated_data)?;
        let len = ciphertext
            .len()
            .checked_sub(self.tag_size)
            .ok_or_else(|| Refused::new_err("the ciphertext is shorter than a tag"))?;
        let (data, tag) = ciphertext.split_at(len);
        Self::output(py, data, 0, |data| {
            if has_tag {
                self.cipher.open(iv, associated_data, data, tag)
            } else {
                self.cipher.decrypt(iv, data)
            }
        })
    }
}
