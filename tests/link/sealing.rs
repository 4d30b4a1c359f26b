//! When a sealer starts an epoch, and when it refuses.

use crate::common::reference::link::{DEVICE, Save, epoch_and_sequence, header};
use crate::support::{Broken, LONGEST, Memory, Narrow, SPECK, Wide, key, model_of, open, seal};
use lwc_modes::link::{CompactSealer, End, LinkMode, Opener, ReplayWindow, SealError, Sealer};

fn sealer_with<A: LinkMode>(store: &Memory) -> Sealer<A, Memory> {
    Sealer::new(&key::<A>(0), End::Device, store.clone())
}

/// The epoch and sequence number that a message of `len` bytes gets.
fn place<A: LinkMode>(
    sealer: &mut Sealer<A, Memory>,
    len: usize,
) -> Result<(u32, u32), SealError<Broken>> {
    seal(sealer, &vec![0; len]).map(|packet| epoch_and_sequence(&packet))
}

/// A sealer whose first packet has left 5 blocks of the budget, which is the cost of 1 to 8 bytes.
fn nearly_full(store: &Memory) -> Sealer<Narrow, Memory> {
    let mut sealer = sealer_with(store);
    place(&mut sealer, 8 * 16_380).unwrap();
    sealer
}

#[test]
fn an_epoch_is_saved_for_the_first_packet_and_not_before() {
    let store = Memory::holding(5);
    let sealer = &mut sealer_with::<Wide>(&store);
    assert_eq!(store.number.get(), 5);
    assert_eq!([place(sealer, 1), place(sealer, 1)], [Ok((5, 0)), Ok((5, 1))]);
    assert_eq!(store.number.get(), 6);
}

#[test]
fn the_budget_can_be_spent_exactly() {
    let store = Memory::holding(0);
    let sealer = &mut nearly_full(&store);
    assert_eq!(place(sealer, 8), Ok((0, 1)));
    let link = model_of::<Narrow>(SPECK, &key::<Narrow>(0));
    assert_eq!(seal(sealer, b""), Ok(link.packet(&header(DEVICE, 1, 0), b"")));
    assert_eq!(store.number.get(), 2);
}

#[test]
fn the_budget_cannot_be_passed_by_one_block() {
    let sealer = &mut sealer_with::<Narrow>(&Memory::holding(0));
    // These cost 32,761 and 3 blocks, which leaves 4.
    assert_eq!([place(sealer, 8 * 16_379), place(sealer, 0)], [Ok((0, 0)), Ok((0, 1))]);
    assert_eq!(place(sealer, 1), Ok((1, 0)));
}

#[test]
fn an_epoch_holds_as_many_packets_as_the_page_says() {
    for (len, count) in [(16, 4681), (1488, 87)] {
        let sealer = &mut sealer_with::<Narrow>(&Memory::holding(0));
        (0..count).for_each(|sequence| assert_eq!(place(sealer, len), Ok((0, sequence))));
        assert_eq!(place(sealer, len), Ok((1, 0)));
    }
}

#[test]
fn a_message_that_is_too_long_starts_no_epoch() {
    let store = Memory::holding(0);
    let sealer = &mut sealer_with::<Narrow>(&store);
    assert_eq!(place(sealer, LONGEST + 1), Err(SealError::TooLong));
    assert_eq!(store.number.get(), 0);
    let packet = seal(sealer, &vec![7; LONGEST]).unwrap();
    let mut opener = Opener::<Narrow>::new(&key::<Narrow>(0), End::Gateway, ReplayWindow::NEW_KEY);
    assert!(open(&mut opener, &packet) == Ok(vec![7; LONGEST]));
    assert_eq!(place(&mut sealer_with::<Wide>(&store), LONGEST + 1), Ok((1, 0)));
}

#[test]
fn a_short_buffer_is_left_alone_and_spends_nothing() {
    let store = Memory::holding(0);
    let (mut sealer, mut buffer) = (sealer_with::<Wide>(&store), [7; 29]);
    assert_eq!(sealer.seal(b"21.5 C", &mut buffer), Err(SealError::BufferTooSmall { needed: 30 }));
    assert_eq!((buffer, store.number.get()), ([7; 29], 0));
    assert_eq!(sealer.seal(b"21.5C", &mut buffer).map(|p| epoch_and_sequence(p)), Ok((0, 0)));
}

#[test]
fn the_epochs_run_out() {
    fn check<A: LinkMode>(limit: u32) {
        let store = Memory::holding(limit - 1);
        assert_eq!(place(&mut sealer_with::<A>(&store), 1), Ok((limit - 1, 0)));
        for store in [store, Memory::holding(u32::MAX)] {
            let number = store.number.get();
            assert_eq!(place(&mut sealer_with::<A>(&store), 1), Err(SealError::EpochsSpent));
            assert_eq!(store.number.get(), number);
        }
    }
    check::<Narrow>(1 << 18);
    check::<Wide>(1 << 24);
}

#[test]
fn the_last_epoch_still_takes_what_fits() {
    let last = Narrow::EPOCHS - 1;
    let sealer = &mut nearly_full(&Memory::holding(last));
    assert_eq!(place(sealer, 9), Err(SealError::EpochsSpent));
    assert_eq!(place(sealer, 8), Ok((last, 1)));
    assert_eq!(place(sealer, 0), Err(SealError::EpochsSpent));
}

#[test]
fn a_failing_store_seals_nothing() {
    let store = Memory::holding(5);
    let sealer = &mut sealer_with::<Wide>(&store);
    store.is_unreadable.set(true);
    assert_eq!(place(sealer, 20), Err(SealError::Store(Broken)));
    store.is_unreadable.set(false);
    for save in [Save::FailsUnwritten, Save::FailsWritten] {
        store.saves.set(save);
        assert_eq!(place(sealer, 20), Err(SealError::Store(Broken)));
    }
    store.saves.set(Save::Succeeds);
    assert_eq!(place(sealer, 20), Ok((6, 0)));
}

#[test]
fn a_failed_save_leaves_the_current_epoch_as_it_was() {
    let store = Memory::holding(0);
    let sealer = &mut nearly_full(&store);
    store.saves.set(Save::FailsWritten);
    assert_eq!(place(sealer, 9), Err(SealError::Store(Broken)));
    assert_eq!(place(sealer, 8), Ok((0, 1)));
}

#[test]
fn a_store_that_goes_back_cannot_make_a_running_sealer_repeat_itself() {
    let store = Memory::holding(5);
    let sealer = &mut nearly_full(&store);
    store.number.set(0);
    assert_eq!((place(sealer, 9), store.number.get()), (Ok((6, 0)), 7));
}

#[test]
fn debug_shows_no_key() {
    let mut sealer = sealer_with::<Wide>(&Memory::holding(5));
    assert_eq!(format!("{sealer:?}"), "Sealer { end: Device, epoch: None, .. }");
    sealer.seal_to_vec(b"").unwrap();
    assert_eq!(format!("{sealer:?}"), "Sealer { end: Device, epoch: Some(5), .. }");
}

#[test]
#[cfg_attr(not(target_pointer_width = "64"), ignore = "the documented size is for 64-bit hosts")]
fn a_compact_sealer_has_56_bytes() {
    assert_eq!(
        [size_of::<CompactSealer<Wide, ()>>(), size_of::<CompactSealer<Narrow, ()>>()],
        [56; 2]
    );
}
