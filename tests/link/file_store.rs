//! The count of epochs in a file.

use crate::common::reference::link::{epoch_and_sequence, store_file};
use crate::support::{Wide, key};
use hex_literal::hex;
use lwc_modes::link::{End, EpochStore, FileStore, SealError, Sealer};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, sync::Barrier, thread};
use tempfile::TempDir;

const SECOND_COPY: usize = 4096;

/// A path with no file yet, whose folder lasts as long as the `TempDir`.
fn new_path() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sensor-7.epoch");
    (folder, path)
}

fn load(path: &Path, contents: &[u8]) -> io::Result<u32> {
    fs::write(path, contents).unwrap();
    FileStore::open(path)?.load()
}

#[track_caller]
fn assert_names(path: &Path, error: io::Error, kind: ErrorKind) {
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(path.to_str().unwrap()), "{error}");
}

#[test]
fn a_frozen_file() {
    let copy = hex!("6c77632d65706f01 00000102 fffffefd");
    let frozen = [&copy[..], &[0; SECOND_COPY - 16], &copy].concat();
    assert_eq!(store_file(258), frozen);

    let (_folder, path) = new_path();
    let mut store = FileStore::create(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), store_file(0));
    store.save(258).unwrap();
    assert_eq!(fs::read(&path).unwrap(), frozen);
    assert_eq!(load(&path, &frozen).unwrap(), 258);
}

#[test]
fn errors_name_the_file() {
    let (_folder, path) = new_path();
    assert_names(&path, FileStore::open(&path).unwrap_err(), ErrorKind::NotFound);
    let inner = path.join("inner");
    assert_names(&inner, FileStore::create(&inner).unwrap_err(), ErrorKind::NotFound);

    let mut store = FileStore::create(&path).unwrap();
    store.save(5).unwrap();
    assert_names(&path, FileStore::create(&path).unwrap_err(), ErrorKind::AlreadyExists);
    for not_greater in [4, 5] {
        assert_names(&path, store.save(not_greater).unwrap_err(), ErrorKind::Other);
    }
    assert_eq!(store.load().unwrap(), 5);
}

#[test]
fn a_lost_file_is_not_made_again() {
    let (_folder, path) = new_path();
    let mut store = FileStore::create(&path).unwrap();
    fs::remove_file(&path).unwrap();
    assert_names(&path, store.load().unwrap_err(), ErrorKind::NotFound);
    assert_names(&path, store.save(1).unwrap_err(), ErrorKind::NotFound);
    assert!(!path.exists());
}

#[test]
fn a_save_may_stop_after_any_byte() {
    let ((_folder, path), old, new) = (new_path(), store_file(0xffff), store_file(0x1_0000));
    for written in (0..=16).chain(SECOND_COPY..=SECOND_COPY + 16) {
        let torn = [&new[..written], &old[written..]].concat();
        assert_eq!(load(&path, &torn).unwrap(), if written < 16 { 0xffff } else { 0x1_0000 });
    }
    let second_is_newer = [&old[..16], &new[16..]].concat();
    assert_eq!(load(&path, &second_is_newer).unwrap(), 0x1_0000);
}

#[test]
fn either_copy_may_be_damaged_and_a_save_mends_it() {
    let (_folder, path) = new_path();
    for start in [0, SECOND_COPY] {
        for at in start..start + 16 {
            let mut contents = store_file(258);
            contents[at] ^= 0x40;
            assert_eq!(load(&path, &contents).unwrap(), 258);
        }
        FileStore::open(&path).unwrap().save(259).unwrap();
        assert_eq!(fs::read(&path).unwrap(), store_file(259));
    }
    assert_eq!(load(&path, &store_file(258)[..16]).unwrap(), 258);
}

#[test]
fn a_file_with_no_whole_copy_is_refused() {
    let ((_folder, path), whole) = (new_path(), store_file(258));
    let both_damaged = (0..16).map(|at| {
        let mut contents = whole.clone();
        contents[at] ^= 0x40;
        contents[SECOND_COPY + at] ^= 0x40;
        contents
    });
    for contents in both_damaged.chain([vec![], whole[..15].to_vec(), vec![0; whole.len()]]) {
        assert_names(&path, load(&path, &contents).unwrap_err(), ErrorKind::InvalidData);
    }
}

#[test]
fn two_sealers_on_one_file_never_share_an_epoch() {
    const ROUNDS: usize = 20;
    let ((_folder, path), start) = (new_path(), Barrier::new(2));
    let mut store = FileStore::create(&path).unwrap();
    let attempt = |_| {
        let mut sealer = Sealer::<Wide, _>::new(&key::<Wide>(0), End::Device, store.clone());
        start.wait();
        sealer.seal_to_vec(b"")
    };
    // Nothing is checked in the threads, where a panic would leave the other at the barrier.
    let outcomes = thread::scope(|scope| {
        let threads = [(); 2].map(|()| scope.spawn(|| Vec::from_iter((0..ROUNDS).map(attempt))));
        threads.map(|thread| thread.join().unwrap())
    });
    let mut epochs = vec![];
    for outcome in outcomes.into_iter().flatten() {
        match outcome {
            Ok(packet) => epochs.push(epoch_and_sequence(&packet).0),
            Err(SealError::Store(lost_race)) => assert_names(&path, lost_race, ErrorKind::Other),
            Err(other) => panic!("{other}"),
        }
    }
    epochs.sort_unstable();
    assert!(epochs.len() >= ROUNDS, "each round has a winner");
    assert_eq!(epochs, Vec::from_iter(0..store.load().unwrap()));
}
