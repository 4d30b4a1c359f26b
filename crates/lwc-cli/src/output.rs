//! A file or standard output. A file gets its name only once it is whole.

use crate::{input::Input, key::KeySource};
use anyhow::{Context, Result, ensure};
use cap_tempfile::{TempFile, ambient_authority, cap_std::fs::Dir};
use clap::Args;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

#[derive(Args)]
pub struct Files {
    #[command(flatten)]
    pub key: KeySource,
    /// The file to read, if not standard input
    input: Option<PathBuf>,
    /// The file to write, if not standard output. It may be the input
    output: Option<PathBuf>,
    /// The same, as an option
    #[arg(long = "output", short = 'o', value_name = "FILE", conflicts_with = "output")]
    named_output: Option<PathBuf>,
}

/// Whether others may read a new file.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Plaintext,
    Ciphertext,
}

impl Files {
    /// Lets `work` turn the input into the output. If it fails, no file has changed.
    pub fn transform(
        &self,
        content: Content,
        work: impl FnOnce(&mut Input, &mut Output<'_>) -> Result<()>,
    ) -> Result<()> {
        let input = &mut Input::open(self.input.as_deref())?;
        let path = self.output.as_ref().or(self.named_output.as_ref());
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            let stdout = Handle::stdout()?;
            ensure!(
                !input.is_the_file(&stdout),
                "standard output is the input file: name that file as the output instead"
            );
            return work(
                input,
                &mut Output { file: stdout.as_file(), name: Path::new("standard output") },
            );
        };
        let cannot_write = || format!("cannot write {}", path.display());
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe cannot be replaced, and keeps no partial file.
            let file = &File::options().write(true).open(path).with_context(cannot_write)?;
            return work(input, &mut Output { file, name: path });
        }
        if existing.is_some() {
            // Replacing a file asks only for the folder's permission, so this asks for the file's.
            let handle = Handle::from_file(
                File::options().write(true).open(path).with_context(cannot_write)?,
            )?;
            let key_file = self.key.key_file.as_ref().filter(|path| path.is_file());
            let is_the_key =
                key_file.is_some_and(|key| Handle::from_path(key).is_ok_and(|key| key == handle));
            ensure!(!is_the_key, "{} is the key file, which is never overwritten", path.display());
        }

        // A link stays, and the file that it leads to is replaced.
        let target =
            if existing.is_some() { fs::canonicalize(path)? } else { path::absolute(path)? };
        let (folder, name) = target.parent().zip(target.file_name()).with_context(cannot_write)?;
        let folder =
            Dir::open_ambient_dir(folder, ambient_authority()).with_context(cannot_write)?;
        // On Linux this has no name at all, so even a kill leaves nothing behind.
        let draft = TempFile::new(&folder).with_context(cannot_write)?;
        let file = &draft.as_file().try_clone()?.into_std();
        match &existing {
            Some(existing) => {
                file.set_permissions(existing.permissions()).with_context(cannot_write)?
            }
            None if content == Content::Plaintext => keep_private(file),
            None => {}
        }
        work(input, &mut Output { file, name: path })?;
        if existing.is_some() {
            // The old file must not go until the new one is on the disk.
            file.sync_all().with_context(cannot_write)?;
        }
        draft.replace(name).with_context(cannot_write)
    }
}

/// A disk that has no permissions, such as a FAT stick, refuses this and is used all the same.
fn keep_private(_file: &File) {
    #[cfg(unix)]
    let _ = _file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
}

pub struct Output<'a> {
    file: &'a File,
    name: &'a Path,
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let name = self.name.display();
        self.file
            .write(bytes)
            .map_err(|cause| io::Error::new(cause.kind(), format!("cannot write {name}: {cause}")))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
