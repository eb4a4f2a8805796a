//! Definition, references, highlights and document links.

use specls_analysis::editor;
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;

pub fn definition(
    engine: &Engine,
    params: &GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let (view, document, offset) = engine.cursor(&params.text_document_position_params)?;
    Some(view.location(&editor::definition(view.index(), document, offset)?)?.into())
}

pub fn references(engine: &Engine, params: &ReferenceParams) -> Option<Vec<Location>> {
    let (view, document, offset) = engine.cursor(&params.text_document_position)?;
    let (_, symbol) = editor::symbol_at(view.index(), document, offset)?;
    let found = editor::references(view.index(), &symbol).into_iter();
    Some(
        found
            .filter(|it| params.context.include_declaration || !it.is_definition)
            .filter_map(|it| view.location(&it.place))
            .collect(),
    )
}

pub fn highlights(
    engine: &Engine,
    params: &DocumentHighlightParams,
) -> Option<Vec<DocumentHighlight>> {
    let (view, document, offset) = engine.cursor(&params.text_document_position_params)?;
    let (_, symbol) = editor::symbol_at(view.index(), document, offset)?;
    let highlight = |it: editor::Occurrence| DocumentHighlight {
        range: view.range(document, it.place.span),
        kind: Some(if it.is_definition {
            DocumentHighlightKind::WRITE
        } else {
            DocumentHighlightKind::READ
        }),
    };
    Some(editor::occurrences(view.index(), document, &symbol).into_iter().map(highlight).collect())
}

pub fn links(engine: &Engine, params: &DocumentLinkParams) -> Option<Vec<DocumentLink>> {
    let (view, document) = engine.document(&params.text_document.uri)?;
    let link = |(span, path): (_, String)| DocumentLink {
        range: view.range(document, span),
        target: view.uri(&path),
        tooltip: None,
        data: None,
    };
    Some(editor::links(view.index(), document).into_iter().map(link).collect())
}
