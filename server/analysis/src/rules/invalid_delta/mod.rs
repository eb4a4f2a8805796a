mod messages;

use specls_syntax::{Span, line_end_of, lines};

use super::{Context, Report, Rule};
use crate::decide::Reason;
use crate::decide::planning::deltas::{self, Verdict};
use crate::finding::{Edit, Finding, Severity};
use crate::model::Document;
use crate::model::changes::{Entry, Operation, Statement};

pub static RULE: Rule = Rule {
    code: "invalid-delta",
    severity: Severity::Error,
    is_completeness: false,
    page: "An OpenSpec change cannot be applied to its main spec.

`openspec archive` would refuse it, or drop a part of it, once the work has been done.

```md
## MODIFIED Requirements
### Requirement: Renewing loans
```

If the main spec calls it `Renewing a loan`, use that name, letter for letter; if it is new, move it
under `ADDED`. A modified requirement replaces the old one whole, so it must keep every scenario. A
change that is archived, is merged already, or builds on another open change is left alone.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = *context;
    for verdict in deltas::verdicts(index, document) {
        let message = || messages::Subject::new(index, document, &verdict).message();
        if let Some(finding) = report.decided(verdict.decision.clone(), message) {
            finding.related =
                verdict.decision.evidence.clone().map(|it| match it.path == document.path {
                    true => (it, "the other entry"),
                    false => (it, "in the main spec"),
                });
            add_fixes(document, &verdict, finding);
        }
    }
}

fn add_fixes(document: &Document, verdict: &Verdict<'_>, finding: &mut Finding) {
    let Some(entry) = verdict.entry else { return };
    match (verdict.decision.reason, verdict.other) {
        (Reason::DeltaTargetMissing, Some((main, near))) => {
            finding.suggest(main.slice(near.name));
        }
        (Reason::DeltaLosesScenario, Some((main, stated))) => {
            let (title, copied): (_, Vec<&str>) =
                if entry.statement == Statement::Absent && entry.scenarios.is_empty() {
                    (
                        "Copy the requirement from the main spec",
                        lines(main.slice(stated.extent)).skip(1).collect(),
                    )
                } else {
                    let lost = stated.scenarios_lost(main, entry, document).into_iter();
                    let spaced =
                        lost.flat_map(|it| [""].into_iter().chain(lines(main.slice(it.extent))));
                    ("Copy the missing scenarios from the main spec", spaced.collect())
                };
            let line_end = line_end_of(document.content());
            let text: String = copied.into_iter().flat_map(|line| [line_end, line]).collect();
            let end = document.line_at(Span::at(entry.extent.end as usize)).end;
            finding.fix(title, vec![Edit::insert(end, text)]);
        }
        _ => {}
    }
    let instead = match (verdict.decision.reason, entry.operation) {
        (Reason::DeltaTargetMissing, Operation::Modified) => "ADDED",
        (Reason::DeltaNameTaken, Operation::Added) => "MODIFIED",
        _ => return,
    };
    if let Some(section) = entry.section.filter(|_| is_alone(document, entry)) {
        finding.fix(
            format!("List it as {instead}"),
            vec![Edit::new(section, format!("{instead} Requirements"))],
        );
    }
}

/// Whether it is the only requirement in its section.
fn is_alone(document: &Document, entry: &Entry) -> bool {
    let entries = document.openspec().map_or(&[][..], |it| &it.entries);
    let start = entries.partition_point(|it| it.section < entry.section);
    entries.get(start + 1).is_none_or(|next| next.section != entry.section)
}

#[cfg(test)]
mod tests;
