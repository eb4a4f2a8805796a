//! The handlers. Each hands its message to the engine before its first await, and so in order.

use std::sync::OnceLock;

use serde_json::Value;
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};

use crate::capabilities::{self, Abilities};
use crate::client::Client;
use crate::engine::{Engine, Handle};
use crate::methods::*;
use crate::transport::Output;

/// The protocol's code for a request that was understood and could not be met.
const REQUEST_FAILED: i64 = -32803;

pub struct Server {
    client: tower_lsp_server::Client,
    output: Output,
    engine: OnceLock<Handle>,
}

pub fn service(output: Output) -> (LspService<Server>, ClientSocket) {
    let server = |client| Server { client, output, engine: OnceLock::new() };
    LspService::build(server).custom_method("specls/overview", Server::overview).finish()
}

impl Server {
    fn notify(&self, method: impl FnOnce(&mut Engine) + Send + 'static) {
        if let Some(engine) = self.engine.get() {
            engine.notify(method);
        }
    }

    /// The method's error is a reason to show to the user.
    async fn try_request<T: Send + 'static>(
        &self,
        method: impl FnOnce(&mut Engine) -> std::result::Result<T, String> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.engine.get().ok_or_else(Error::invalid_request)?.request(move |engine| {
            // Cancelling a request drops its future, and with it the other end.
            if !reply.is_closed() {
                let _ = reply.send(method(engine));
            }
        });
        // A panic drops `reply` unanswered.
        let answer = answer.await.map_err(|_| Error::internal_error())?;
        answer.map_err(|why| Error {
            code: ErrorCode::ServerError(REQUEST_FAILED),
            message: why.into(),
            data: None,
        })
    }

    async fn request<P: Send + 'static, T: Send + 'static>(
        &self,
        method: fn(&Engine, &P) -> T,
        params: P,
    ) -> Result<T> {
        self.try_request(move |engine| Ok(method(engine, &params))).await
    }

    /// The method's answer, to which `add` brings the source that cites the id at `at`. The engine
    /// goes on with other messages while that is read.
    async fn request_with_source<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        method: impl FnOnce(&mut Engine) -> std::result::Result<Option<T>, String> + Send + 'static,
        add: impl FnOnce(&mut T, in_source::Cited<'_>) + Send + 'static,
    ) -> Result<Option<T>> {
        let begin =
            move |engine: &mut Engine| Ok((method(engine)?, in_source::search(engine, &at)));
        let (mut answer, search) = self.try_request(begin).await?;
        let Some((subject, reading)) = search else { return Ok(answer) };
        let sources = reading.await.map_err(|_| Error::internal_error())?;
        self.try_request(move |engine| {
            if let Some(answer) = &mut answer {
                subject.with_cited(engine, &sources, |cited| add(answer, cited));
            }
            Ok(answer)
        })
        .await
    }

    async fn overview(&self, params: Value) -> Result<Value> {
        self.request(overview::overview, params).await
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::of(&params);
        let result = capabilities::announce(&abilities);
        self.engine.get_or_init(|| {
            Engine::spawn(Client::new(self.client.clone(), self.output.clone()), abilities)
        });
        self.notify(|engine| lifecycle::initialize(engine, params));
        Ok(result)
    }

    async fn initialized(&self, _: InitializedParams) {
        self.notify(lifecycle::initialized);
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.notify(move |engine| lifecycle::did_change_configuration(engine, &params.settings));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.notify(move |engine| lifecycle::did_change_workspace_folders(engine, &params.event));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let files =
            params.changes.iter().filter_map(|it| crate::uri::to_path(it.uri.as_str())).collect();
        self.notify(|engine| engine.disk_changed(files));
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.notify(|engine| engine.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.notify(|engine| engine.change(params));
    }

    async fn will_save(&self, params: WillSaveTextDocumentParams) {
        self.notify(move |engine| engine.will_save(&params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.notify(|engine| engine.save(params));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.notify(move |engine| engine.close(&params.text_document.uri));
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.request(completion::completion, params).await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.request(hover::hover, params).await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.request(navigation::definition, params).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = params.text_document_position.clone();
        let in_documents = move |engine: &mut Engine| Ok(navigation::references(engine, &params));
        self.request_with_source(at, in_documents, in_source::add_references).await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.request(navigation::highlights, params).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.request(navigation::links, params).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.request(symbols::in_document, params).await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>> {
        self.request(symbols::in_workspace, params).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.request(code_action::code_action, params).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let asked = params.clone();
        let begin = move |engine: &mut Engine| {
            let reading = in_source::renew_lenses(engine, &asked.text_document.uri);
            Ok((code_lens::code_lens(engine, &asked), reading))
        };
        let (lenses, reading) = self.try_request(begin).await?;
        let Some(reading) = reading else { return Ok(lenses) };
        let _ = reading.await;
        self.request(code_lens::code_lens, params).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.request(inlay_hint::inlay_hint, params).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.request(semantic_tokens::full, params).await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.try_request(move |engine| rename::prepare(engine, &params)).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let (at, new) = (params.text_document_position.clone(), params.new_name.clone());
        let in_documents = move |engine: &mut Engine| rename::rename(engine, &params);
        let in_source = move |renamed: &mut _, cited: in_source::Cited<'_>| {
            in_source::add_edits(renamed, cited, &new)
        };
        let renamed = self.request_with_source(at, in_documents, in_source).await?;
        self.try_request(|engine| Ok(renamed.map(|it| rename::conclude(engine, it)))).await
    }

    async fn will_rename_files(&self, params: RenameFilesParams) -> Result<Option<WorkspaceEdit>> {
        self.try_request(move |engine| Ok(rename::will_rename_files(engine, &params))).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.try_request(move |engine| execute_command::execute(engine, &params).map(Some)).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_costs_one_message() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(async {
            let (service, _socket) = service(Output::default());
            let server = service.inner();
            server.initialize(InitializeParams::default()).await.unwrap();
            server.notify(|_| panic!("a bug"));
            let failed = server.try_request::<()>(|_| panic!("a bug")).await;
            assert_eq!(failed.unwrap_err().code, ErrorCode::InternalError);
            assert_eq!(server.try_request(|_| Ok(7)).await, Ok(7));
        });
    }
}
