//! Messages to the editor. The engine never waits for one: a client may answer with an error, with
//! `null`, or not at all.

use serde::Serialize;
use tokio::sync::oneshot;
use tower_lsp_server::ls_types::notification::{self, Notification};
use tower_lsp_server::ls_types::request::{Request, WorkDoneProgressCreate};
use tower_lsp_server::ls_types::*;

use crate::transport::Output;

#[derive(Serialize)]
struct Notice<P> {
    jsonrpc: &'static str,
    method: &'static str,
    params: P,
}

pub struct Client {
    inner: tower_lsp_server::Client,
    runtime: tokio::runtime::Handle,
    output: Output,
}

/// The editor shows progress until this is dropped.
pub type Progress = oneshot::Sender<()>;

impl Client {
    /// To be called on the runtime.
    pub fn new(inner: tower_lsp_server::Client, output: Output) -> Self {
        Self { inner, runtime: tokio::runtime::Handle::current(), output }
    }

    /// It is written at once: waking the runtime would take a good part of a keystroke's time.
    pub fn notify<N: Notification>(&self, params: N::Params) {
        self.output.send(&Notice { jsonrpc: "2.0", method: N::METHOD, params });
    }

    pub fn show(&self, typ: MessageType, message: &str) {
        // Some editors make a link of `[text](command:...)`, which a file's text could hold.
        let message = format!("specls: {}", message.replace("](", "] ("));
        self.notify::<notification::ShowMessage>(ShowMessageParams { typ, message });
    }

    /// `answered` is called if a result ever comes.
    pub fn request<R: Request + 'static>(
        &self,
        params: R::Params,
        answered: impl FnOnce(R::Result) + Send + 'static,
    ) {
        let client = self.inner.clone();
        self.runtime.spawn(async move { client.send_request::<R>(params).await.map(answered) });
    }

    pub fn progress(&self, title: &'static str) -> Progress {
        let (client, (progress, done)) = (self.inner.clone(), oneshot::channel());
        self.runtime.spawn(async move {
            let token = ProgressToken::String(format!("specls/{}", client.next_request_id()));
            let create = WorkDoneProgressCreateParams { token: token.clone() };
            if client.send_request::<WorkDoneProgressCreate>(create).await.is_ok() {
                let ongoing = client.progress(token, title).begin().await;
                let _ = done.await;
                ongoing.finish().await;
            }
        });
        progress
    }
}
