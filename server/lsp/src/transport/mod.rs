//! Standard input and output, in place of tower-lsp-server's own transport: that one ends on a
//! malformed frame, and lets handlers overtake each other.

pub mod frames;
pub mod mend;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tower_lsp_server::jsonrpc::{Request, Response};
use tower_service::Service;

use crate::server;
use frames::{Frame, read_frame};
use mend::Spellings;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
/// How long the process outlives `exit` or the end of its input, at most.
const LAST_ANSWERS: Duration = Duration::from_secs(20);

#[derive(Clone, Default)]
pub struct Output(Arc<Mutex<Spellings>>);

impl Output {
    fn spellings(&self) -> std::sync::MutexGuard<'_, Spellings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, message: &impl Serialize) {
        let body = if self.spellings().is_empty() {
            serde_json::to_string(message).unwrap_or_default()
        } else {
            let mut message = json!(message);
            mend::respell(&mut message, &self.spellings());
            message.to_string()
        };
        let mut stdout = io::stdout().lock();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        if stdout.write_all(frame.as_bytes()).and_then(|()| stdout.flush()).is_err() {
            // The editor has gone.
            std::process::exit(0);
        }
    }

    fn refuse(&self, id: &Value, code: i32, message: &str) {
        self.send(
            &json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}}),
        );
    }
}

/// Runs until `exit`, the end of the input or the end of the editor.
pub fn serve() -> ExitCode {
    let output = Output::default();
    let (sender, messages) = mpsc::unbounded_channel();
    let reader = output.clone();
    std::thread::spawn(move || {
        while let Ok(Some(frame)) = read_frame(&mut io::stdin().lock()) {
            let message = match frame {
                Frame::Body(body) => mend::mend(&body, &mut reader.spellings()),
                Frame::Malformed(why) => Err(why),
            };
            if sender.send(message).is_err() {
                break;
            }
        }
    });
    match tokio::runtime::Builder::new_current_thread().build() {
        Ok(runtime) => runtime.block_on(dispatch(messages, output)),
        Err(error) => {
            tracing::error!("the server cannot start: {error}");
            ExitCode::from(2)
        }
    }
}

async fn dispatch(
    mut messages: mpsc::UnboundedReceiver<Result<Value, String>>,
    output: Output,
) -> ExitCode {
    let (mut service, socket) = server::service(output.clone());
    let (mut outgoing, mut responses) = socket.split();
    let writer = output.clone();
    tokio::spawn(async move {
        while let Some(request) = outgoing.next().await {
            writer.send(&request);
        }
    });
    let mut pending = tokio::task::JoinSet::new();
    let mut status = 0;
    let mut is_shut_down = false;
    while let Some(message) = messages.recv().await {
        while pending.try_join_next().is_some() {}
        let message = match message {
            Ok(message) => message,
            Err(why) => {
                output.refuse(&Value::Null, PARSE_ERROR, &why);
                continue;
            }
        };
        if message.get("result").or(message.get("error")).is_some()
            && message.get("method").is_none()
        {
            if let Ok(response) = serde_json::from_value::<Response>(message) {
                // A response to nothing that was asked is no reason to stop.
                let _ = responses.send(response).await;
            }
            continue;
        }
        let id = message.get("id").cloned().unwrap_or_default();
        let request: Request = match serde_json::from_value(message) {
            Ok(request) => request,
            Err(error) => {
                output.refuse(&id, INVALID_REQUEST, &format!("the message is no request: {error}"));
                continue;
            }
        };
        // The library would leave it unanswered.
        if request.method().starts_with("$/") && request.id().is_some() {
            output.refuse(&id, METHOD_NOT_FOUND, "Method not found");
            continue;
        }
        is_shut_down |= request.method() == "shutdown";
        if request.method() == "exit" {
            status = u8::from(!is_shut_down);
            break;
        }
        let (call, output) = (service.call(request), output.clone());
        let mut reply = Box::pin(async move {
            if let Ok(Some(response)) = call.await {
                output.send(&response);
            }
        });
        // The first poll hands the message to the engine, so that messages reach it in order.
        if (&mut reply).now_or_never().is_none() {
            pending.spawn(reply);
        }
    }
    // What was asked before the end still gets its answer, unless the engine is stuck.
    std::thread::spawn(move || {
        std::thread::sleep(LAST_ANSWERS);
        std::process::exit(status.into());
    });
    pending.join_all().await;
    status.into()
}
