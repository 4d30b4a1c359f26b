//! The vectors of a test bench. Every expected block comes from the cipher's own crate.

use crate::{Architecture, Core, Direction, Spec, templates::literal};
use minijinja::{Value, context};

/// The facts for `bench.v`.
pub fn describe(core: &Core, seed: u32) -> Value {
    let spec = core.spec;
    let mut random = Random { seed, counter: 0 };
    // The directions of each key's blocks, with `true` to decrypt. A change of key and a change of
    // direction each follow a run that fills the core, and one key is replaced unused. The bench
    // also starts from the last three keys, and expects them to have one block each.
    let full = |decrypt| vec![decrypt; core.latency() / core.clocks_per_block() + 3];
    let runs = [
        full(false),
        [full(true), vec![false]].concat(),
        vec![],
        vec![false],
        vec![false, true, false, true],
        vec![true],
        vec![false],
        vec![true],
    ];

    let (mut keys, mut blocks) = (Vec::new(), Vec::new());
    for (key_number, run) in runs.into_iter().enumerate() {
        let key = random.bytes(spec.key_size);
        for decrypt in run {
            let decrypt = match core.direction {
                Direction::Both => decrypt,
                only => only == Direction::Decrypt,
            };
            let plaintext = random.bytes(spec.block_size);
            let mut ciphertext = plaintext.clone();
            spec.encrypt(&key, &mut ciphertext);
            let (given, expected) =
                if decrypt { (ciphertext, plaintext) } else { (plaintext, ciphertext) };
            let (given, expected) = (literal(&given), literal(&expected));
            blocks.push(context! { key_number, decrypt, given, expected });
        }
        keys.push(match core.architecture {
            Architecture::Round => literal(&round_keys(spec, &key)),
            _ => literal(&key),
        });
    }
    context! { seed, keys, blocks }
}

/// All the round keys, first to last, for a core that has no schedule.
fn round_keys(spec: &Spec, key: &[u8]) -> Vec<u8> {
    let bytes = |key: u64| key.to_be_bytes().into_iter().skip(8 - spec.block_size / 2);
    spec.round_keys(key).into_iter().flat_map(bytes).collect()
}

/// Repeatable bytes: Speck in counter mode, keyed with the seed.
struct Random {
    seed: u32,
    counter: u128,
}

impl Random {
    fn bytes(&mut self, len: usize) -> Vec<u8> {
        let speck = Spec::find("Speck128/128").expect("one of the variants");
        let blocks = std::iter::repeat_with(|| {
            let mut block = self.counter.to_be_bytes();
            self.counter += 1;
            speck.encrypt(&u128::from(self.seed).to_be_bytes(), &mut block);
            block
        });
        blocks.flatten().take(len).collect()
    }
}
