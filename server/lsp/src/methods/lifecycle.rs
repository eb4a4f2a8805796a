//! The handshake, settings and workspace folders.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::request::{RegisterCapability, WorkspaceConfiguration};
use tower_lsp_server::ls_types::*;

use crate::engine::Engine;
use crate::uri;

#[expect(deprecated, reason = "some clients send only `rootUri` or `rootPath`")]
pub fn initialize(engine: &mut Engine, params: InitializeParams) {
    let mut uris: Vec<Uri> =
        params.workspace_folders.into_iter().flatten().map(|it| it.uri).collect();
    if uris.is_empty() {
        uris.extend(
            params
                .root_uri
                .or_else(|| uri::from_path(params.root_path.filter(|it| !it.is_empty())?.as_ref())),
        );
    }
    engine.folders.extend(uris.iter().filter_map(|it| uri::to_path(it.as_str())));
    engine.set_editor_settings(&params.initialization_options.unwrap_or_default());
    engine.adopt_projects();
    params.process_id.into_iter().for_each(end_with_editor);
}

/// A helper of a dead editor can keep the server's input open.
#[cfg(unix)]
fn end_with_editor(id: u32) {
    use rustix::process::{Pid, test_kill_process};
    let Some(id) = i32::try_from(id).ok().and_then(Pid::from_raw) else { return };
    let is_alive = move || test_kill_process(id) != Err(rustix::io::Errno::SRCH);
    // From inside a container, the editor's id means nothing.
    if is_alive() {
        std::thread::spawn(move || {
            while is_alive() {
                std::thread::sleep(std::time::Duration::from_secs(2));
            }
            std::process::exit(0);
        });
    }
}

#[cfg(not(unix))]
fn end_with_editor(_: u32) {}

pub fn initialized(engine: &mut Engine) {
    pull_settings(engine);
}

fn pull_settings(engine: &Engine) {
    if !engine.abilities.has("/workspace/configuration") {
        return;
    }
    let items = vec![ConfigurationItem { scope_uri: None, section: Some("specls".to_owned()) }];
    let handle = engine.handle.clone();
    engine.client.request::<WorkspaceConfiguration>(
        ConfigurationParams { items },
        move |answers| {
            if let Some(settings) =
                answers.into_iter().find(|it| it.as_object().is_some_and(|it| !it.is_empty()))
            {
                handle.report(move |engine| engine.set_editor_settings(&settings));
            }
        },
    );
}

pub fn did_change_configuration(engine: &mut Engine, settings: &Value) {
    // A client may send every server the settings of all.
    let is_ours =
        |it| specls_project::settings::check_editor_settings(it).is_ok_and(|it| !it.is_empty());
    if settings.get("specls").is_some() || is_ours(settings) {
        engine.set_editor_settings(settings);
    } else {
        pull_settings(engine);
    }
}

pub fn did_change_workspace_folders(engine: &mut Engine, event: &WorkspaceFoldersChangeEvent) {
    for folder in event.removed.iter().filter_map(|it| uri::to_path(it.uri.as_str())) {
        engine.folders.remove(&folder);
    }
    engine.folders.extend(event.added.iter().filter_map(|it| uri::to_path(it.uri.as_str())));
    engine.adopt_projects();
    engine.recheck_everything();
}

/// For when the server's own watches do not reach every folder.
pub fn ask_client_to_watch(engine: &mut Engine) {
    if !engine.abilities.has("/workspace/didChangeWatchedFiles/dynamicRegistration")
        || std::mem::replace(&mut engine.has_client_watches, true)
    {
        return;
    }
    let registrations = vec![Registration {
        id: "specls/files".to_owned(),
        method: "workspace/didChangeWatchedFiles".to_owned(),
        register_options: Some(
            json!({"watchers": [{"globPattern": "**/*.{md,yaml,yml,toml}"}, {"globPattern": "**/skills/*"}]}),
        ),
    }];
    engine.client.request::<RegisterCapability>(RegistrationParams { registrations }, drop);
}
