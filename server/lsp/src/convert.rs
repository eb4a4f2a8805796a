//! Between the analysis's spans and paths and the protocol's ranges and URIs.

use std::collections::{BTreeSet, HashMap};

use specls_analysis::editor::Renaming;
use specls_analysis::{Document, Edit, Finding, Index, Place, Severity};
use specls_project::Project;
use specls_syntax::Span;
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;

/// One project, as the client sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub engine: &'a Engine,
    pub project: &'a Project,
}

impl<'a> View<'a> {
    pub fn index(self) -> &'a Index {
        self.project.index()
    }

    pub fn offset(self, document: &Document, Position { line, character }: Position) -> usize {
        let position = specls_syntax::Position { line, column: character };
        document.lines().offset(&document.text, position, self.engine.abilities.encoding)
    }

    pub fn span(self, document: &Document, range: Range) -> Span {
        Span::new(self.offset(document, range.start), self.offset(document, range.end))
    }

    pub fn position(self, document: &Document, offset: u32) -> Position {
        let position = document.position(offset, self.engine.abilities.encoding);
        Position::new(position.line, position.column)
    }

    pub fn range(self, document: &Document, span: Span) -> Range {
        Range::new(self.position(document, span.start), self.position(document, span.end))
    }

    pub fn uri(self, path: &str) -> Option<Uri> {
        self.engine.uri_of(&self.project.file_of(path))
    }

    pub fn location(self, place: &Place) -> Option<Location> {
        let document =
            (place.span != Span::default()).then(|| self.index().with_text(&place.path)).flatten();
        let range = document.map(|it| self.range(&it, place.span)).unwrap_or_default();
        Some(Location::new(self.uri(&place.path)?, range))
    }

    pub fn diagnostic(self, document: &Document, finding: &Finding) -> Diagnostic {
        let abilities = &self.engine.abilities;
        let related = finding
            .related
            .as_ref()
            .filter(|_| abilities.has("/textDocument/publishDiagnostics/relatedInformation"));
        let related = related.and_then(|(place, message)| {
            Some(DiagnosticRelatedInformation {
                location: self.location(place)?,
                message: (*message).to_owned(),
            })
        });
        let page = abilities
            .has("/textDocument/publishDiagnostics/codeDescriptionSupport")
            .then(|| crate::rule_pages::uri(finding.code));
        Diagnostic {
            range: self.range(document, finding.span),
            severity: Some(match finding.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Info => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(finding.code.to_owned())),
            code_description: page.flatten().map(|href| CodeDescription { href }),
            source: Some("specls".to_owned()),
            message: finding.message.clone(),
            related_information: related.map(|it| vec![it]),
            ..Diagnostic::default()
        }
    }

    fn document_edit(self, path: &str, edits: Vec<TextEdit>) -> Option<TextDocumentEdit> {
        let version = self.engine.version_of(&self.project.file_of(path));
        let text_document =
            OptionalVersionedTextDocumentIdentifier { uri: self.uri(path)?, version };
        Some(TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(OneOf::Left).collect(),
        })
    }

    /// The edits, and then the moves. `None` if one would land outside the project.
    pub fn operations(self, renaming: Renaming) -> Option<Vec<DocumentChangeOperation>> {
        let mut operations = Vec::new();
        let buffers = self.buffer_moves(&renaming);
        for (path, edits) in renaming.edits {
            let document =
                self.index().with_text(&path).filter(|_| self.project.may_write(&path))?;
            let edits = Edit::disjoint(edits)
                .into_iter()
                .map(|it| TextEdit::new(self.range(&document, it.span), it.text));
            operations
                .push(DocumentChangeOperation::Edit(self.document_edit(&path, edits.collect())?));
        }
        if !renaming.moves.iter().all(|(from, _)| self.project.may_write(from)) {
            return None;
        }
        for (from, to) in renaming.moves.iter().chain(&buffers) {
            operations.push(DocumentChangeOperation::Op(ResourceOp::Rename(RenameFile {
                old_uri: self.uri(from)?,
                new_uri: self.uri(to)?,
                options: None,
                annotation_id: None,
            })));
        }
        Some(operations)
    }

    /// Helix could not save a buffer whose folder has moved. Renaming the file too, once it is
    /// gone, moves just the buffer; other editors would fail on that.
    fn buffer_moves(self, renaming: &Renaming) -> Vec<(String, String)> {
        if !self.engine.abilities.leaves_buffers_behind {
            return Vec::new();
        }
        let open = self.engine.open_files().filter_map(|file| self.project.path_of(file));
        let edited = renaming.edits.keys().map(|path| path.to_string());
        let buffers: BTreeSet<String> = open.chain(edited).collect();
        let moved = |file: String| {
            let below = |(from, to): &(String, String)| {
                Some(format!("{to}/{}", file.strip_prefix(from)?.strip_prefix('/')?))
            };
            renaming.moves.iter().find_map(below).map(|to| (file, to))
        };
        buffers.into_iter().filter_map(moved).collect()
    }

    pub fn edit(self, renaming: Renaming) -> Option<WorkspaceEdit> {
        Some(workspace_edit(self.engine, self.operations(renaming)?))
    }

    pub fn creation(self, path: &str, text: &str) -> Option<WorkspaceEdit> {
        let uri = self
            .uri(path)
            .filter(|_| self.engine.abilities.can("create") && self.project.may_write(path))?;
        let create = DocumentChangeOperation::Op(ResourceOp::Create(CreateFile {
            uri,
            options: None,
            annotation_id: None,
        }));
        let fill =
            self.document_edit(path, vec![TextEdit::new(Range::default(), text.to_owned())])?;
        Some(workspace_edit(self.engine, vec![create, DocumentChangeOperation::Edit(fill)]))
    }
}

/// In the simplest form that holds the operations and that the client takes.
pub fn workspace_edit(engine: &Engine, operations: Vec<DocumentChangeOperation>) -> WorkspaceEdit {
    let has_files = operations.iter().any(|it| matches!(it, DocumentChangeOperation::Op(_)));
    if has_files || engine.abilities.has("/workspace/workspaceEdit/documentChanges") {
        return WorkspaceEdit {
            document_changes: Some(DocumentChanges::Operations(operations)),
            ..WorkspaceEdit::default()
        };
    }
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for operation in operations {
        let DocumentChangeOperation::Edit(it) = operation else { continue };
        changes.entry(it.text_document.uri).or_default().extend(it.edits.into_iter().map(|edit| {
            match edit {
                OneOf::Left(edit) => edit,
                OneOf::Right(annotated) => annotated.text_edit,
            }
        }));
    }
    WorkspaceEdit::new(changes)
}
