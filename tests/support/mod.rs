//! A project in a temporary folder, and the binary run on it.

mod client;
mod sandbox;
mod shell;

pub use client::Client;
pub use sandbox::{Run, Sandbox};
pub use shell::repository;
