//! The findings of a run, in each format.

use std::sync::Arc;

use clap::ValueEnum;
use rayon::prelude::*;
use serde_json::{Value, json};
use specls_analysis::baseline::Checked;
use specls_analysis::{Document, Finding, Severity};
use specls_syntax::{Encoding, Position};

use super::{count, github, one_line, print, print_json, print_styled, sarif, snippet};
use crate::workspace::Selection;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// With the source line
    #[default]
    Text,
    /// One line each
    Concise,
    Json,
    /// For GitHub code scanning
    Sarif,
    /// Annotations in a GitHub workflow
    Github,
}

/// A finding with all that is needed to show it.
pub struct Located {
    /// From the current folder.
    pub path: String,
    pub document: Arc<Document>,
    pub finding: Finding,
}

pub struct Report {
    /// Sorted.
    pub findings: Vec<Located>,
    pub files: usize,
    /// How many findings a baseline left out.
    pub known: usize,
    /// The revision whose findings are left out.
    pub since: Option<String>,
}

impl Located {
    pub fn all(selection: &Selection, checked: Checked<'_>) -> impl Iterator<Item = Located> {
        checked.into_iter().flat_map(|(document, findings)| {
            let path = selection.show(&document.path);
            let locate =
                move |finding| Located { path: path.clone(), document: document.clone(), finding };
            findings.into_iter().map(locate)
        })
    }

    /// Start and end, counted from 1 in characters.
    pub fn range(&self) -> [Position; 2] {
        [self.finding.span.start, self.finding.span.end].map(|offset| {
            let Position { line, column } = self.document.position(offset, Encoding::Utf32);
            Position { line: line + 1, column: column + 1 }
        })
    }

    pub fn to_line(&self) -> String {
        let (Finding { severity, code, message, .. }, [start, _]) = (&self.finding, self.range());
        one_line(&format!(
            "{}:{}:{}: {}[{code}]: {message}",
            self.path,
            start.line,
            start.column,
            severity.name()
        )) + "\n"
    }

    fn to_json(&self) -> Value {
        let (Finding { severity, code, message, .. }, [start, end]) = (&self.finding, self.range());
        json!({
            "code": code, "severity": severity.name(), "message": message, "path": self.path,
            "line": start.line, "column": start.column, "end_line": end.line, "end_column": end.column,
        })
    }
}

impl Report {
    pub fn new(mut findings: Vec<Located>, files: usize) -> Self {
        findings.sort_by(|a, b| a.path.cmp(&b.path));
        Self { findings, files, known: 0, since: None }
    }

    /// Of reports on different files.
    pub fn joined(reports: Vec<Report>) -> Self {
        let sum = |part: fn(&Report) -> usize| reports.iter().map(part).sum();
        let (files, known) = (sum(|it| it.files), sum(|it| it.known));
        Self { known, ..Self::new(reports.into_iter().flat_map(|it| it.findings).collect(), files) }
    }

    pub fn has_failed(&self, is_strict: bool) -> bool {
        self.count(Severity::Error) > 0 || is_strict && self.count(Severity::Warning) > 0
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|it| it.finding.severity == severity).count()
    }

    fn summary(&self) -> String {
        let (errors, warnings, files) =
            (self.count(Severity::Error), self.count(Severity::Warning), count(self.files, "file"));
        let (errors, warnings) = (count(errors, "error"), count(warnings, "warning"));
        let mut summary = match (self.has_failed(true), self.since.as_deref().map(one_line)) {
            (false, None) => format!("No faults in {files}.\n"),
            (true, None) => format!("{errors} and {warnings} in {files}.\n"),
            (false, Some(since)) => format!("No new faults in {files} since {since}.\n"),
            (true, Some(since)) => {
                format!("{errors} and {warnings} in {files}, new since {since}.\n")
            }
        };
        let fixable =
            self.findings.iter().filter(|it| it.finding.safe_edits().next().is_some()).count();
        if fixable > 0 {
            summary += &format!("`specls check --fix` mends {fixable} of them.\n");
        }
        if self.known > 0 {
            summary += &format!("The baseline hides {}.\n", count(self.known, "known finding"));
        }
        summary
    }

    pub fn print(&self, format: Format) {
        let each = |render: fn(&Located) -> String| {
            self.findings.par_iter().map(render).collect::<String>()
        };
        let lines = |render| {
            print(&each(render));
            super::say("specls", self.summary().trim_end());
        };
        match format {
            Format::Text => print_styled(&(each(snippet::render) + &self.summary())),
            Format::Concise => lines(Located::to_line),
            Format::Github => lines(github::annotation),
            Format::Sarif => print_json(&sarif::log(&self.findings)),
            Format::Json => print_json(&self.to_json()),
        }
    }

    pub fn to_lines(&self) -> String {
        self.findings.iter().map(Located::to_line).collect::<String>() + &self.summary()
    }

    pub fn to_json(&self) -> Value {
        json!({
            "version": 1,
            "findings": self.findings.iter().map(Located::to_json).collect::<Vec<_>>(),
            "summary": {"files": self.files, "errors": self.count(Severity::Error), "warnings": self.count(Severity::Warning)},
        })
    }
}
