use specls_analysis::editor::{self, Renaming};
use specls_analysis::{Edit, Finding, Fix};
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;

pub const FIX_ALL: &str = "source.fixAll.specls";
/// A selection may cover a whole file.
const MAX_FINDINGS: usize = 20;

pub fn code_action(engine: &Engine, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let (view, document) =
        engine.document(&params.text_document.uri).filter(|_| !engine.is_loading())?;
    let wants = |kind: &str| {
        params
            .context
            .only
            .as_ref()
            .is_none_or(|only| only.iter().any(|it| kind.starts_with(it.as_str())))
    };
    let edit = |edits: Vec<Edit>| {
        view.edit(Renaming { edits: [(document.path.clone(), edits)].into(), moves: Vec::new() })
    };
    let findings = view.project.findings(document);
    let selection = view.span(document, params.range);
    // Editors ask with the cursor anywhere on the line.
    let lines = document.line_at(selection).to(selection);
    let is_exact = findings.iter().any(|it| it.span.meets(selection));
    let chosen =
        findings.iter().filter(|it| it.span.meets(if is_exact { selection } else { lines }));
    let mut actions = Vec::new();
    for finding in chosen.take(if wants("quickfix") { MAX_FINDINGS } else { 0 }) {
        for Fix { title, edits, creates, safe } in
            finding.fixes.iter().cloned().chain(editor::suppression(document, finding))
        {
            let Some(edit) =
                creates.map_or_else(|| edit(edits), |(path, text)| view.creation(&path, &text))
            else {
                continue;
            };
            actions.push(CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![view.diagnostic(document, finding)]),
                edit: Some(edit),
                is_preferred: safe.then_some(true),
                ..CodeAction::default()
            });
        }
    }
    let safe: Vec<Edit> = findings.iter().flat_map(Finding::safe_edits).cloned().collect();
    if wants(FIX_ALL) && !safe.is_empty() {
        let title = "Mend every stale skill path that has one home".to_owned();
        actions.extend(edit(safe).map(|edit| CodeAction {
            title,
            kind: Some(FIX_ALL.into()),
            edit: Some(edit),
            ..CodeAction::default()
        }));
    }
    Some(actions.into_iter().map(Into::into).collect())
}
