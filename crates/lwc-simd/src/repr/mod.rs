//! The types that stand in for a word or a row, and how blocks get into them.

#[cfg(target_arch = "avr")]
pub mod avr_row;
pub mod batch;
pub mod byte_row;
pub mod column;
pub mod integer_rows;
pub mod interleaved;
pub mod lanes;
pub mod layout;
pub mod mask_row;
pub mod pairs;
pub mod register_row;
pub mod sliced;
