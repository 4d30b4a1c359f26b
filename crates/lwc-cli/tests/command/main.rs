//! The real `lwc` program, as a user meets it.

mod crypt;
mod files;
mod identify;
mod keys;
mod printers;
mod sealed;
mod user;
mod verilog;
