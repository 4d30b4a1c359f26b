//! Measures Speck32/64's differential from 0040/0000 to 8000/840a over three rounds, on a billion
//! pairs that each have a key of their own.
//!
//! ```sh
//! cargo run --release --example differential
//! ```

use lwc_research::{Error, Study, Workers};
use std::time::Instant;

const ROUNDS: usize = 3;
const INPUT: [u16; 2] = [0x0040, 0x0000];
const OUTPUT: [u16; 2] = [0x8000, 0x840a];
const PAIRS: u64 = 1_000_000_000;
const SEED: u128 = 1;

fn main() -> Result<(), Error> {
    let (speck, start) = (Study::new("speck32/64")?.with_rounds(ROUNDS)?, Instant::now());
    let hits = speck.differential(INPUT, OUTPUT, PAIRS, None, SEED, &mut Workers::default())?[0];

    println!("{INPUT:04x?} -> {OUTPUT:04x?} over {ROUNDS} rounds");
    println!("{hits} of {PAIRS} pairs: 2^{:.4}", (hits as f64 / PAIRS as f64).log2());
    println!("in {:.2?}", start.elapsed());
    Ok(())
}
