//! The part of the sensor that needs no board, and so can be tested on a computer.

#![cfg_attr(not(test), no_std)]

pub mod flash_store;
