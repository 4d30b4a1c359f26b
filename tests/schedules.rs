//! Each key schedule runs backwards.

mod common;

use common::{bytes, for_all};
use lwc_simd::family::{ArxFamily, NibbleFamily, slide, slide_back};
use lwc_simd::{AndRx, Scalar};
use lwc_twine::Twine;

fn retraces_words<A: ArxFamily>(key_words: usize) {
    for_all(20, bytes(20), |random| {
        let words: Vec<u32> = random.chunks(4).map(u32::read_le).collect();
        let (start, constant) = (&words[..key_words], words[4]);
        let mut window = start.to_vec();
        A::next_key(&mut window, constant);
        assert_ne!(window, start);
        A::previous_key(&mut window, constant);
        assert_eq!(window, start);
    });
}

#[test]
fn word_schedules_retrace_a_step() {
    for key_words in 2..=4 {
        retraces_words::<lwc_speck::Speck>(key_words);
        retraces_words::<AndRx<lwc_simon::Simon>>(key_words);
    }
    retraces_words::<AndRx<lwc_simeck::Simeck>>(4);
}

#[test]
fn twines_schedule_retraces_a_step() {
    for len in [20, 32] {
        for_all(20, (bytes(len), 0..35usize), |(random, round)| {
            let start: Vec<u8> = random.iter().map(|byte| byte & 15).collect();
            let mut window = start.clone();
            Twine::next_key(&mut window, Twine::round_constant(round));
            assert_ne!(window, start);
            Twine::previous_key(&mut window, Twine::round_constant(round));
            assert_eq!(window, start);
        });
    }
}

#[test]
fn a_window_slides_by_a_step_that_does_not_divide_it() {
    let mut window = [1, 2, 3, 4, 5];
    slide(&mut window, [6, 7, 8]);
    assert_eq!(window, [4, 5, 6, 7, 8]);
    slide_back(&mut window, [1, 2, 3]);
    assert_eq!(window, [1, 2, 3, 4, 5]);
}
