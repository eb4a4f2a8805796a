//! Messages to the editor. The engine never waits for one: a client may answer with an error, with
//! `null`, or not at all.

use std::pin::Pin;

use tokio::sync::{mpsc, oneshot};
use tower_lsp_server::ls_types::notification::{self, Notification};
use tower_lsp_server::ls_types::request::{Request, WorkDoneProgressCreate};
use tower_lsp_server::ls_types::*;

type Sending = Pin<Box<dyn Future<Output = ()> + Send>>;

pub struct Client {
    inner: tower_lsp_server::Client,
    runtime: tokio::runtime::Handle,
    /// Notifications leave in the order in which they were made.
    queue: mpsc::UnboundedSender<Sending>,
}

/// The editor shows progress until this is dropped.
pub type Progress = oneshot::Sender<()>;

impl Client {
    /// To be called on the runtime.
    pub fn new(inner: tower_lsp_server::Client) -> Self {
        let (queue, mut queued) = mpsc::unbounded_channel::<Sending>();
        tokio::spawn(async move {
            while let Some(sending) = queued.recv().await {
                sending.await;
            }
        });
        Self { inner, runtime: tokio::runtime::Handle::current(), queue }
    }

    pub fn notify<N: Notification + 'static>(&self, params: N::Params) {
        let client = self.inner.clone();
        // The queue closes only as the process ends.
        let _ =
            self.queue.send(Box::pin(async move { client.send_notification::<N>(params).await }));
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
