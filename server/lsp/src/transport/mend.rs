//! Mends what real clients send and tower-lsp-server would drop without a word.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};
use tower_lsp_server::ls_types::{ClientCapabilities, InitializeParams};

const NOT_IN_URIS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'[')
    .add(b']')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The client's own spelling of each URI that had to be mended.
pub type Spellings = HashMap<String, String>;

/// A frame's body as a message.
pub fn mend(body: &[u8], spellings: &mut Spellings) -> Result<Value, String> {
    let text = String::from_utf8_lossy(body);
    let parsed = serde_json::from_str(&text)
        .or_else(|error| serde_json::from_str(&without_lone_surrogates(&text)).map_err(|_| error));
    let mut message: Value = parsed.map_err(|error| format!("the message is not JSON: {error}"))?;
    let is_initialize = message["method"] == "initialize";
    let Some(fields) = message.as_object_mut() else { return Ok(message) };
    let takes_none = fields.get("method").is_some_and(|it| it == "shutdown" || it == "exit");
    if takes_none || fields.get("params").is_some_and(Value::is_null) {
        fields.remove("params");
    }
    if fields.get("method").is_some_and(|it| it == "initialized" || it == "specls/overview") {
        fields.insert("params".to_owned(), json!({}));
    }
    let is_edit = fields
        .get("method")
        .is_some_and(|it| it == "textDocument/didOpen" || it == "textDocument/didChange");
    let Some(params) = fields.get_mut("params") else { return Ok(message) };
    if let Some(Value::Object(document)) = params.get_mut("textDocument").filter(|_| is_edit) {
        // The library requires both, and a lost edit would spoil every later one.
        let version = document.get("version").and_then(Value::as_i64).unwrap_or(0) as i32;
        document.insert("version".to_owned(), version.into());
        document.insert("languageId".to_owned(), "".into());
    }
    each_field(params, &mut |key, value| match value {
        Value::String(uri) if is_uri_key(key) => {
            let valid = escape(uri);
            if valid != *uri {
                spellings.insert(valid.clone(), std::mem::replace(uri, valid));
            }
        }
        Value::Number(number) if matches!(key, "line" | "character") => {
            *number = (number.as_f64().unwrap_or(0.0) as u32).into();
        }
        _ => {}
    });
    if is_initialize && let Some(params) = params.as_object_mut() {
        // One capability of a shape that is newer than the library must not fail the handshake.
        let capabilities = params.entry("capabilities").or_insert_with(|| json!({}));
        drop_unreadable(capabilities);
        let folders = params.get_mut("workspaceFolders").and_then(Value::as_array_mut);
        for folder in folders.into_iter().flatten().filter_map(Value::as_object_mut) {
            folder.insert("name".to_owned(), "".into());
        }
        params.retain(|key, value| {
            let mut alone = json!({"capabilities": {}});
            alone[key] = value.clone();
            value != "" && serde_json::from_value::<InitializeParams>(alone).is_ok()
        });
    }
    Ok(message)
}

fn drop_unreadable(capabilities: &mut Value) {
    let is_readable = |value: Value| serde_json::from_value::<ClientCapabilities>(value).is_ok();
    let Some(groups) = capabilities.as_object_mut() else { return *capabilities = json!({}) };
    groups.retain(|group, entries| {
        if let Some(entries) = entries.as_object_mut() {
            entries.retain(|name, entry| is_readable(json!({group: {name: entry}})));
        }
        is_readable(json!({group: entries}))
    });
}

/// Gives the client back its own spelling.
pub fn respell(message: &mut Value, spellings: &Spellings) {
    if spellings.is_empty() {
        return;
    }
    each_field(message, &mut |key, value| match value {
        Value::String(uri) if is_uri_key(key) => *uri = spellings.get(uri).unwrap_or(uri).clone(),
        Value::Object(edits) if key == "changes" => {
            *edits = std::mem::take(edits)
                .into_iter()
                .map(|(uri, edits)| (spellings.get(&uri).cloned().unwrap_or(uri), edits))
                .collect();
        }
        _ => {}
    });
}

fn is_uri_key(key: &str) -> bool {
    matches!(key, "uri" | "rootUri" | "oldUri" | "newUri" | "target")
}

fn each_field(value: &mut Value, visit: &mut impl FnMut(&str, &mut Value)) {
    match value {
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| {
            visit(key, value);
            each_field(value, visit);
        }),
        Value::Array(items) => items.iter_mut().for_each(|item| each_field(item, visit)),
        _ => {}
    }
}

fn escape(uri: &str) -> String {
    let is_escape = |rest: &str| {
        rest.as_bytes().get(..2).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
    };
    let parts = uri.split('%').enumerate().map(|(nth, part)| {
        let percent = if nth == 0 {
            ""
        } else if is_escape(part) {
            "%"
        } else {
            "%25"
        };
        format!("{percent}{}", utf8_percent_encode(part, NOT_IN_URIS))
    });
    let escaped: String = parts.collect();
    // A file's URI has no query or fragment, so these are part of its name.
    if uri.starts_with("file:") { escaped.replace('#', "%23").replace('?', "%3F") } else { escaped }
}

/// An editor can hold half of a surrogate pair; Rust cannot. U+FFFD has the same width.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut result, mut rest) = (String::new(), json);
    while let Some(at) = rest.find('\\') {
        result += &rest[..at];
        rest = &rest[at..];
        let (length, is_lone) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ => (rest.ceil_char_boundary(2), false),
        };
        result += if is_lone { "\\ufffd" } else { &rest[..length] };
        rest = &rest[length..];
    }
    result + rest
}
