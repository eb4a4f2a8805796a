//! What `check` reports, in brief.

use super::{Run, Sandbox};

impl Run {
    /// The findings of `--format json`, each as `PATH:LINE CODE`.
    #[track_caller]
    pub fn briefly(&self) -> Vec<String> {
        let brief = |it: &serde_json::Value| {
            format!("{}:{} {}", it["path"], it["line"], it["code"]).replace('"', "")
        };
        self.json()["findings"].as_array().unwrap().iter().map(brief).collect()
    }
}

impl Sandbox {
    #[track_caller]
    pub fn findings_in_brief(&self) -> Vec<String> {
        self.run(&["check", "--format", "json"]).briefly()
    }
}
