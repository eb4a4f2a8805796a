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
use tokio::task::JoinSet;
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
        // With a line end, standard output writes it in one piece.
        let frame = format!("Content-Length: {}\r\n\r\n{body}\n", body.len() + 1);
        if stdout.write_all(frame.as_bytes()).and_then(|()| stdout.flush()).is_err() {
            // The editor has gone.
            std::process::exit(0);
        }
    }
}

fn refusal(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

/// Runs until `exit`, the end of the input or the end of the editor.
pub fn serve() -> ExitCode {
    let runtime = match tokio::runtime::Builder::new_current_thread().build() {
        Ok(runtime) => runtime,
        Err(error) => {
            tracing::error!("the server cannot start: {error}");
            return ExitCode::from(2);
        }
    };
    let handle = runtime.handle().clone();
    std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
    let (status, pending) = {
        let _inside = handle.enter();
        dispatch(&Output::default())
    };
    // What was asked before the end still gets its answer, unless the engine is stuck.
    std::thread::spawn(move || {
        std::thread::sleep(LAST_ANSWERS);
        std::process::exit(status.into());
    });
    handle.block_on(pending.join_all());
    status.into()
}

/// Gives the exit status, and the answers that are yet to be written. It leaves the writing to the
/// runtime, so that it reads on while a client does not.
fn dispatch(output: &Output) -> (u8, JoinSet<()>) {
    let (mut service, socket) = server::service(output.clone());
    let (mut outgoing, mut responses) = socket.split();
    let writer = output.clone();
    tokio::spawn(async move {
        while let Some(request) = outgoing.next().await {
            writer.send(&request);
        }
    });

    let (mut pending, mut is_shut_down) = (JoinSet::new(), false);
    while let Ok(Some(frame)) = read_frame(&mut io::stdin().lock()) {
        while pending.try_join_next().is_some() {}
        let message = match frame {
            Frame::Body(body) => mend::mend(&body, &mut output.spellings()),
            Frame::Malformed(why) => Err(why),
        };
        let output = output.clone();
        match message.map_or_else(|why| Err(refusal(&Value::Null, PARSE_ERROR, &why)), sort) {
            Err(refusal) => _ = pending.spawn(async move { output.send(&refusal) }),
            // A response to nothing that was asked is no reason to stop.
            Ok(Incoming::Response(it)) => _ = it.map(|it| responses.send(it).now_or_never()),
            Ok(Incoming::Request(request)) if request.method() == "exit" => {
                return (u8::from(!is_shut_down), pending);
            }
            Ok(Incoming::Request(request)) => {
                is_shut_down |= request.method() == "shutdown";
                // The engine starts at once, and nothing that it says may overtake this answer.
                let held = (request.method() == "initialize").then(|| io::stdout().lock());
                let mut call = Box::pin(service.call(request));
                // The first poll hands the message to the engine, so that messages reach it in order.
                match (&mut call).now_or_never() {
                    Some(Ok(Some(response))) if held.is_some() => output.send(&response),
                    Some(Ok(Some(response))) => {
                        _ = pending.spawn(async move { output.send(&response) })
                    }
                    Some(_) => {}
                    None => {
                        _ = pending.spawn(async move {
                            call.await.into_iter().flatten().for_each(|it| output.send(&it))
                        })
                    }
                }
            }
        }
    }
    (0, pending)
}

enum Incoming {
    /// A notification too.
    Request(Request),
    Response(Option<Response>),
}

/// The error is the answer to a message that cannot be passed on.
fn sort(message: Value) -> Result<Incoming, Value> {
    if message.get("result").or(message.get("error")).is_some() && message.get("method").is_none() {
        return Ok(Incoming::Response(serde_json::from_value(message).ok()));
    }
    let id = message.get("id").cloned().unwrap_or_default();
    match serde_json::from_value::<Request>(message) {
        Err(error) => {
            Err(refusal(&id, INVALID_REQUEST, &format!("the message is no request: {error}")))
        }
        // The library would leave it unanswered.
        Ok(it) if it.method().starts_with("$/") && it.id().is_some() => {
            Err(refusal(&id, METHOD_NOT_FOUND, "Method not found"))
        }
        Ok(request) => Ok(Incoming::Request(request)),
    }
}
