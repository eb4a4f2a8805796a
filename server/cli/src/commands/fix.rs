//! `check --fix` and `check --diff`.

use std::sync::Arc;

use specls_analysis::{Document, Edit, Finding};
use specls_project::write::Change;

use super::check::findings;
use crate::Status;
use crate::failure::Failure;
use crate::output::{self, count};
use crate::workspace::Selection;

fn safe_edits(selection: &Selection) -> Vec<(&Arc<Document>, Vec<Edit>)> {
    let edits = |findings: Vec<Finding>| {
        findings.iter().flat_map(Finding::safe_edits).cloned().collect::<Vec<_>>()
    };
    let all =
        findings(selection).into_iter().map(|(document, findings)| (document, edits(findings)));
    all.filter(|(_, edits)| !edits.is_empty()).collect()
}

pub fn preview(selections: &[Selection]) -> Status {
    let mut fixes = 0;
    for selection in selections {
        for (document, edits) in safe_edits(selection) {
            fixes += edits.len();
            let (path, new) = (selection.show(&document.path), Edit::apply(&document.text, edits));
            let diff = similar::TextDiff::from_lines(&*document.text, &*new);
            output::print_exact(
                &diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string(),
            );
        }
    }
    output::say("specls", &format!("--fix would mend {}", count(fixes, "finding")));
    if fixes == 0 { Status::Passed } else { Status::Failed }
}

/// A file that cannot be written does not keep the others from being mended.
pub fn apply(selection: &mut Selection) -> Result<(), Failure> {
    let (mut fixes, mut written, mut refused) = (0, Vec::new(), Vec::new());
    for (document, edits) in safe_edits(selection) {
        let number = edits.len();
        match Change::prepare(&selection.project, document, edits).and_then(Change::commit) {
            Ok(()) => {
                fixes += number;
                written.push(selection.project.file_of(&document.path));
            }
            Err(error) => refused.push(error.to_string()),
        }
    }
    output::say(
        "specls",
        &format!("mended {} in {}", count(fixes, "finding"), count(written.len(), "file")),
    );
    selection.rescan(written);
    if refused.is_empty() { Ok(()) } else { Err(Failure::execution(refused.join("; "), "")) }
}
