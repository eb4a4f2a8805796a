//! What a person does in an editor, and what they then see.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Client;

impl Client {
    pub fn document(&self, path: &str) -> Value {
        json!({"textDocument": {"uri": self.uri(path)}})
    }

    /// Replaces a range, given as lines and columns.
    pub fn edit(&mut self, path: &str, version: i32, range: [u32; 4], text: &str) {
        let range = json!({"start": {"line": range[0], "character": range[1]}, "end": {"line": range[2], "character": range[3]}});
        self.change(path, version, json!([{"range": range, "text": text}]));
    }

    pub fn change(&mut self, path: &str, version: i32, changes: Value) {
        let document = json!({"uri": self.uri(path), "version": version});
        let params = json!({"textDocument": document, "contentChanges": changes});
        self.notify("textDocument/didChange", params);
    }

    pub fn save(&mut self, path: &str) {
        self.notify("textDocument/didSave", self.document(path));
    }

    pub fn close(&mut self, path: &str) {
        self.notify("textDocument/didClose", self.document(path));
    }

    /// The next findings that are published for one version of a file.
    #[track_caller]
    pub fn published(&mut self, path: &str, version: i32) -> Vec<Value> {
        let uri = self.uri(path);
        self.wait_for(|it| it["params"]["uri"] == uri && it["params"]["version"] == version);
        self.diagnostics[&uri].clone()
    }

    /// What a file shows now, each as `LINE CODE` with lines counted from 0.
    pub fn shown(&self, path: &str) -> Vec<String> {
        let brief = |it: &Value| {
            format!("{} {}", it["range"]["start"]["line"], it["code"].as_str().unwrap())
        };
        self.diagnostics.get(&self.uri(path)).into_iter().flatten().map(brief).collect()
    }

    /// What one version of a file shows.
    #[track_caller]
    pub fn shown_at(&mut self, path: &str, version: i32) -> Vec<String> {
        self.published(path, version);
        self.shown(path)
    }

    /// Reads messages until the condition holds.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Client) -> bool) {
        while !holds(self) {
            self.wait_for(|_| true);
        }
    }

    #[track_caller]
    pub fn until_shown(&mut self, path: &str, expected: &[&str]) {
        self.until(|client| client.shown(path) == expected);
    }

    /// The server's first message of a method, whether it has come already or not.
    #[track_caller]
    pub fn first(&mut self, method: &str) -> Value {
        self.until(|client| client.count(method) > 0);
        self.log.iter().find(|it| it["method"] == method).unwrap().clone()
    }

    pub fn count(&self, method: &str) -> usize {
        self.log.iter().filter(|it| it["method"] == method).count()
    }

    /// Opens a file, and waits for its findings, and so for the first scan.
    #[track_caller]
    pub fn visit(&mut self, path: &str, text: &str) -> Vec<String> {
        self.open(path, text);
        self.shown_at(path, 0)
    }

    /// Waits for the process to end, without closing its input.
    #[track_caller]
    pub fn ended(&mut self) -> ExitStatus {
        let began = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status;
            }
            assert!(began.elapsed() < Duration::from_secs(60), "the server is still running");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}
