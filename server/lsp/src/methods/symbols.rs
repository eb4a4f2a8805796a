//! Document and workspace symbols.

#![expect(deprecated, reason = "the symbol types cannot be built without their `deprecated` field")]

use specls_analysis::editor::{self, Entry};
use specls_analysis::model::Kind;
use tower_lsp_server::ls_types::*;

use crate::convert::View;
use crate::engine::Engine;

/// Some clients cannot read JSON that nests more than 128 levels.
const MAX_DEPTH: usize = 16;

fn kind(entry: &Entry) -> SymbolKind {
    match entry.kind {
        Some(Kind::Requirement) => SymbolKind::CLASS,
        Some(Kind::Story) => SymbolKind::INTERFACE,
        Some(Kind::Criterion) => SymbolKind::PROPERTY,
        Some(Kind::Item) => SymbolKind::CONSTANT,
        None => SymbolKind::MODULE,
    }
}

fn flat(view: View<'_>, entry: &Entry) -> Option<SymbolInformation> {
    let name = if entry.kind.is_none() || entry.detail.is_empty() {
        entry.name.clone()
    } else {
        format!("{}: {}", entry.name, entry.detail)
    };
    Some(SymbolInformation {
        name,
        kind: kind(entry),
        tags: None,
        deprecated: None,
        location: view.location(&entry.place)?,
        container_name: None,
    })
}

/// With nothing to add, it leaves the outline to another Markdown server.
pub fn in_document(
    engine: &Engine,
    params: &DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let (view, document) = engine.document(&params.text_document.uri)?;
    let entries = editor::outline(view.index(), document);
    if !engine.abilities.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        return Some(DocumentSymbolResponse::Flat(
            entries.iter().filter_map(|it| flat(view, it)).collect(),
        ));
    }
    let mut symbols = Vec::new();
    for entry in entries {
        let (range, selection_range) =
            (view.range(document, entry.extent), view.range(document, entry.place.span));
        let kind = kind(&entry);
        nest(
            &mut symbols,
            DocumentSymbol {
                name: entry.name,
                detail: Some(entry.detail),
                kind,
                tags: None,
                deprecated: None,
                range,
                selection_range,
                children: None,
            },
            MAX_DEPTH,
        );
    }
    Some(DocumentSymbolResponse::Nested(symbols))
}

fn nest(siblings: &mut Vec<DocumentSymbol>, symbol: DocumentSymbol, levels_left: usize) {
    // Ids that share one line are siblings, however many they are.
    let holds = |Range { start, end }: Range| start < symbol.range.start && symbol.range.end <= end;
    match siblings.last_mut().filter(|last| levels_left > 0 && holds(last.range)) {
        Some(parent) => nest(parent.children.get_or_insert_default(), symbol, levels_left - 1),
        None => siblings.push(symbol),
    }
}

pub fn in_workspace(
    engine: &Engine,
    params: &WorkspaceSymbolParams,
) -> Option<WorkspaceSymbolResponse> {
    let found = engine.views().flat_map(|view| {
        editor::search(view.index(), &params.query)
            .into_iter()
            .filter_map(move |it| flat(view, &it))
    });
    Some(WorkspaceSymbolResponse::Flat(found.collect()))
}
