//! The language server. This is the only crate that knows the protocol's types.
//!
//! Three threads take part. One reads and mends frames (`transport`), and calls tower-lsp-server,
//! whose handlers (`server`) only pass each message on, in order; one owns all state (`engine`), runs
//! the `methods` and sends notifications; and one writes the answers. Scans of the disk run beside them.

mod capabilities;
mod client;
mod convert;
mod engine;
mod methods;
mod rule_pages;
mod server;
mod transport;
mod uri;

pub use transport::frames::{Frame, read_frame};
pub use transport::mend::mend;
pub use transport::serve;
