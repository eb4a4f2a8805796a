//! The language server. This is the only crate that knows the protocol's types.
//!
//! Three threads take part. One reads and mends frames (`transport`); one runs tower-lsp-server,
//! whose handlers (`server`) only pass each message on, in order; and one owns all state
//! (`engine`) and runs the `methods`. Scans of the disk run beside them.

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
