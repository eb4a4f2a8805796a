//! Projects written as one text, for tests that read like the documents they are about.
//!
//! `//- path` starts a file. `//  ^^^ code: message` marks a finding on the line above; the message
//! is optional, and `//<^^^` starts in the first column. `$0` is the cursor.

use std::collections::BTreeMap;
use std::sync::Arc;

use specls_syntax::Encoding;

use crate::index::{Needed, Unopened};
use crate::settings::SettingsFile;
use crate::{Disk, Document, Edit, Finding, Index, path, rules};

pub struct Project {
    pub index: Index,
    marks: Vec<String>,
    cursor: Option<(String, usize)>,
}

struct Files(BTreeMap<String, String>);

impl Disk for Files {
    fn exists(&self, path: &str) -> bool {
        self.0.keys().any(|file| file == path || path::is_under(file, path))
    }

    fn is_symlink(&self, _: &str) -> bool {
        false
    }

    fn read(&self, path: &str) -> Option<String> {
        self.0.get(path).cloned()
    }

    fn home(&self) -> Option<&str> {
        Some("/home")
    }
}

impl Project {
    pub fn new(fixture: &str) -> Project {
        let first = fixture.lines().find(|line| !line.is_empty()).unwrap();
        let indent = first.len() - first.trim_start().len();
        let (mut files, mut marks, mut cursor) =
            (BTreeMap::<String, String>::new(), Vec::new(), None);
        let mut name = "";
        for line in fixture
            .trim_end()
            .lines()
            .skip_while(|it| it.is_empty())
            .map(|it| it.get(indent..).unwrap_or(""))
        {
            if let Some(next) = line.strip_prefix("//- ") {
                name = next;
                files.insert(name.to_owned(), String::new());
                continue;
            }
            let text = files.get_mut(name).unwrap();
            if line.starts_with("//") && line.contains('^') {
                let (start, end) = (line.find('^').unwrap(), line.rfind('^').unwrap() + 1);
                let from = if line.starts_with("//<") { 0 } else { start };
                marks.push(format!(
                    "{name}:{}:{from}..{}{}",
                    text.lines().count(),
                    from + end - start,
                    &line[end..]
                ));
                continue;
            }
            if let Some(at) = line.find("$0") {
                cursor = Some((name.to_owned(), text.len() + at));
            }
            *text += &line.replace("$0", "");
            text.push('\n');
        }
        let settings: SettingsFile =
            files.get("specls.toml").map(|text| toml::from_str(text).unwrap()).unwrap_or_default();
        let config = Arc::new(settings.compile().unwrap());
        let mut index = Index::new(config.clone(), Arc::new(Files(files.clone())));
        for (name, text) in files.iter().filter(|(name, _)| crate::is_document(name)) {
            index.insert(Document::read(name.as_str().into(), text.as_str().into(), &config));
        }
        let project = Project { index, marks, cursor };
        for document in project.index.documents().filter(|it| it.is_checked()).take(8) {
            assert_eq!(
                project.found_on_demand(&document.path),
                format!("{:?}", rules::inspect(&project.index, document))
            );
        }
        project
    }

    /// What is found and decided in one file, with all others unread until they are needed. So each
    /// fixture also tests that every look-up notes its needs.
    fn found_on_demand(&self, path: &str) -> String {
        let (config, disk) = (self.index.config(), self.index.disk());
        let (mut index, mut unopened) = (Index::new(config.clone(), disk.clone()), Vec::new());
        for it in self.index.documents() {
            match Unopened::new(it.path.clone(), *it.path == *path, config, || disk.read(&it.path))
            {
                Some(file) => unopened.push(file),
                None => drop(index.insert_shared(it.clone())),
            }
        }
        index.leave_unread(unopened);
        let read = |it: Needed| {
            let text = || disk.read(it.path());
            it.counts(config, text)
                .then(|| Document::read(it.path().clone(), text().unwrap().into(), config))
        };
        loop {
            let found = format!("{:?}", rules::inspect(&index, self.document(path)));
            let needed = std::iter::from_fn(|| index.take_needed());
            let mut documents = needed.map(|it| Vec::from_iter(it.into_iter().filter_map(read)));
            let Some(documents) = documents.find(|it| !it.is_empty()) else { return found };
            index.insert_needed(documents);
        }
    }

    pub fn document(&self, path: &str) -> &Document {
        self.index.document(path).unwrap()
    }

    pub fn cursor(&self) -> (&Document, usize) {
        let (path, offset) = self.cursor.as_ref().unwrap();
        (self.document(path), *offset)
    }

    pub fn findings(&self, path: &str) -> Vec<Finding> {
        rules::check(&self.index, self.document(path))
    }

    /// The file after the first fix whose title starts so.
    pub fn fixed(&self, path: &str, title: &str) -> String {
        let mut fixes = self.findings(path).into_iter().flat_map(|finding| finding.fixes);
        Edit::apply(
            &self.document(path).text,
            fixes.find(|fix| fix.title.starts_with(title)).unwrap().edits,
        )
    }

    pub fn safely_fixed(&self, path: &str) -> String {
        Edit::apply(
            &self.document(path).text,
            self.findings(path).iter().flat_map(Finding::safe_edits).cloned().collect(),
        )
    }
}

/// Asserts that the findings are exactly the marked ones.
#[track_caller]
pub fn check(fixture: &str) -> Project {
    let project = Project::new(fixture);
    let mut found = Vec::new();
    for document in project.index.documents() {
        for finding in project.findings(&document.path) {
            let [start, end] = [finding.span.start, finding.span.end]
                .map(|it| document.position(it, Encoding::Utf32));
            let short = format!(
                "{}:{}:{}..{} {}",
                document.path,
                start.line + 1,
                start.column,
                end.column,
                finding.code
            );
            // Most fixtures have a mere stub for a plan, and are not about the gate's hints on that.
            let is_hint = finding.severity == crate::Severity::Info
                && finding.code.starts_with("incomplete-");
            if is_hint && !project.marks.iter().any(|it| it.starts_with(&short)) {
                continue;
            }
            found.push(if project.marks.contains(&short) {
                short
            } else {
                format!("{short}: {}", finding.message)
            });
        }
    }
    let mut marks = project.marks.clone();
    marks.sort();
    found.sort();
    assert!(found == marks, "expected:\n{}\n\nfound:\n{}", marks.join("\n"), found.join("\n"));
    project
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
