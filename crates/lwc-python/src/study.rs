//! `lwc-research` on NumPy arrays, which are contiguous and have the cipher's type of word.

use crate::value_error;
use lwc_research::{Error, Keys, Lane, Rows, Workers};
use numpy::{Element, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use std::num::NonZero;
use std::time::{Duration, Instant};

/// How often a long call takes the GIL back, to look for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
enum AnyStudy {
    U16(lwc_research::Study<u16>),
    U32(lwc_research::Study<u32>),
    U64(lwc_research::Study<u64>),
}

/// Evaluates `$body` with the study, whatever its type of word.
macro_rules! with_study {
    ($any:expr, |$study:ident| $body:expr) => {
        match &$any {
            AnyStudy::U16($study) => $body,
            AnyStudy::U32($study) => $body,
            AnyStudy::U64($study) => $body,
        }
    };
}

#[pyclass(frozen, module = "lwc_ciphers._native")]
pub struct Study {
    study: AnyStudy,
    threads: Option<NonZero<usize>>,
}

/// An array, and how many blocks each of its rows serves in turn.
type Repeated<'py> = (Bound<'py, PyAny>, usize);

fn read<'py, L: Element>(array: &Bound<'py, PyAny>) -> PyResult<PyReadonlyArrayDyn<'py, L>> {
    array.extract()
}

fn write<'py, L: Element>(array: &Bound<'py, PyAny>) -> PyResult<PyReadwriteArrayDyn<'py, L>> {
    array.extract()
}

impl Study {
    /// Runs `work` without the GIL, until it is done or a signal's handler raises an exception.
    fn detached<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Workers<'_>) -> Result<R, Error> + Send,
    ) -> PyResult<R> {
        py.detach(|| {
            let (mut raised, mut looked) = (None, Instant::now());
            let should_stop = &mut || {
                if looked.elapsed() > PATIENCE {
                    (raised, looked) =
                        (Python::attach(|py| py.check_signals()).err(), Instant::now());
                }
                raised.is_some()
            };
            let outcome =
                work(&mut Workers { threads: self.threads, should_stop: Some(should_stop) });
            outcome.map_err(|cause| raised.unwrap_or_else(|| value_error(cause)))
        })
    }
}

#[pymethods]
impl Study {
    #[new]
    fn new(
        name: &str,
        rounds: Option<usize>,
        rotations: Option<Vec<u32>>,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Self> {
        fn make<L: Lane>(
            name: &str,
            rounds: Option<usize>,
            rotations: Option<Vec<u32>>,
        ) -> Result<lwc_research::Study<L>, Error> {
            let study = lwc_research::Study::new(name)?;
            let study = rounds.map_or(Ok(study), |rounds| study.with_rounds(rounds))?;
            rotations.map_or(Ok(study), |amounts| study.with_rotations(&amounts))
        }
        let study = lwc_research::lane_bytes(name).and_then(|bytes| match bytes {
            2 => make(name, rounds, rotations).map(AnyStudy::U16),
            4 => make(name, rounds, rotations).map(AnyStudy::U32),
            _ => make(name, rounds, rotations).map(AnyStudy::U64),
        });
        Ok(Self { study: study.map_err(value_error)?, threads })
    }

    /// The name, the rounds, the rotations, the bits in a word, the words in a key, and the bits in those.
    fn facts(&self) -> (String, usize, Vec<u32>, u32, usize, u32) {
        with_study!(self.study, |study| {
            let (name, columns) = (study.variant().to_string(), study.columns());
            (
                name,
                study.rounds(),
                columns.rotations().to_vec(),
                columns.word_bits(),
                columns.key_words(),
                columns.key_word_bits(),
            )
        })
    }

    fn run(
        &self,
        decrypts: bool,
        rounds: (usize, usize),
        blocks: Repeated<'_>,
        keys: Repeated<'_>,
        are_round_keys: bool,
        output: Bound<'_, PyAny>,
    ) -> PyResult<()> {
        with_study!(self.study, |study| {
            let (block_array, key_array, mut array) =
                (read(&blocks.0)?, read(&keys.0)?, write(&output)?);
            let blocks = Rows::new(block_array.as_slice()?).each_repeated(blocks.1);
            let keys = Rows::new(key_array.as_slice()?).each_repeated(keys.1);
            let (keys, words) = (
                if are_round_keys { Keys::RoundKeys(keys) } else { Keys::Keys(keys) },
                array.as_slice_mut()?,
            );
            self.detached(output.py(), |workers| match decrypts {
                true => study.decrypt(rounds.0..rounds.1, blocks, keys, words, workers),
                false => study.encrypt(rounds.0..rounds.1, blocks, keys, words, workers),
            })
        })
    }

    fn round_keys(
        &self,
        rounds: (usize, usize),
        keys: Bound<'_, PyAny>,
        output: Bound<'_, PyAny>,
    ) -> PyResult<()> {
        with_study!(self.study, |study| {
            let (keys, mut array) = (read(&keys)?, write(&output)?);
            let (keys, words) = (Rows::new(keys.as_slice()?), array.as_slice_mut()?);
            self.detached(output.py(), |workers| {
                study.round_keys(rounds.0..rounds.1, keys, words, workers)
            })
        })
    }

    fn training_data(
        &self,
        difference: Bound<'_, PyAny>,
        seed: u128,
        mut bits: PyReadwriteArrayDyn<'_, u8>,
        mut labels: PyReadwriteArrayDyn<'_, u8>,
    ) -> PyResult<()> {
        let (py, bits, labels) = (difference.py(), bits.as_slice_mut()?, labels.as_slice_mut()?);
        with_study!(self.study, |study| {
            let difference = difference.extract()?;
            self.detached(py, |workers| {
                study.training_data(difference, seed, bits, labels, workers)
            })
        })
    }

    /// `words` is the input's difference or mask, and the output's.
    fn count(
        &self,
        is_linear: bool,
        words: Bound<'_, PyAny>,
        samples: u64,
        keys: Option<Bound<'_, PyAny>>,
        seed: u128,
    ) -> PyResult<Vec<u64>> {
        with_study!(self.study, |study| {
            let ([input, output], keys) = (words.extract()?, keys.as_ref().map(read).transpose()?);
            let keys = keys.as_ref().map(|keys| keys.as_slice()).transpose()?;
            self.detached(words.py(), |workers| match is_linear {
                true => study.correlation(input, output, samples, keys, seed, workers),
                false => study.differential(input, output, samples, keys, seed, workers),
            })
        })
    }
}
