//! IDs of any range.

use crate::modes::{check_key, find};
use crate::value_error;
use lwc_ciphers::{IdsError, OutOfRange, image::ImageCipher, runtime::WideVisitor};
use numpy::PyReadwriteArrayDyn;
use pyo3::{prelude::*, pybacked::PyBackedBytes};

/// The values that go through between two looks for Ctrl-C. In the smallest range they take under a second.
const VALUES_AT_A_TIME: usize = 4096;

/// Encrypts the values, or with `true` decrypts them.
type Permute = Box<dyn Fn(bool, &mut [u128]) -> Result<(), OutOfRange> + Send + Sync>;

struct Make<'a>(&'a [u8], u128, &'a [u8]);

impl WideVisitor for Make<'_> {
    type Output = Result<Permute, IdsError>;

    fn visit<C: ImageCipher + Send + Sync + 'static>(self) -> Self::Output {
        let Self(key, n, tweak) = self;
        let ids =
            lwc_ciphers::Ids::<C>::new(key.try_into().expect("its size was checked"), n, tweak)?;
        Ok(Box::new(
            move |decrypts, values| {
                if decrypts { ids.decrypt_all(values) } else { ids.encrypt_all(values) }
            },
        ))
    }
}

#[pyclass(frozen, module = "lwc_ciphers._native")]
pub struct Ids(Permute);

#[pymethods]
impl Ids {
    #[new]
    fn new(
        cipher: &str,
        order: Option<&str>,
        key: PyBackedBytes,
        n: u128,
        tweak: PyBackedBytes,
    ) -> PyResult<Self> {
        let (variant, order) = find(cipher, order)?;
        check_key(variant, &key)?;
        Ok(Self(
            variant
                .visit_wide(order, Make(&key, n, &tweak))
                .map_err(value_error)?
                .map_err(value_error)?,
        ))
    }

    fn one(&self, decrypts: bool, value: u128) -> PyResult<u128> {
        let mut values = [value];
        self.0(decrypts, &mut values).map_err(value_error)?;
        Ok(values[0])
    }

    /// Changes the values in place. The range fits in 64 bits.
    fn many(
        &self,
        py: Python<'_>,
        decrypts: bool,
        mut values: PyReadwriteArrayDyn<'_, u64>,
    ) -> PyResult<()> {
        for values in values.as_slice_mut()?.chunks_mut(VALUES_AT_A_TIME) {
            let mut wide = Vec::from_iter(values.iter().map(|&value| u128::from(value)));
            py.detach(|| self.0(decrypts, &mut wide)).map_err(value_error)?;
            values.iter_mut().zip(wide).for_each(|(value, wide)| *value = wide as u64);
            py.check_signals()?;
        }
        Ok(())
    }
}
