//! Tries every recipe that fits the key.

use super::{capture::Capture, libraries, trial::Trial};
use crate::{hex::Hex, recipe::Recipe};
use lwc_ciphers::runtime::{AnyCipher, Conventions, Mode, Suite, VariantInfo};

/// The plaintext that is compared: enough to reach a second sector of 4 KiB. It is whole blocks of
/// every size.
pub const COMPARED_BYTES: usize = 4096 + 128;

/// The sizes of sector that are tried, besides one for the whole capture.
pub const SECTOR_SIZES: [usize; 2] = [512, 4096];

/// A match of this many bytes is not chance, among a few thousand recipes.
pub const CONVINCING_BYTES: usize = 4;

/// A variant in every byte order, mode and convention.
pub fn suites_of(variant: &'static VariantInfo) -> impl Iterator<Item = Suite> {
    let conventions = (0..8).map(|bits| Conventions {
        reversed_key_words: bits & 1 != 0,
        swapped_halves: bits & 2 != 0,
        swapped_nibbles: bits & 4 != 0,
    });
    let plain = variant.orders.iter().flat_map(move |&order| {
        Mode::ALL.iter().flat_map(move |&mode| Suite::new(variant, order, mode))
    });
    plain.flat_map(move |suite| {
        conventions.clone().flat_map(move |each| suite.with_conventions(each))
    })
}

pub struct Clues<'a> {
    pub key: &'a [u8],
    pub plaintext: &'a Capture,
    pub capture: &'a Capture,
    pub iv: Option<&'a Hex>,
    pub associated_data: Option<&'a Hex>,
}

/// A recipe that fits the clues.
pub struct Answer {
    pub suite: Suite,
    pub recipe: Recipe,
    /// The IV, wherever it came from.
    pub iv: Vec<u8>,
    /// How many bytes matched that could have failed to.
    pub evidence: usize,
    /// In a mode with a tag, whether one was found right.
    pub has_right_tag: bool,
}

impl Clues<'_> {
    /// The recipes that fit, the likeliest first.
    pub fn answers(&self, suites: &[Suite]) -> Vec<Answer> {
        let mut answers = Vec::new();
        for &suite in suites {
            let cipher =
                &AnyCipher::without_data_limit(suite, self.key).expect("the suite fits the key");
            for (recipe, iv, spent) in self.ivs(cipher) {
                let trial = Trial::new(self, cipher, &recipe, &iv);
                answers.extend(trial.answers().into_iter().filter_map(|mut answer| {
                    answer.evidence =
                        answer.evidence.checked_sub(spent).filter(|&left| left > 0)?;
                    Some(answer)
                }));
            }
        }
        let best = answers.iter().map(|answer| answer.evidence).max().unwrap_or(0);
        let any_right_tag = answers.iter().any(|answer| answer.has_right_tag);
        answers.retain(|answer| {
            answer.evidence >= best.min(CONVINCING_BYTES) && answer.has_right_tag == any_right_tag
        });
        if answers.iter().any(|answer| self.has_a_length_for(answer)) {
            answers.retain(|answer| self.has_a_length_for(answer));
        }
        answers.sort_by_key(|Answer { suite, recipe, .. }| {
            let oddities = [recipe.reverse_key_words, recipe.swap_halves, recipe.swap_nibbles];
            let ignores_iv = self.iv.is_some() && recipe.iv.is_none();
            (
                ignores_iv,
                oddities.into_iter().filter(|&odd| odd).count(),
                libraries::using(*suite).is_empty(),
            )
        });
        answers
    }

    /// Whether the capture is whole blocks, if the answer's mode needs that.
    pub fn has_a_length_for(&self, Answer { recipe, .. }: &Answer) -> bool {
        !recipe.mode.needs_whole_blocks()
            || self.capture.len.is_multiple_of(recipe.cipher.block_size as u64)
    }

    /// The IVs worth trying, each with its recipe and the bytes of plaintext that went into finding it.
    fn ivs(&self, cipher: &AnyCipher) -> Vec<(Recipe, Vec<u8>, usize)> {
        let (suite, plain) = (cipher.suite(), Recipe::of(cipher.suite()));
        let stated =
            |iv: Vec<u8>, spent| (Recipe { iv: Some(Hex(iv.clone())), ..plain.clone() }, iv, spent);
        if suite.mode() == Mode::Ecb {
            return vec![(plain, Vec::new(), 0)];
        }
        if let Some(Hex(iv)) = self.iv {
            return Vec::from_iter(
                suite.iv_sizes().contains(&iv.len()).then(|| stated(iv.clone(), 0)),
            );
        }
        let (zeros, size) = (vec![0; plain.usual_iv_size()], plain.usual_iv_size());
        let in_front = self
            .capture
            .start
            .get(..size)
            .map(|iv| (Recipe { iv_in_front: true, ..plain.clone() }, iv.to_vec(), 0));
        let worked_out =
            self.work_out_iv(suite).filter(|iv| *iv != zeros).map(|iv| stated(iv, size));
        [Some(stated(zeros, 0)), in_front, worked_out].into_iter().flatten().collect()
    }

    /// The only IV that gives the first block, in the modes where that block reveals it.
    fn work_out_iv(&self, suite: Suite) -> Option<Vec<u8>> {
        let size = suite.variant().block_size;
        let (plaintext, mut block) =
            (self.plaintext.start.get(..size)?, self.capture.start.get(..size)?.to_vec());
        let ecb = Suite::new(suite.variant(), suite.order(), Mode::Ecb)
            .ok()?
            .with_conventions(suite.conventions());
        // The key of XTS is too long for this, so that mode ends here.
        let ecb = AnyCipher::new(ecb.ok()?, self.key).ok().filter(|_| !suite.mode().has_tag())?;
        let add_plaintext =
            |block: &mut [u8]| block.iter_mut().zip(plaintext).for_each(|(a, b)| *a ^= b);
        if suite.mode() == Mode::Cbc {
            ecb.decrypt(&[], &mut block).ok()?;
            add_plaintext(&mut block);
        } else {
            add_plaintext(&mut block);
            ecb.decrypt(&[], &mut block).ok()?;
        }
        Some(block)
    }
}
