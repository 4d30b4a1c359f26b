//! A sealer's count of epochs, in a file.

use super::EpochStore;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};
use std::{format, vec::Vec};

/// The first bytes of each copy of the number. The last is the format's version.
const MAGIC: [u8; 8] = *b"lwc-epo\x01";

/// Where the two copies lie. They are in different sectors, so a torn write harms only one.
const PLACES: [usize; 2] = [0, 4096];

const RECORD_BYTES: usize = 16;

/// An [`EpochStore`] in a file. It keeps no file open, so a gateway can have one for each device.
///
/// A save survives a loss of power at any point. If two sealers share a file, in one process or in
/// several, they never get the same epoch.
#[derive(Clone, Debug)]
pub struct FileStore {
    path: PathBuf,
}

impl FileStore {
    /// Makes the file for a **new key**, under which nothing has been sealed.
    ///
    /// # Errors
    ///
    /// If the file exists already, or cannot be written.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let store = Self { path: path::absolute(path)? };
        store.naming_the_file(|path| {
            let mut file = File::create_new(path)?;
            file.lock()?;
            write(&mut file, [None; 2], 0)?;
            // Until its folder is on the disk too, a new file can vanish. Windows has no such step.
            match path.parent() {
                Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
                _ => Ok(()),
            }
        })?;
        Ok(store)
    }

    /// Opens the file that [`create`](Self::create) made for this key.
    ///
    /// # Errors
    ///
    /// If the file is missing or damaged. Starting again from zero would repeat nonces, so a key that
    /// has lost its file must be replaced.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut store = Self { path: path::absolute(path)? };
        store.load()?;
        Ok(store)
    }

    fn naming_the_file<R>(&self, work: impl FnOnce(&Path) -> io::Result<R>) -> io::Result<R> {
        work(&self.path).map_err(|cause| {
            io::Error::new(cause.kind(), format!("{}: {cause}", self.path.display()))
        })
    }
}

impl EpochStore for FileStore {
    type Error = io::Error;

    fn load(&mut self) -> io::Result<u32> {
        self.naming_the_file(|path| latest(lock_and_read(path)?.1))
    }

    fn save(&mut self, epochs_started: u32) -> io::Result<()> {
        self.naming_the_file(|path| {
            let (mut file, copies) = lock_and_read(path)?;
            if latest(copies)? >= epochs_started {
                return Err(io::Error::other("another sealer has just taken this epoch"));
            }
            write(&mut file, copies, epochs_started)
        })
    }
}

fn record(number: u32) -> Vec<u8> {
    [&MAGIC[..], &number.to_be_bytes(), &(!number).to_be_bytes()].concat()
}

/// The number in each copy that is whole.
type Copies = [Option<u32>; 2];

/// The file, which stays locked until it is dropped, and what it holds.
fn lock_and_read(path: &Path) -> io::Result<(File, Copies)> {
    let (file, mut bytes) = (File::options().read(true).write(true).open(path)?, Vec::new());
    file.lock()?;
    (&file).take((PLACES[1] + RECORD_BYTES) as u64).read_to_end(&mut bytes)?;
    let number_at = |place: usize| {
        let copy = bytes.get(place..place + RECORD_BYTES)?;
        let number = u32::from_be_bytes(*copy[MAGIC.len()..].first_chunk()?);
        (copy == record(number)).then_some(number)
    };
    Ok((file, PLACES.map(number_at)))
}

fn latest([first, second]: Copies) -> io::Result<u32> {
    let damaged =
        || io::Error::new(ErrorKind::InvalidData, "this is not an epoch file, or it is damaged");
    first.max(second).ok_or_else(damaged)
}

/// The better copy is written last, so that it stands until the other is whole.
fn order_of_writing([first, second]: Copies) -> [usize; 2] {
    if second < first { [PLACES[1], PLACES[0]] } else { PLACES }
}

fn write(file: &mut File, copies: Copies, number: u32) -> io::Result<()> {
    order_of_writing(copies).into_iter().try_for_each(|place| {
        file.seek(SeekFrom::Start(place as u64))?;
        file.write_all(&record(number))?;
        file.sync_data()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise two interrupted saves in a row would leave no whole copy.
    #[test]
    fn the_only_whole_copy_is_written_last() {
        assert_eq!(order_of_writing([Some(7), None]), [4096, 0]);
        assert_eq!(order_of_writing([None, Some(7)]), [0, 4096]);
        assert_eq!(order_of_writing([Some(8), Some(7)]), [4096, 0]);
    }
}
