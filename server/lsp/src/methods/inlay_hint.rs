use specls_analysis::editor;
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;

pub fn inlay_hint(engine: &Engine, params: &InlayHintParams) -> Option<Vec<InlayHint>> {
    let (view, document) = engine.document(&params.text_document.uri)?;
    let hint = |(offset, title): (u32, String)| InlayHint {
        position: view.position(document, offset),
        label: title.into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    };
    Some(
        editor::hints(view.index(), document, view.span(document, params.range))
            .into_iter()
            .map(hint)
            .collect(),
    )
}
