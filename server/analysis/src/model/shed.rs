//! The text of a document that has let go of it, to save memory in a very large project.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use super::Document;

pub(crate) struct Shed {
    reload: Box<dyn Fn() -> String + Send + Sync + UnwindSafe + RefUnwindSafe>,
    text: OnceLock<String>,
}

impl fmt::Debug for Shed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(out)
    }
}

impl Document {
    /// Its `text`, also after [`Self::shed_text`]. Decisions and rules use only this.
    pub(crate) fn content(&self) -> &str {
        self.shed.as_ref().map_or(&self.text, |it| it.text.get_or_init(&it.reload))
    }

    /// Empties `text`, which `reload` gives again when a finding needs it. Such a document can be
    /// checked, but not edited.
    #[doc(hidden)]
    pub fn shed_text(
        &mut self,
        reload: impl Fn() -> String + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) {
        self.text = Default::default();
        self.shed = Some(Box::new(Shed { reload: Box::new(reload), text: OnceLock::new() }));
    }

    pub(crate) fn shed_again(&mut self) {
        if let Some(shed) = &mut self.shed {
            (shed.text, self.lines) = Default::default();
        }
    }
}
