//! Holds the code to `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn page() -> String {
    fs::read_to_string(root().join("docs/architecture.md")).unwrap()
}

fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        Ok(_) if path.ends_with("node_modules") => Vec::new(),
        Ok(entries) => entries.flat_map(|it| sources(&it.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => {
            vec![(path.to_owned(), fs::read_to_string(path).unwrap())]
        }
        Err(_) => Vec::new(),
    }
}

/// The analysis without its tests: each file's path, module and code.
fn analysis() -> Vec<(PathBuf, String, String)> {
    let folder = root().join("server/analysis/src");
    let is_test = |path: &Path| {
        let mut parts = path.iter().map(|it| Path::new(it).file_stem().unwrap().to_str().unwrap());
        parts.any(|it| ["lib", "testing", "lookalikes"].contains(&it) || it.ends_with("tests"))
    };
    let files = sources(&folder).into_iter().map(|(path, text)| {
        let path = path.strip_prefix(&folder).unwrap().to_owned();
        let module = Path::new(path.iter().next().unwrap())
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<&str> = code.filter(|it| !it.trim_start().starts_with("//")).collect();
        (path, module, code.join("\n"))
    });
    files.filter(|(path, ..)| !is_test(path)).collect()
}

/// The names that follow `marker`.
fn names_after<'a>(code: &'a str, marker: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(marker)
        .skip(1)
        .filter_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

/// The row of the page's table that names a module.
fn layer(page: &str, module: &str) -> Option<usize> {
    let rows = page.split("| Layer |").nth(1).unwrap().lines().take_while(|it| !it.is_empty());
    rows.into_iter()
        .position(|it| it.split('|').nth(1).is_some_and(|it| it.contains(&format!("`{module}`"))))
}

#[test]
fn a_layer_imports_only_those_above_it() {
    let page = page();
    for (path, module, code) in analysis() {
        let own = layer(&page, &module).unwrap_or_else(|| panic!("the page lacks `{module}`"));
        for used in names_after(&code, "crate::") {
            // What the crate's root exports is plain data.
            assert!(layer(&page, used).unwrap_or(0) <= own, "{} uses `{used}`", path.display());
        }
    }
}

#[test]
fn the_index_calls_no_method_that_decides() {
    let files = analysis();
    let of = |wanted: &'static str| files.iter().filter(move |(_, module, _)| module == wanted);
    let blocks = of("decide").flat_map(|(.., code)| code.split("\nimpl Index {").skip(1));
    let methods: Vec<&str> =
        blocks.flat_map(|it| names_after(it.split("\n}").next().unwrap(), " fn ")).collect();
    assert!(methods.contains(&"resolve_id"));
    for (path, _, code) in of("index") {
        let mut called = names_after(code, "self.").chain(names_after(code, "index."));
        assert_eq!(called.find(|it| methods.contains(it)), None, "in {}", path.display());
    }
}

#[test]
fn the_analysis_does_no_io() {
    for (path, _, code) in analysis() {
        let mut used = names_after(&code, "std::");
        let found =
            used.find(|it| ["fs", "io", "net", "env", "process", "thread", "time"].contains(it));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn each_invariant_names_a_test_that_exists() {
    let page = page();
    let code: String = ["server", "tests"]
        .iter()
        .flat_map(|it| sources(&root().join(it)))
        .map(|it| it.1)
        .collect();
    let rows =
        page.split("| Invariant |").nth(1).unwrap().lines().skip(2).take_while(|it| !it.is_empty());
    for row in rows {
        let tests: Vec<&str> =
            row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2).collect();
        assert!(!tests.is_empty(), "{row}");
        tests
            .iter()
            .for_each(|it| assert!(code.contains(&format!("fn {it}(")), "there is no `{it}`"));
    }
}

#[test]
fn a_check_reads_text_that_was_let_go() {
    let checks = ["decide", "gate", "index", "rules"];
    for (path, _, code) in analysis().iter().filter(|(_, module, _)| checks.contains(&&**module)) {
        assert!(!code.contains("document.text"), "{} should use `content()`", path.display());
    }
}
