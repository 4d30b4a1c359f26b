//! Other implementations' vectors, from folders that are not part of the repository:
//!
//! ```sh
//! LWC_VECTORS=folder LWC_FIELD_VECTORS=another cargo test --tests -- --ignored
//! ```
//!
//! The second folder is for the test `field_vectors` alone.
//!
//! Each line of a `.tsv` file is a `#` comment or a row. Most rows are a cipher, a mode, a byte
//! order, and in hex a key, an IV (`-` for none), a plaintext and a ciphertext.

use lwc::Entry;
use lwc_simd::Endian;
use std::{env, fmt, fs};

/// One line of a file. It displays as its place.
pub struct Row {
    pub file: String,
    line: usize,
    columns: Vec<String>,
}

impl Row {
    pub fn new(file: &str, line: usize, text: &str) -> Self {
        Self { file: file.into(), line, columns: text.split('\t').map(String::from).collect() }
    }

    pub fn text(&self, column: usize) -> &str {
        self.columns.get(column).unwrap_or_else(|| panic!("{self} has no column {column}"))
    }

    pub fn bytes(&self, column: usize) -> Vec<u8> {
        let hex = self.text(column).trim_start_matches('-');
        let byte = |i| u8::from_str_radix(hex.get(i..i + 2)?, 16).ok();
        let bytes: Option<_> = (0..hex.len()).step_by(2).map(byte).collect();
        bytes.unwrap_or_else(|| panic!("column {column} of {self} is not hex"))
    }

    /// The cipher that the row names, in its byte order.
    pub fn entry(&self) -> &'static Entry {
        let orders = [("le", Endian::Little), ("be", Endian::Big)];
        let order = orders.iter().find(|order| order.0 == self.text(2));
        order
            .and_then(|order| lwc::find(self.text(0), order.1))
            .unwrap_or_else(|| panic!("{self} names no cipher"))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Every row in the folder that the environment variable `variable` names.
pub fn rows_in_folder(variable: &str) -> Vec<Row> {
    let folder = env::var_os(variable).unwrap_or_else(|| panic!("set {variable} to a folder"));
    let entries = fs::read_dir(&folder)
        .unwrap_or_else(|cause| panic!("{variable} names {}: {cause}", folder.display()));
    let mut rows = vec![];
    for entry in entries {
        let entry = entry.unwrap();
        let file = entry.file_name().to_string_lossy().into_owned();
        if !file.ends_with(".tsv") {
            continue;
        }
        for (line, text) in (1..).zip(fs::read_to_string(entry.path()).unwrap().lines()) {
            if !text.is_empty() && !text.starts_with('#') {
                rows.push(Row::new(&file, line, text));
            }
        }
    }
    rows
}

/// The rows in `LWC_VECTORS` that `wanted` accepts. Fails if there are none.
pub fn rows_where(what: &str, wanted: impl Fn(&Row) -> bool) -> Vec<Row> {
    let mut rows = rows_in_folder("LWC_VECTORS");
    rows.retain(wanted);
    assert!(!rows.is_empty(), "there are no rows of {what}");
    println!("{} rows of {what}", rows.len());
    rows
}

pub fn rows_of(mode: &str) -> Vec<Row> {
    rows_where(mode, |row| row.text(1) == mode)
}
