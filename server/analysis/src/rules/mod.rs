//! The rules. Each file holds one rule's check, messages, fixes, page and tests; a new rule is
//! such a file and a row in [`RULES`].

mod broken_link;
mod dead_names;
mod dependency_cycle;
mod duplicate_feature;
mod duplicate_id;
mod incomplete;
mod invalid_config;
mod invalid_delta;
mod invalid_skill;
mod misplaced_domains;
mod missing_criteria;
mod personal_skill;
mod placeholder;
mod skill_over_cap;
mod stale_skill_path;
mod stale_tag;
mod status_drift;
mod task_ids;
mod unclosed_fence;
mod uncovered_requirement;
mod unknown_domain;
mod unlabelled_criteria;
mod unreadable_file;
mod unresolved_agent;
mod unresolved_id;
mod unresolved_skill;
mod vague_criteria;

use specls_syntax::Span;

pub(crate) use missing_criteria::Style;

use crate::decide::{self, Decision, Outcome, Reason};
use crate::finding::{Edit, Finding, Severity};
use crate::index::{Index, Requirement};
use crate::model::{Criterion, Document, FaultKind, Role};
use crate::read::design::layout;
use crate::spelling::did_you_mean;

pub const MAX_FINDINGS_PER_FILE: usize = 10_000;

pub static RULES: [&Rule; 28] = [
    &unresolved_skill::RULE,
    &unresolved_agent::RULE,
    &stale_skill_path::RULE,
    &personal_skill::RULE,
    &invalid_skill::RULE,
    &invalid_config::RULE,
    &unknown_domain::RULE,
    &misplaced_domains::RULE,
    &skill_over_cap::RULE,
    &missing_criteria::RULE,
    &unlabelled_criteria::RULE,
    &vague_criteria::RULE,
    &placeholder::RULE,
    &duplicate_id::RULE,
    &unresolved_id::RULE,
    &dependency_cycle::RULE,
    &uncovered_requirement::RULE,
    &status_drift::RULE,
    &duplicate_feature::RULE,
    &invalid_delta::RULE,
    &broken_link::RULE,
    &incomplete::SPEC,
    &incomplete::ARCHITECTURE,
    &incomplete::DATA,
    &incomplete::API,
    &stale_tag::RULE,
    &unclosed_fence::RULE,
    &unreadable_file::RULE,
];

pub struct Rule {
    pub code: &'static str,
    pub severity: Severity,
    /// It reports what is missing, which is normal while typing: the editor waits for a save.
    pub is_completeness: bool,
    /// Markdown: one line of summary, then why it matters, an example and the fix.
    pub page: &'static str,
    check: fn(&Context<'_>, &mut Report),
}

impl Rule {
    /// The page under its title, as `specls explain` prints it and the manual has it.
    pub fn to_markdown(&self) -> String {
        format!("## {}\n\n{}\n\nDefault level: {}.\n", self.code, self.page, self.severity.name())
    }

    pub fn summary(&self) -> &'static str {
        self.page.lines().next().unwrap_or_default()
    }
}

pub fn find(code: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.code == code)
}

/// The error for a code that [`find`] does not know.
pub fn unknown(code: &str) -> String {
    match did_you_mean(code, RULES.iter().map(|rule| rule.code)) {
        Some(known) => format!("unknown rule `{code}`; did you mean `{known}`?"),
        None => format!("unknown rule `{code}`; `specls explain` lists them all"),
    }
}

/// One document, with the look-ups that several rules share.
struct Context<'a> {
    index: &'a Index,
    document: &'a Document,
    skills: Vec<decide::skills::Judged<'a>>,
    /// None in a plan or a report, which is not held to a spec's standards.
    requirements: Vec<Requirement<'a>>,
    /// For each of them, the reason for its coverage.
    coverages: Vec<Reason>,
    /// Whether a gap of its set can be a finding in it.
    is_judged: bool,
}

impl Context<'_> {
    /// Those of the live requirements, their own or shared.
    fn criteria(&self) -> impl Iterator<Item = &Criterion> {
        let live = self.requirements.iter().map(|it| it.def.definition).filter(|it| it.live);
        let shared = self.document.shared_items.iter().filter(|_| !self.requirements.is_empty());
        live.flat_map(|it| &it.criteria.items).chain(shared)
    }
}

struct Report {
    code: &'static str,
    severity: Severity,
    findings: Vec<Finding>,
    /// Every decision with its rule's code, when `why` asks for them.
    decisions: Option<Vec<(&'static str, Decision)>>,
}

impl Report {
    /// Reports what `decide` took for a fault. A quiet decision is only kept for `why`.
    fn decided(
        &mut self,
        decision: Decision,
        message: impl FnOnce() -> String,
    ) -> Option<&mut Finding> {
        let (span, outcome) = (decision.span, decision.reason.outcome());
        if let Some(decisions) = &mut self.decisions {
            decisions.push((self.code, decision));
        }
        let finding = (outcome != Outcome::Quiet).then(|| self.add(span, message()))?;
        if outcome == Outcome::Likely {
            finding.severity = Severity::Info;
        }
        Some(finding)
    }

    fn add(&mut self, span: Span, message: String) -> &mut Finding {
        let (code, severity, at) = (self.code, self.severity, self.findings.len());
        self.findings.push(Finding {
            code,
            severity,
            span,
            message,
            related: None,
            fixes: Vec::new(),
        });
        &mut self.findings[at]
    }

    /// Reports what the readers found wrong.
    fn add_faults(&mut self, document: &Document, kind: FaultKind) {
        for fault in document.faults.iter().filter(|fault| fault.kind == kind) {
            let finding = self.add(fault.span, fault.message.clone());
            if let Some((title, span, text)) = &fault.fix {
                finding.fix(*title, vec![Edit::new(*span, text)]);
            }
        }
    }
}

/// The findings of one document, in the order of the text. The editor and `check` both call this.
pub fn check(index: &Index, document: &Document) -> Vec<Finding> {
    if !document.is_checked() || index.config().excludes(&document.path) {
        return Vec::new();
    }
    let severity = |rule: &Rule| index.config().severity(rule.code, rule.severity, &document.path);
    let mut findings = run(index, document, severity, None).findings;
    findings.retain(|finding| !is_suppressed(document, finding.code, finding.span));
    unreadable_file::truncate(&mut findings);
    findings
}

/// What every rule finds and decides, whatever the file's role, the settings and comments say.
pub(crate) fn inspect(
    index: &Index,
    document: &Document,
) -> (Vec<Finding>, Vec<(&'static str, Decision)>) {
    let set = |rule: &Rule| index.config().severity(rule.code, rule.severity, &document.path);
    let report = run(index, document, |rule| set(rule).or(Some(rule.severity)), Some(Vec::new()));
    (report.findings, report.decisions.unwrap_or_default())
}

fn run(
    index: &Index,
    document: &Document,
    severity: impl Fn(&Rule) -> Option<Severity>,
    decisions: Option<Vec<(&'static str, Decision)>>,
) -> Report {
    let skills = decide::skills::judge(index, document);
    let judged =
        (document.role >= Role::Other).then(|| decide::criteria::requirements(index, document));
    let (requirements, coverages) = judged.unwrap_or_default();
    let is_judged = layout::is_judged(document);
    let context = Context { index, document, skills, requirements, coverages, is_judged };
    let mut report = Report { code: "", severity: Severity::Info, findings: Vec::new(), decisions };
    for rule in RULES {
        let Some(severity) = severity(rule) else { continue };
        (report.code, report.severity) = (rule.code, severity);
        (rule.check)(&context, &mut report);
    }
    report.findings.sort_by_key(|finding| (finding.span, finding.code));
    report.findings.dedup_by_key(|finding| (finding.span, finding.code));
    report
}

pub(crate) fn is_suppressed(document: &Document, code: &str, span: Span) -> bool {
    document.suppressions.iter().any(|it| {
        it.range.touches(span.start as usize)
            && (it.codes.is_empty() || it.codes.iter().any(|it| it == code))
    })
}

#[cfg(test)]
mod lookalikes;
#[cfg(test)]
mod skill_tests;
#[cfg(test)]
mod tests;
