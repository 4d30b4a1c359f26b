//! The random generator.

mod common;

use cipher::KeyInit;
use common::{bytes, digits, for_all, on_each_backend, reference::Model};
use lwc::Counting;
use lwc_modes::CtrRng;
use lwc_modes::rand_core::{CryptoRng, Rng, SeedableRng};
use lwc_speck::Speck128_256;
use proptest::prelude::*;

const PERIOD: u128 = 1 << 68;

fn seeded(seed: &[u8]) -> CtrRng<Speck128_256> {
    CtrRng::from_seed(seed.try_into().unwrap())
}

#[test]
fn any_mix_of_calls_reads_the_keystream_in_order() {
    let start = prop_oneof![Just(0), 0..PERIOD, PERIOD - 3000..PERIOD + 20];
    let lens =
        prop::collection::vec(prop_oneof![Just(4), Just(8), 0..40usize, 1000..2500usize], 1..12);
    on_each_backend(|_| {
        for_all(100, (bytes(32), any::<u64>(), &start, &lens), |(seed, stream, start, lens)| {
            let (mut rng, mut output) = (seeded(&seed), vec![]);
            rng.next_u32();
            rng.set_stream(stream);
            if start != 0 {
                rng.set_position(start);
            }
            for len in lens {
                let mut piece = vec![0xff; len];
                match len {
                    4 => piece.copy_from_slice(&rng.next_u32().to_le_bytes()),
                    8 => piece.copy_from_slice(&rng.next_u64().to_le_bytes()),
                    _ => rng.fill_bytes(&mut piece),
                }
                output.extend(piece);
                assert_eq!(
                    (rng.stream(), rng.position()),
                    (stream, (start + output.len() as u128) % PERIOD)
                );
            }
            let (model, iv) =
                (Model::new("Speck", 16, false, &seed), (u128::from(stream) << 64).to_le_bytes());
            assert_eq!(
                output,
                model.ctr(&digits(Counting::HalfLe, 16), &iv, start, &vec![0; output.len()])
            );
        });
    });
}

#[test]
fn a_new_generator_is_at_the_start_of_stream_0() {
    let mut rng = seeded(&[9; 32]);
    assert_eq!(format!("{rng:?}"), "CtrRng { stream: 0, position: 0, .. }");
    let first_block = Model::new("Speck", 16, false, &[9; 32]).ecb(&[0; 16]);
    assert_eq!(rng.next_u64().to_le_bytes(), first_block[..8]);
}

/// The 64-bit draws and the jump are from randomgen 2.5.1.
#[test]
fn it_is_randomgen_for_draws_of_one_width() {
    let mut rng = seeded(&Vec::from_iter(0..32));
    assert_eq!([rng.next_u64(), rng.next_u64()], [0xe7b3_e228_2719_a042, 0x7fa5_cdc3_f5be_77e3]);
    rng.set_position(1 << 67);
    assert_eq!(rng.next_u64(), 0xb1fe_2793_9b80_75d2);

    // Here randomgen would keep the first draw's spare half for the third.
    rng.set_position(0);
    let mixed = (rng.next_u32(), rng.next_u64(), rng.next_u32());
    assert_eq!(mixed, (0x2719_a042, 0xf5be_77e3_e7b3_e228, 0x7fa5_cdc3));
}

#[test]
fn a_generator_over_a_whole_cipher_can_make_secrets() {
    fn draw(mut rng: impl CryptoRng) -> u64 {
        rng.next_u64()
    }
    let cipher = Speck128_256::new(&[9; 32].into());
    assert_eq!(draw(seeded(&[9; 32])), draw(CtrRng::from_cipher(&cipher)));
}

#[test]
#[ignore = "needs a folder of vectors in LWC_VECTORS"]
fn it_gives_randomgens_numbers() {
    for row in common::vectors::rows_of("ctr_le") {
        let mut rng = seeded(&row.bytes(3));
        for expected in row.bytes(6).chunks(8) {
            assert_eq!(rng.next_u64().to_le_bytes(), expected, "{row}");
        }
    }
}
