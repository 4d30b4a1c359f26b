use super::mock_flash::{MockFlash, PAGE_BYTES};
use super::*;
use embedded_storage::nor_flash::NorFlashErrorKind;

type Outcome<T> = Result<T, StoreError<NorFlashErrorKind>>;

/// The store has the mock's last two pages.
const START: usize = PAGE_BYTES;
/// Enough to fill each page three times.
const SAVES: u32 = 3 * (PAGE_BYTES / RECORD_BYTES) as u32 + 1;

// Each call makes a new store, as a restart does.
fn load<const WORD: usize>(flash: &mut MockFlash<WORD>) -> Outcome<u32> {
    FlashStore::new(flash, START as u32).load()
}

fn save<const WORD: usize>(flash: &mut MockFlash<WORD>, number: u32) -> Outcome<()> {
    FlashStore::new(flash, START as u32).save(number)
}

fn after_saves(saves: u32) -> MockFlash<4> {
    let mut flash = MockFlash::erased();
    (1..=saves).for_each(|number| save(&mut flash, number).unwrap());
    flash
}

/// Saves the next number with power for only so many steps, and returns whether that was enough.
fn save_until_cut<const WORD: usize>(flash: &mut MockFlash<WORD>, steps: usize) -> bool {
    let before = load(flash).unwrap();
    flash.steps_left = steps;
    let is_saved = save(flash, before + 1).is_ok();
    flash.steps_left = usize::MAX;
    let after = load(flash);
    let is_right = after == Ok(before + 1) || (after == Ok(before) && !is_saved);
    assert!(is_right, "the count went from {before} to {after:?}");
    assert_eq!(flash.bytes[..START], [ERASED; START], "the store wrote outside its pages");
    is_saved
}

/// Cuts each save at each step. From there it cuts a few more at random, and then lets one finish.
fn cut_everywhere<const WORD: usize>() {
    let (mut intact, mut random) = (MockFlash::<WORD>::erased(), fastrand::Rng::with_seed(2));
    for _ in 0..SAVES {
        for steps in 0.. {
            let mut flash = MockFlash { random: random.fork(), ..intact.clone() };
            if save_until_cut(&mut flash, steps) {
                intact = flash;
                break;
            }
            for _ in 0..6 {
                let most = if random.bool() { RECORD_BYTES } else { 3 * PAGE_BYTES };
                save_until_cut(&mut flash, random.usize(..most));
            }
            assert!(save_until_cut(&mut flash, usize::MAX), "the store did not recover");
        }
    }
    assert_eq!(load(&mut intact), Ok(SAVES));
}

#[test]
fn the_count_survives_a_cut_at_every_step() {
    cut_everywhere::<1>();
    cut_everywhere::<4>();
    cut_everywhere::<16>();
    cut_everywhere::<32>();
}

#[test]
fn the_count_survives_any_flipped_bit_and_the_loss_of_either_page() {
    for saves in 1..=SAVES {
        let intact = after_saves(saves);
        for bit in 8 * START..8 * intact.bytes.len() {
            let mut flash = intact.clone();
            flash.bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(load(&mut flash), Ok(saves));
        }
        for (page, filler) in [(1, 0), (1, ERASED), (2, 0), (2, ERASED)] {
            let mut flash = intact.clone();
            flash.bytes[page * PAGE_BYTES..][..PAGE_BYTES].fill(filler);
            assert_eq!(load(&mut flash), Ok(saves));
            assert!(save_until_cut(&mut flash, usize::MAX));
        }
    }
}

#[test]
fn stray_bits_are_damage_unless_a_torn_first_save_explains_them() {
    for offset in 0..2 * PAGE_BYTES {
        let mut flash = after_saves(0);
        flash.bytes[START + offset] = 0x7f;
        let expected = if offset < RECORD_BYTES { Ok(0) } else { Err(StoreError::Damaged) };
        assert_eq!(load(&mut flash), expected);
        assert_eq!(save(&mut flash, 1), expected.map(drop));
    }
}

#[test]
fn losing_both_copies_of_the_only_record_is_damage() {
    let mut flash = after_saves(1);
    flash.bytes[START] ^= 1;
    flash.bytes[START + PAGE_BYTES] ^= 1;
    assert_eq!(load(&mut flash), Err(StoreError::Damaged));
}

#[test]
fn a_number_that_is_not_greater_is_refused() {
    assert_eq!(save(&mut after_saves(3), 3), Err(StoreError::NotGreater));
}

#[test]
fn a_write_that_does_not_stick_is_an_error() {
    let mut flash = MockFlash { is_worn_out: true, ..after_saves(3) };
    assert_eq!(save(&mut flash, 4), Err(StoreError::NotWritten));
}

#[test]
fn a_page_is_erased_only_when_it_is_full() {
    assert_eq!(after_saves(SAVES - 1).erases, 2 * 2);
    assert_eq!(after_saves(SAVES).erases, 2 * 3);
}
