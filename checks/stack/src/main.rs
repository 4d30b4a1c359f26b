//! With `zeroize`, no call leaves anything on the stack that depends on its key, and none takes more
//! stack than the KiB given as the argument. `.ci/profiles` builds this in every profile.

mod arena;
mod calls;
mod sealing;
#[path = "../../../tests/common/stack.rs"]
mod stack;

use lwc_speck::Backend;
use std::{env, hint::black_box, process::ExitCode};

const KEY: [u8; 32] = *b"\x91nothing here may be left behind";

/// Registers are not cleared, and a later call may push one.
const ALLOWED_RESIDUE: usize = 8;

/// How deep `call` goes, and how many of the bytes that it leaves depend on its key, in whatever form.
/// It gets the same `len` bytes of data each time.
fn measure(call: fn(&[u8], &mut [u8]), len: usize) -> (usize, usize) {
    let (mut key, mut data) = (vec![0; 32], vec![0; len]);
    // The first run settles lazy set-up, and the last shows which bytes change whatever the key is.
    let [_, first, other, again] = [0, 0, 0x6d, 0].map(|change| {
        key.iter_mut().zip(KEY).for_each(|(byte, secret)| *byte = secret ^ change);
        data.fill(0x5c);
        stack::left_by(&mut || arena::with_fixed_addresses(|| call(&key, &mut data)))
    });
    // Only chunks that differ are worth the time that an unoptimised build takes over each byte.
    let chunks = first.rchunks(256).zip(other.rchunks(256)).zip(again.rchunks(256));
    let residue = chunks.filter(|((a, b), _)| a != b).flat_map(|((a, b), c)| {
        a.iter()
            .rev()
            .zip(b.iter().rev())
            .zip(c.iter().rev())
            .filter(|((a, b), c)| a == c && a != b)
    });
    (first.len(), residue.count())
}

fn main() -> ExitCode {
    let limit = 1024
        * env::args().nth(1).and_then(|kib| kib.parse::<usize>().ok()).expect("a limit in KiB");
    let mut ciphers = calls::by_cipher();
    if env::var_os("LWC_PLANT").is_some() {
        ciphers[0].1.push(("a planted copy", |key, _| _ = black_box(&mut [key[3] >> 4; 64])));
    }
    let (mut deepest, mut outcome) = (0, ExitCode::SUCCESS);
    for backend in Backend::ALL.iter().filter(|backend| backend.select().is_ok()) {
        print!("{backend}, ");
        for (cipher, calls) in &ciphers {
            for &(name, call) in calls {
                let runs =
                    [16, 32, 64, 384, 512, 768, 1024, 2400].map(|len| (len, measure(call, len)));
                deepest = runs.iter().fold(deepest, |deepest, (_, (depth, _))| deepest.max(*depth));
                let fault = runs
                    .iter()
                    .find(|(_, (depth, left))| *depth > limit || *left > ALLOWED_RESIDUE);
                if let Some((len, (depth, left))) = fault {
                    eprintln!(
                        "{cipher}, {name}, {len} B on {backend}: takes {depth} bytes, and leaves {left} behind"
                    );
                    outcome = ExitCode::FAILURE;
                }
            }
        }
    }
    println!("and no other back end: at most {deepest} bytes of stack");
    outcome
}
