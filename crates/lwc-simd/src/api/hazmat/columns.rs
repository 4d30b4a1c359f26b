//! A variant's rounds and key schedule, on columns of words.

use crate::api::variant::{Variant, check_sizes};
use crate::kernel::columns::InColumns;
use crate::repr::column::Column;
use crate::spec::family::Rotations;
use crate::spec::word::Word;
use cipher::typenum::Unsigned;

type RoundsKernel = fn(Option<Rotations>, &[Column], bool, &mut [Column; 2]);

/// A variant on [`Column`]s, in which every block has its own key or round keys.
///
/// It runs any range of rounds, with any rotation amounts. The crate `lwc-research` builds on it, and
/// takes plain slices.
///
/// ```
/// use lwc_speck::hazmat::{Column, Columns};
///
/// let speck = Columns::of::<lwc_speck::variant::Speck32_64>();
/// let column = |word: u16| Column(std::array::from_fn(|i| word.to_ne_bytes()[i % 2]));
/// let mut round_keys = [Column::ZERO; 22];
/// speck.expand(&[0x1918, 0x1110, 0x0908, 0x0100].map(column), &mut round_keys);
///
/// // The paper's vector, in two ranges of rounds.
/// let mut block = [0x6574, 0x694c].map(column);
/// speck.encrypt(&round_keys[..5], false, &mut block);
/// speck.encrypt(&round_keys[5..], true, &mut block);
/// assert_eq!(block.map(|word| word.0), [0xa868, 0x42f2].map(|word| column(word).0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    word_bits: u32,
    key_word_bits: u32,
    key_words: usize,
    rounds: usize,
    own_rotations: &'static [u32],
    other_rotations: Option<Rotations>,
    expand: fn(Option<Rotations>, &[Column], &mut [Column]),
    encrypt: RoundsKernel,
    decrypt: RoundsKernel,
}

impl Columns {
    /// The variant `P`.
    pub fn of<P: Variant<Engine: InColumns<P::Word>>>() -> Self {
        const { check_sizes::<P>() };
        let key_word_bits = P::Engine::key_word_bits(P::KeySize::USIZE);
        Self {
            word_bits: P::Word::BITS,
            key_word_bits,
            key_words: 8 * P::KeySize::USIZE / key_word_bits as usize,
            rounds: P::Rounds::USIZE,
            own_rotations: P::Engine::rotations(),
            other_rotations: None,
            expand: P::Engine::expand::<P::KeySize>,
            encrypt: P::Engine::rounds::<false>,
            decrypt: P::Engine::rounds::<true>,
        }
    }

    /// The same with other [rotation amounts](Self::rotations), if there are as many and each is below the
    /// word's bits.
    pub fn with_rotations(self, amounts: &[u32]) -> Option<Self> {
        let fit = amounts.len() == self.own_rotations.len()
            && amounts.iter().all(|&amount| amount < self.word_bits);
        let padded = core::array::from_fn(|i| amounts.get(i).copied().unwrap_or(0));
        fit.then_some(Self {
            other_rotations: (amounts != self.own_rotations).then_some(padded),
            ..self
        })
    }

    /// Speck's α and β. For Simon and Simeck, `a`, `b` and `c` in `(x <<< a & x <<< b) ^ x <<< c`. TWINE has none.
    ///
    /// The key schedules of Speck and Simeck are made of rounds, so they follow these too.
    pub fn rotations(&self) -> &[u32] {
        self.other_rotations
            .as_ref()
            .map_or(self.own_rotations, |other| &other[..self.own_rotations.len()])
    }

    /// The bits in half a block, and in a round key.
    pub fn word_bits(&self) -> u32 {
        self.word_bits
    }

    /// The bits in a word of the key: as many, except that TWINE-80's has five words of 16.
    pub fn key_word_bits(&self) -> u32 {
        self.key_word_bits
    }

    /// The words in a key.
    pub fn key_words(&self) -> usize {
        self.key_words
    }

    /// The rounds in the full cipher.
    pub fn rounds(&self) -> usize {
        self.rounds
    }

    /// Fills `round_keys` with the first of each key's. `key` is in the papers' order, with `K[0]` last.
    ///
    /// # Panics
    ///
    /// If the key has another number of words, or the variant has fewer rounds.
    #[inline]
    pub fn expand(&self, key: &[Column], round_keys: &mut [Column]) {
        assert!(key.len() == self.key_words && round_keys.len() <= self.rounds);
        (self.expand)(self.other_rotations, key, round_keys);
    }

    /// Runs a round on `[x, y]` for each round key.
    ///
    /// `are_last` says whether these rounds end the cipher. That matters only to TWINE, whose last round
    /// does not shuffle.
    #[inline]
    pub fn encrypt(&self, round_keys: &[Column], are_last: bool, block: &mut [Column; 2]) {
        (self.encrypt)(self.other_rotations, round_keys, are_last, block);
    }

    /// Undoes [`encrypt`](Self::encrypt), given the same arguments.
    #[inline]
    pub fn decrypt(&self, round_keys: &[Column], are_last: bool, block: &mut [Column; 2]) {
        (self.decrypt)(self.other_rotations, round_keys, are_last, block);
    }
}
