use specls_analysis::editor;
use tower_lsp_server::ls_types::*;

use crate::convert::workspace_edit;
use crate::engine::Engine;
use crate::uri;

pub fn prepare(
    engine: &Engine,
    params: &TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>, String> {
    let Some((view, document, offset)) = engine.cursor(params) else { return Ok(None) };
    let found = editor::prepare_rename(view.index(), document, offset)?;
    Ok(found.map(|(span, placeholder)| PrepareRenameResponse::RangeWithPlaceholder {
        range: view.range(document, span),
        placeholder,
    }))
}

pub fn rename(engine: &mut Engine, params: &RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    if engine.is_loading() {
        return Err("the project is still being read; try again in a moment".to_owned());
    }
    let Some((view, document, offset)) = engine.cursor(&params.text_document_position) else {
        return Ok(None);
    };
    // Another server may know what is under the cursor.
    if editor::prepare_rename(view.index(), document, offset)?.is_none() {
        return Ok(None);
    }
    let renaming = editor::rename(view.index(), document, offset, &params.new_name)?;
    if !renaming.moves.is_empty() && !engine.abilities.can("rename") {
        return Err(
            "this editor cannot rename files for a server; move the folder or file by hand"
                .to_owned(),
        );
    }
    let moves = renaming
        .moves
        .iter()
        .map(|(from, to)| (view.project.file_of(from), view.project.file_of(to)))
        .collect();
    let edit = view.edit(renaming).ok_or("a file that would change lies outside the project")?;
    engine.own_moves = moves;
    Ok(Some(edit))
}

/// The editor is about to move folders.
pub fn will_rename_files(engine: &mut Engine, params: &RenameFilesParams) -> Option<WorkspaceEdit> {
    let mut moves: Vec<_> = params
        .files
        .iter()
        .filter_map(|it| uri::to_path(&it.old_uri).zip(uri::to_path(&it.new_uri)))
        .collect();
    moves.retain(|it| engine.own_moves.extract_if(.., |own| own == it).count() == 0);
    let operations = moves.iter().filter_map(|(from, to)| {
        let (view, from) = engine.locate(from)?;
        view.operations(editor::moved(view.index(), &from, &view.project.path_of(to)?))
    });
    let operations: Vec<_> = operations.flatten().collect();
    (!operations.is_empty()).then(|| workspace_edit(engine, operations))
}
