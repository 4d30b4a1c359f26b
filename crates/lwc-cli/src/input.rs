//! A file or standard input, with a progress bar once the work proves long.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use same_file::Handle;
use std::io::{self, Read, Seek};
use std::path::Path;

/// Less than this takes no time worth showing.
const QUIET_BYTES: u64 = 32 << 20;

pub struct Input {
    handle: Handle,
    name: String,
    /// The bytes that will come, if this is a regular file.
    len: Option<u64>,
    done: u64,
    progress: Option<ProgressBar>,
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (handle, name) = match path.filter(|path| path.as_os_str() != "-") {
            Some(path) => (Handle::from_path(path), path.display().to_string()),
            None => (Handle::stdin(), "standard input".to_owned()),
        };
        let handle = handle.with_context(|| format!("cannot open {name}"))?;
        let (mut file, metadata) = (handle.as_file(), handle.as_file().metadata()?);
        let len = match metadata.is_file() {
            true => Some(metadata.len().saturating_sub(file.stream_position()?)),
            false => None,
        };
        Ok(Self { handle, name, len, done: 0, progress: None })
    }

    pub fn len(&self) -> Option<u64> {
        self.len
    }

    /// Whether this is a regular file, and the one that `other` has open.
    pub fn is_the_file(&self, other: &Handle) -> bool {
        self.len.is_some() && self.handle == *other
    }

    /// The bar draws nothing unless standard error is a terminal.
    fn new_bar(len: Option<u64>) -> ProgressBar {
        let (bar, template) = match len {
            Some(len) => (ProgressBar::new(len), "{wide_bar} {bytes} of {total_bytes}, {eta} left"),
            None => (ProgressBar::no_length(), "{bytes}, at {bytes_per_sec}"),
        };
        let style = ProgressStyle::with_template(template).expect("a fixed template");
        bar.with_style(style).with_finish(ProgressFinish::AndClear)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let named = |cause: io::Error| {
            io::Error::new(cause.kind(), format!("cannot read {}: {cause}", self.name))
        };
        let count = self.handle.as_file().read(buffer).map_err(named)?;
        self.done += count as u64;
        if self.done > QUIET_BYTES {
            self.progress.get_or_insert_with(|| Self::new_bar(self.len)).set_position(self.done);
        }
        Ok(count)
    }
}
