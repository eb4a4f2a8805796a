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

    /// Fails unless standard output has these texts, in this order.
    #[track_caller]
    pub fn assert_prints(&self, texts: &[&str]) {
        let mut rest = &*self.stdout;
        for text in texts {
            let found = rest.split_once(text);
            rest =
                found.unwrap_or_else(|| panic!("no {text:?} in {}{}", self.stdout, self.stderr)).1;
        }
    }

    /// Fails unless it ended with this status, and said this on standard error.
    #[track_caller]
    pub fn assert_says(&self, status: i32, text: &str) {
        let (stdout, stderr) = (&self.stdout, &self.stderr);
        assert!(
            self.status == status && stderr.contains(text),
            "{}: {stdout}{stderr}",
            self.status
        );
    }
}

impl Sandbox {
    #[track_caller]
    pub fn findings_in_brief(&self) -> Vec<String> {
        self.run(&["check", "--format", "json"]).briefly()
    }
}
