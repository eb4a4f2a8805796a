use serde_json::json;
use specls_analysis::editor::{self, Lens};
use tower_lsp_server::ls_types::*;

use super::execute_command::{GATE, TAG, USES};
use crate::engine::Engine;

pub fn code_lens(engine: &Engine, params: &CodeLensParams) -> Option<Vec<CodeLens>> {
    let (view, document) =
        engine.document(&params.text_document.uri).filter(|_| !engine.is_loading())?;
    let lens = |(span, lens)| {
        let (title, command) = match lens {
            Lens::Gate(0) => ("Gate C1: passed".to_owned(), GATE),
            Lens::Gate(missing) => (format!("Gate C1: {missing} missing"), GATE),
            Lens::Tag => ("Tag as complete".to_owned(), TAG),
            Lens::Uses(1) => ("1 use".to_owned(), USES),
            Lens::Uses(count) => (format!("{count} uses"), USES),
        };
        let command =
            Command::new(title, command.to_owned(), Some(vec![json!(params.text_document.uri)]));
        CodeLens { range: view.range(document, span), command: Some(command), data: None }
    };
    let own = editor::lenses(view.index(), document).into_iter().map(lens);
    Some(own.chain(super::in_source::lenses(view, document)).collect())
}
