use super::{MAX_FINDINGS_PER_FILE, Rule};
use crate::finding::{Finding, Severity};
use crate::model::FaultKind;

pub static RULE: Rule = Rule {
    code: "unreadable-file",
    severity: Severity::Warning,
    is_completeness: false,
    page: "A file is past a limit, or is not text.

Nothing in it was checked, so silence would be a false pass. All other files are still checked.

The message names the cause: more than 16 MiB, more than 10,000 findings, binary content, an
encoding that cannot be told, or no permission to read. Mend the file, or add it to `exclude`.",
    check: |context, report| report.add_faults(context.document, FaultKind::Unreadable),
};

pub fn truncate(findings: &mut Vec<Finding>) {
    let Some(first) = findings.get(MAX_FINDINGS_PER_FILE) else { return };
    let more = findings.len() - MAX_FINDINGS_PER_FILE;
    let message =
        format!("{more} more findings from here on are not shown; the limit is 10,000 for a file");
    // What is cut off must not turn a failure into a pass.
    let severity = findings[MAX_FINDINGS_PER_FILE..]
        .iter()
        .map(|it| it.severity)
        .fold(RULE.severity, Severity::min);
    let last = Finding {
        code: RULE.code,
        severity,
        span: first.span,
        message,
        related: None,
        fixes: Vec::new(),
    };
    findings.truncate(MAX_FINDINGS_PER_FILE);
    findings.push(last);
}

#[cfg(test)]
mod tests {
    use crate::testing::Project;

    #[test]
    fn says_how_many_findings_are_cut_off() {
        let project =
            Project::new(&format!("//- a.md\n## Relevant Skills\n{}", "- gone\n".repeat(10_003)));
        let findings = project.findings("a.md");
        assert_eq!(findings.len(), 10_001);
        assert!(findings[10_000].message.starts_with("3 more findings"));
    }
}
