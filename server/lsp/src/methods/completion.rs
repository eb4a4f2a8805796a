use specls_analysis::editor::{self, Completion, CompletionKind};
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;

pub fn completion(engine: &Engine, params: &CompletionParams) -> Option<CompletionResponse> {
    let (view, document, offset) = engine.cursor(&params.text_document_position)?;
    let mut found = editor::complete(view.index(), document, offset);
    let has_snippets =
        engine.abilities.has("/textDocument/completion/completionItem/snippetSupport");
    // After `-`, `(` or `,`, most text is no id: ids wait for a letter, or for being asked for.
    let is_triggered = params
        .context
        .as_ref()
        .is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER);
    found.items.retain(|it| match it.kind {
        CompletionKind::Snippet => has_snippets && !is_triggered,
        CompletionKind::Id => !is_triggered || (it.span.start as usize) < offset,
        _ => true,
    });
    let item = |it: Completion| CompletionItem {
        kind: Some(match it.kind {
            CompletionKind::Skill => CompletionItemKind::MODULE,
            CompletionKind::Path => CompletionItemKind::FILE,
            CompletionKind::Id => CompletionItemKind::REFERENCE,
            CompletionKind::Domain => CompletionItemKind::ENUM_MEMBER,
            CompletionKind::Snippet => CompletionItemKind::SNIPPET,
        }),
        documentation: Some(Documentation::String(
            format!("{}\n\n{}", it.detail, it.source).trim_start().to_owned(),
        )),
        detail: Some(it.detail).filter(|it| !it.is_empty()),
        insert_text_format: (it.kind == CompletionKind::Snippet)
            .then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(TextEdit::new(view.range(document, it.span), it.text).into()),
        label: it.label,
        ..CompletionItem::default()
    };
    Some(CompletionResponse::List(CompletionList {
        is_incomplete: found.is_incomplete,
        items: found.items.into_iter().map(item).collect(),
    }))
}
