//! The replay window, in a file that a loss of power leaves either old or new.

use anyhow::{Context, Result};
use atomicwrites::{AllowOverwrite, AtomicFile, DisallowOverwrite, OverwriteBehavior};
use lwc_modes::link::ReplayWindow;
use std::{fs, io, io::Write, path::Path};

/// Makes the file for a new key. It fails if there is one, so that no window is reset by mistake.
pub fn create(path: &Path) -> Result<()> {
    write(path, ReplayWindow::NEW_KEY, DisallowOverwrite)
}

/// A missing file is an error, because an empty window would accept every old packet again.
pub fn load(path: &Path) -> Result<ReplayWindow> {
    let context = || format!("cannot load the replay window from {}", path.display());
    ReplayWindow::from_bytes(&fs::read(path).with_context(context)?).with_context(context)
}

pub fn save(path: &Path, window: ReplayWindow) -> Result<()> {
    write(path, window, AllowOverwrite)
}

fn write(path: &Path, window: ReplayWindow, overwrite: OverwriteBehavior) -> Result<()> {
    // This flushes a temporary file, renames it, and flushes its folder.
    AtomicFile::new(path, overwrite)
        .write(|file| file.write_all(&window.to_bytes()))
        .map_err(io::Error::from)
        .with_context(|| format!("cannot save the replay window to {}", path.display()))
}
