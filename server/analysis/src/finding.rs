//! What rules report.

use specls_syntax::Span;

use crate::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Info,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "info",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// Another place that explains it.
    pub related: Option<(Place, &'static str)>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub path: Path,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    /// In the file of the finding.
    pub edits: Vec<Edit>,
    /// A file to create, and its text.
    pub creates: Option<(String, String)>,
    /// Certain enough to apply without a look.
    pub safe: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Finding {
    pub(crate) fn fix(&mut self, title: impl Into<String>, edits: Vec<Edit>) -> &mut Fix {
        let at = self.fixes.len();
        self.fixes.push(Fix { title: title.into(), edits, creates: None, safe: false });
        &mut self.fixes[at]
    }

    /// Offers to replace the faulty word.
    pub(crate) fn suggest(&mut self, text: &str) -> &mut Fix {
        self.fix(format!("Change to `{text}`"), vec![Edit::new(self.span, text)])
    }

    pub fn safe_edits(&self) -> impl Iterator<Item = &Edit> {
        self.fixes.iter().filter(|fix| fix.safe).take(1).flat_map(|fix| &fix.edits)
    }
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: u32, text: impl Into<String>) -> Self {
        Self::new(Span::at(offset as usize), text)
    }

    /// The edits in the order of the text, without those that overlap an earlier one.
    pub fn disjoint(mut edits: Vec<Edit>) -> Vec<Edit> {
        edits.sort();
        edits.dedup_by(|later, earlier| later == earlier || later.span.start < earlier.span.end);
        edits
    }

    pub fn apply(text: &str, edits: Vec<Edit>) -> String {
        let (mut result, mut done) = (String::with_capacity(text.len()), 0);
        for edit in Edit::disjoint(edits) {
            result += Span::new(done, edit.span.start as usize).slice(text);
            result += &edit.text;
            done = edit.span.end as usize;
        }
        result + Span::new(done, text.len()).slice(text)
    }
}
