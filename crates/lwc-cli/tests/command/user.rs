//! A folder to run the program in.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{io::Write, thread};
use tempfile::TempDir;

pub const KEY_16: &str = "000102030405060708090a0b0c0d0e0f";

pub fn pattern(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i * 89 / 7 + 3) as u8).collect()
}

/// Every command gets this key in `LWC_KEY`, unless it is empty.
pub struct User {
    folder: TempDir,
    key: String,
}

impl User {
    pub fn with_key(key: &str) -> Self {
        Self { folder: TempDir::new().unwrap(), key: key.to_owned() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// A file of zeros that takes no room on the disk.
    pub fn write_sparse(&self, name: &str, len: u64) {
        File::create(self.path(name)).unwrap().set_len(len).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lwc"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env_remove("LWC_KEY");
        command.envs((!self.key.is_empty()).then_some(("LWC_KEY", &self.key)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the program with `input` on a pipe.
    pub fn run(&self, arguments: &str, input: &[u8]) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // A program that refuses may not read its input.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        })
    }

    /// The output of a run that must succeed, and say nothing else.
    #[track_caller]
    pub fn gets(&self, arguments: &str, input: &[u8]) -> Vec<u8> {
        let output = self.run(arguments, input);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && message.is_empty(), "lwc {arguments}: {message}");
        output.stdout
    }

    #[track_caller]
    pub fn reads(&self, arguments: &str) -> String {
        String::from_utf8(self.gets(arguments, b"")).unwrap()
    }

    /// Checks that a run fails with no output, and with a message that holds `cause`.
    #[track_caller]
    pub fn is_refused(&self, arguments: &str, input: &[u8], cause: &str) {
        let output = self.run(arguments, input);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "lwc {arguments}: {message}");
        assert!(output.stdout.is_empty() && message.contains(cause), "lwc {arguments}: {message}");
    }
}
