//! The disk: finding a project, its settings and its files; decoding, watching and writing them.

pub mod decode;
mod departures;
mod disk;
mod error;
pub mod git;
pub mod history;
pub mod junit;
mod on_demand;
pub mod overlay;
mod project;
mod refresh;
mod root;
mod scan;
pub mod settings;
mod shedding;
pub mod sources;
mod user;
pub mod variant;
mod walk;
pub mod watch;
mod why;
pub mod write;

pub use disk::{MAX_FILE_BYTES, canonical, read_text, slashed};
pub use error::Error;
pub use project::{Options, Project};
pub use refresh::Reread;
pub use root::{SETTINGS_FILE, find_root, is_too_wide};
pub use scan::{Scan, Scanner};
pub use user::{home, user_folders};

/// Today in the local time zone, as `YYYY-MM-DD`.
pub fn today() -> String {
    jiff::ZonedDateTime::now().date().to_string()
}
