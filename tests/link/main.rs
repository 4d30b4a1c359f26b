//! Links, against a model that was written from `docs/link-format.md` alone.

#[path = "../common/mod.rs"]
mod common;

mod agreement;
mod bursts;
#[cfg(not(target_family = "wasm"))]
mod file_store;
mod opening;
mod power_cuts;
mod samples;
mod sealing;
mod support;
