//! A project in a temporary folder, and the binary run on it.

mod client;
mod sandbox;

pub use client::Client;
pub use sandbox::{Run, Sandbox};
