//! Sealed images, against a model that was written from `docs/images.md` alone.

#[path = "../common/mod.rs"]
mod common;

mod agreement;
mod allocation;
mod chunks;
mod refusals;
mod streams;
mod support;
