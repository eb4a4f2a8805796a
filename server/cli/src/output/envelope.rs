//! The JSON answer of `gate`, `resolve`, `tag` and `impact`.

use serde_json::{Value, json};

#[derive(Default)]
pub struct Envelope {
    /// What the text format prints.
    pub output: String,
    /// More fields for `result`.
    pub details: Value,
    pub labels_updated: Vec<String>,
    pub next_steps: Vec<String>,
    pub review: Option<Review>,
}

/// A decision that is the user's to make.
pub struct Review {
    pub point: u8,
    pub question: String,
    pub options: Vec<&'static str>,
}

impl Envelope {
    pub fn print(self, format: crate::args::Format) {
        if format == crate::args::Format::Text {
            return super::print(&self.output);
        }
        let mut result = json!({"output": self.output, "files_created": [], "issues_created": [], "labels_updated": self.labels_updated});
        if let (Some(result), Value::Object(details)) = (result.as_object_mut(), self.details) {
            result.extend(details);
        }
        super::print_json(&json!({
            "status": if self.review.is_some() { "needs_review" } else { "success" },
            "result": result,
            "next_steps": self.next_steps,
            "needs_review": self.review.map(|it| json!({"review_point": it.point, "question": it.question, "options": it.options})),
        }));
    }
}
