//! Text in, structure out. Everything here carries byte spans into the text it was given, and
//! nothing here fails: broken input yields whatever could be read.

pub mod front_matter;
mod lines;
pub mod markdown;
mod span;
pub mod table;
pub mod yaml;

pub use lines::{Encoding, LineIndex, Position, line_around, line_end_of, lines};
pub use span::Span;
