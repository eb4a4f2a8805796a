//! A finding links to its rule's page. The pages are written to the user's cache, so that they
//! match this version and open without a network.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use specls_analysis::rules::RULES;
use tower_lsp_server::ls_types::Uri;

static PAGES: LazyLock<HashMap<&str, Uri>> = LazyLock::new(|| write().unwrap_or_default());

pub fn uri(code: &str) -> Option<Uri> {
    PAGES.get(code).cloned()
}

fn write() -> Option<HashMap<&'static str, Uri>> {
    let set = ["XDG_CACHE_HOME", "LOCALAPPDATA"]
        .iter()
        .filter_map(std::env::var_os)
        .map(PathBuf::from)
        .find(|it| it.is_absolute());
    let folder = set
        .or_else(|| Some(specls_project::home()?.join(".cache")))?
        .join("specls")
        .join(env!("CARGO_PKG_VERSION"));
    std::fs::create_dir_all(&folder).ok()?;
    let page = |rule: &&specls_analysis::rules::Rule| {
        let (file, text) = (folder.join(format!("{}.md", rule.code)), rule.to_markdown());
        if !std::fs::read_to_string(&file).is_ok_and(|known| known == text) {
            std::fs::write(&file, text).ok()?;
        }
        Some((rule.code, crate::uri::from_path(&file)?))
    };
    RULES.iter().map(page).collect()
}
