//! The errors and warnings that an agent is told of, and their wording.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::json;
use specls_analysis::{Severity, is_document};
use specls_project::git::{CommitId, Git};
use specls_project::overlay::Overlay;
use specls_project::variant::Variant;
use specls_project::{find_root, is_too_wide, read_text, slashed};

use super::asked;
use super::edits::Edit;
use super::event::Event;
use crate::commands::{baseline, check};
use crate::failure::Failure;
use crate::frugal;
use crate::output::count;
use crate::output::findings::Located;
use crate::revision::Earlier;
use crate::workspace::{self, Selection};

/// An agent is shown no more than 10,000 characters, with the JSON around them.
const MAX_ANSWER_BYTES: usize = 9_000;

/// All faults in the edited files, and those that the edits have caused in others.
pub fn after_edit(edits: &[Edit]) -> Result<Option<String>, Failure> {
    let here = workspace::current_folder()?;
    let mut by_root: BTreeMap<PathBuf, BTreeMap<String, &Edit>> = BTreeMap::new();
    for edit in edits {
        let (existing, file) = workspace::locate(&here.join(&edit.path));
        // Of any other file, only its going can break a spec.
        if !file.exists() || file.is_file() && is_document(&slashed(&file)) {
            let root = find_root(&existing, Some(&here));
            let path = file.strip_prefix(&root).map(slashed).unwrap_or_default();
            by_root.entry(root).or_default().insert(path, edit);
        }
    }
    let (mut own, mut elsewhere, mut files) = (Vec::new(), Vec::new(), 0);
    for (root, edits) in by_root {
        let before = before(&root, &edits);
        let edited: Vec<String> = edits.into_keys().filter(|it| root.join(it).exists()).collect();
        if edited.is_empty() && before.is_empty() {
            continue;
        }
        files += edited.len();
        let ask = |selection: &Selection| {
            let found = check::report(std::slice::from_ref(selection)).findings;
            let caused = (!before.is_empty() && selection.project.root() == root).then(|| {
                let before = Variant::new(&selection.project, before.clone());
                Vec::from_iter(Located::all(
                    selection,
                    before.new_findings(|it| !selection.holds(it)),
                ))
            });
            (found, caused.unwrap_or_default())
        };
        let wanted = [(root.clone(), edited)].into();
        for (in_edited, caused) in frugal::answers(wanted, |it| baseline::load(it, None), ask)? {
            own.extend(in_edited);
            elsewhere.extend(caused);
        }
    }
    let (own, elsewhere) = (faults(own), faults(elsewhere));
    let (own_count, new_count) = (count(own.len(), "fault"), count(elsewhere.len(), "new fault"));
    let files = if files == 1 { "file" } else { "files" };
    // Old faults of the edited file must not crowd out new ones.
    let share = MAX_ANSWER_BYTES / if own.is_empty() { 1 } else { 2 };
    let elsewhere = listed(
        format!("specls found that your edit caused {new_count} in other files:\n"),
        &elsewhere,
        ("`specls check`", share),
    );
    let own = listed(
        format!("specls found {own_count} in the {files} that you just edited:\n"),
        &own,
        ("`specls check` on the file", MAX_ANSWER_BYTES - json_length(&elsewhere)),
    );
    Ok(Some(own + &elsewhere).filter(|it| !it.is_empty()))
}

/// The edited files as they were: by the event where it tells, else as last committed.
fn before(root: &Path, edits: &BTreeMap<String, &Edit>) -> Overlay {
    let (mut overlay, mut untold) = (Overlay::default(), Vec::new());
    for (path, edit) in edits {
        match read_text(&root.join(path)).ok().and_then(|now| edit.undo(&now)) {
            Some(text) => overlay.set(path, Some(text.into_bytes())),
            None => untold.push(path.as_str()),
        }
    }
    if !untold.is_empty()
        && let Some((git, head)) = last_commit(root)
    {
        // Without the earlier text, the file's own faults are still worth telling.
        let _ = overlay.restore(&git, &head, &untold);
    }
    overlay
}

fn last_commit(root: &Path) -> Option<(Git, CommitId)> {
    let git = Git::open(root).ok().filter(|it| !is_too_wide(&it.top))?;
    git.commit("HEAD").ok()?.map(|head| (git, head))
}

/// The faults that are new since HEAD. Without one, old and new cannot be told apart.
pub fn at_end_of_turn(event: &Event) -> Result<Option<String>, Failure> {
    let here = workspace::current_folder()?;
    let others = event.folders().skip(1).filter_map(|it| workspace::existing(it).ok());
    let roots: BTreeSet<PathBuf> =
        others.chain([here.clone()]).map(|it| find_root(&it, Some(&here))).collect();
    let (mut new, mut first, mut earlier) = (Vec::new(), None, Earlier::new("HEAD"));
    for root in roots {
        let Some((git, _)) = last_commit(&root) else { continue };
        first.get_or_insert(git);
        if earlier.overlay(&root)?.is_empty() {
            continue;
        }
        let mut selections = workspace::open_root(&root, vec![String::new()])?;
        baseline::load(&mut selections, None)?;
        new.extend(check::report_since(&selections, &mut earlier)?.findings);
        std::mem::forget(selections);
    }
    let (new, Some(git)) = (faults(new), first) else { return Ok(None) };
    let heading = format!(
        "specls found {} since the last commit. Mend what your work caused, or say why it stays:\n",
        count(new.len(), "new fault")
    );
    let asks = asked::may_ask(&git.own_folder()?, &event.turn(), &new);
    Ok(asks.then(|| listed(heading, &new, ("`specls check --since HEAD`", MAX_ANSWER_BYTES))))
}

/// The errors, then the warnings.
fn faults(mut findings: Vec<Located>) -> Vec<Located> {
    findings.retain(|it| it.finding.severity != Severity::Info);
    findings.sort_by_key(|it| it.finding.severity);
    findings
}

/// As many as fit the bytes, then the command that lists the rest. For no faults, nothing.
fn listed(heading: String, faults: &[Located], (command, bytes): (&str, usize)) -> String {
    let mut text = if faults.is_empty() { String::new() } else { heading };
    let mut length = json_length(&text);
    for (shown, line) in faults.iter().map(Located::to_line).enumerate() {
        length += json_length(&line);
        if length > bytes {
            return text
                + &format!("and {} more; {command} lists them all\n", faults.len() - shown);
        }
        text += &line;
    }
    text
}

fn json_length(text: &str) -> usize {
    json!(text).to_string().len()
}
