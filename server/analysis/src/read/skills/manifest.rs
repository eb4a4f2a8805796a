//! `.claude-plugin/plugin.json`

use serde_json::Value;

use crate::model::{Document, Manifest};
use crate::path;

/// The plugin's folder, when `path` is a manifest.
pub fn plugin_root(path: &str) -> Option<&str> {
    let folder = path::parent(path);
    (path::file_name(path) == "plugin.json" && path::file_name(folder) == ".claude-plugin")
        .then(|| path::parent(folder))
}

/// A manifest that cannot be read still makes its folder a plugin.
pub fn read(text: &str, document: &mut Document) {
    let json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
    let folders =
        json["skills"].as_array().map_or(std::slice::from_ref(&json["skills"]), Vec::as_slice);
    document.plugin = Some(Box::new(Manifest {
        name: json["name"].as_str().map(str::to_owned),
        skills: folders.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
    }));
}
