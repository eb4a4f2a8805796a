//! The requirements of all traced projects, with what belongs to none of them.

use serde::Serialize;
use serde_json::{Value, json};
use specls_analysis::trace::Trace;
use specls_analysis::trace::diagnosis::diagnose;
use specls_analysis::trace::results::{Attached, Outcome};

use super::requirement::{Link, Requirement};
use crate::output::count;
use crate::workspace::Selection;

pub struct Report {
    pub requirements: Vec<Requirement>,
    pub uncredited: Vec<Uncredited>,
    pub failures: Vec<TestFailure>,
    pub gates: bool,
    /// What was not read, or not counted in full.
    pub warnings: Vec<String>,
    /// For each case, whether it is a requirement's.
    attached: Vec<bool>,
}

#[derive(Serialize)]
pub struct Uncredited {
    pub id: String,
    pub path: String,
    pub line: u32,
    /// The first of them. Empty when no spec defines the id.
    pub candidates: Vec<Link>,
    pub candidate_count: usize,
}

#[derive(Serialize)]
pub struct TestFailure {
    pub test: String,
    pub class: &'static str,
    pub message: String,
    pub evidence: Vec<String>,
    pub next_step: &'static str,
    pub requirements: Vec<Link>,
}

impl Report {
    /// There is a trace for each selection, and each case has the number of its own.
    pub fn new(
        selections: &[Selection],
        traces: &[Trace<'_>],
        cases: &[(usize, Attached<'_>)],
        gates: bool,
    ) -> Self {
        let failed = cases.iter().filter(|(_, it)| it.case.outcome == Outcome::Failed);
        let failures = failed.map(|(at, it)| failure(&selections[*at], &traces[*at], it)).collect();
        let attached = cases.iter().map(|(_, it)| !it.rows.is_empty()).collect();
        let (requirements, uncredited, warnings) = Default::default();
        let mut report = Self { requirements, uncredited, failures, gates, warnings, attached };
        selections.iter().zip(traces).for_each(|(selection, trace)| report.add(selection, trace));
        report
    }

    fn add(&mut self, selection: &Selection, trace: &Trace<'_>) {
        self.requirements.extend(trace.rows.iter().map(|row| Requirement::new(selection, row)));
        let strays = trace.strays.iter().zip(trace.candidate_counts());
        self.uncredited.extend(strays.map(|((cite, defs), &candidate_count)| Uncredited {
            candidate_count,
            id: cite.typed().to_owned(),
            path: selection.show(&cite.file.path),
            line: cite.line(),
            candidates: defs.iter().map(|def| Link::defined(selection, *def)).collect(),
        }));
    }

    pub fn has_failed(&self) -> bool {
        self.gates && self.gated("failed") > 0 || !self.failures.is_empty()
    }

    fn count(&self, holds: impl Fn(&Requirement) -> bool) -> usize {
        self.requirements.iter().filter(|it| holds(it)).count()
    }

    fn gated(&self, verdict: &str) -> usize {
        self.count(|it| it.gate == Some(verdict))
    }

    /// How many have code, tests and gaps.
    fn totals(&self) -> [usize; 3] {
        [
            self.count(|it| !it.code.is_empty()),
            self.count(|it| !it.tests.is_empty()),
            self.count(|it| !it.gaps.is_empty()),
        ]
    }

    /// How many have tasks, and how many of those have none left to do.
    fn planned(&self) -> [usize; 2] {
        [self.count(|it| !it.tasks.is_empty()), self.count(|it| it.tasks.are_finished())]
    }

    /// The closing sentences.
    pub fn summary(&self) -> Vec<String> {
        let ([code, tests, gaps], all) =
            (self.totals(), count(self.requirements.len(), "requirement"));
        let planned = match self.planned() {
            [0, _] => String::new(),
            [planned, finished] => format!("{planned} with tasks ({finished} finished), "),
        };
        let mut lines = vec![format!(
            "{all}: {planned}{code} cited by code, {tests} by tests, {gaps} with gaps."
        )];
        if !self.attached.is_empty() {
            let (all, attached) =
                (count(self.attached.len(), "test result"), self.attached_cases());
            lines.push(format!(
                "{all}: {} failed, {attached} attached to a requirement.",
                self.failures.len()
            ));
        }
        let [passed, unknown, failed] = ["passed", "unknown", "failed"].map(|it| self.gated(it));
        lines.extend(self.gates.then(|| match passed + unknown + failed {
            0 => "Gate C2 passed, but checked nothing: no requirement is tagged Implemented.".to_owned(),
            all => format!(
                "Gate C2 {}: of {all} tagged Implemented, {passed} passed, {failed} failed, {unknown} unknown.",
                if failed == 0 { "passed" } else { "failed" }
            ),
        }));
        lines
    }

    fn attached_cases(&self) -> usize {
        self.attached.iter().filter(|it| **it).count()
    }

    pub fn to_json(&self) -> Value {
        let ([code, tests, gaps], [planned, finished]) = (self.totals(), self.planned());
        let gate = json!({"passed": self.gated("failed") == 0, "checked": self.count(|it| it.gate.is_some()), "failed": self.gated("failed"), "unknown": self.gated("unknown")});
        json!({
            "version": 1,
            "requirements": self.requirements,
            "uncredited": self.uncredited,
            "failures": self.failures,
            "gate": self.gates.then_some(gate),
            "summary": {
                "requirements": self.requirements.len(),
                "with_tasks": planned,
                "with_tasks_finished": finished,
                "with_code": code,
                "with_tests": tests,
                "with_gaps": gaps,
                "results": self.attached.len(),
                "results_attached": self.attached_cases(),
            },
        })
    }
}

impl Uncredited {
    pub fn message(&self) -> String {
        format!("{}:{}: {}", self.path, self.line, self.cause())
    }

    pub fn cause(&self) -> String {
        const SHOWN: usize = 3;
        let mut places: Vec<String> = self.candidates.iter().take(SHOWN).map(Link::place).collect();
        places.extend(
            (self.candidate_count > SHOWN)
                .then(|| format!("{} more", self.candidate_count - SHOWN)),
        );
        let why = match &places[..] {
            [] => "is not defined".to_owned(),
            [only] => format!("is defined at {only}, but this file names another spec"),
            _ => format!("may mean {}; name the spec in a comment", places.join(" or ")),
        };
        format!("`{}` {why}", self.id)
    }
}

fn failure(selection: &Selection, trace: &Trace<'_>, failed: &Attached<'_>) -> TestFailure {
    let diagnosis = diagnose(failed);
    TestFailure {
        test: failed.case.full_name(),
        class: diagnosis.class.name(),
        message: diagnosis.message,
        evidence: diagnosis.evidence,
        next_step: diagnosis.class.next_step(),
        requirements: failed
            .rows
            .iter()
            .map(|&at| Link::defined(selection, trace.rows[at].requirement.def))
            .collect(),
    }
}

impl TestFailure {
    /// Labels and their values.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let cited: Vec<_> = self.requirements.iter().filter_map(|it| it.name.as_deref()).collect();
        let fields = [
            ("error", self.message.clone()),
            ("cites", cited.join(", ")),
            ("evidence", self.evidence.join("; ")),
            ("next", self.next_step.to_owned()),
        ];
        fields.into_iter().filter(|(_, value)| !value.is_empty()).collect()
    }
}
