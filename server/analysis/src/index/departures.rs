//! The skills, subagents and commands that a project once had.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Index;
use crate::model::Role;
use crate::model::mentions::Sort;
use crate::path;
use crate::read::role;
use crate::read::skills::is_agent_file;

/// A file that defined one, and is gone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    pub from: String,
    /// Where it went, if it was renamed.
    pub to: Option<String>,
    /// A short hash, unless the change is not committed yet.
    pub commit: Option<String>,
}

impl Departure {
    pub fn new(from: &str, to: Option<&str>, commit: Option<&str>) -> Self {
        let owned = |text: Option<&str>| text.map(str::to_owned);
        Self { from: from.to_owned(), to: owned(to), commit: owned(commit) }
    }

    pub(crate) fn name(&self) -> &str {
        name_of(&self.from)
    }

    /// The name that it has today, if that is another.
    pub(crate) fn new_name(&self) -> Option<&str> {
        self.to.as_deref().map(name_of).filter(|it| *it != self.name())
    }

    pub(crate) fn sort(&self) -> Sort {
        if is_agent_file(&self.from) { Sort::Agent } else { Sort::Skill }
    }
}

fn name_of(file: &str) -> &str {
    match path::is_skill_file(file) {
        true => path::file_name(path::parent(file)),
        false => path::stem(file).trim_end_matches(".agent"),
    }
}

#[derive(Default)]
pub(super) struct Departures {
    /// Those that went while this index was loaded, of which git may know nothing.
    seen: Vec<Departure>,
    /// The latest first, and with `to` followed to a file that exists.
    by_name: OnceLock<FxHashMap<String, Vec<Departure>>>,
}

impl Departures {
    pub fn add(&mut self, file: &str) {
        self.seen.retain(|it| it.from != file);
        self.seen.push(Departure::new(file, None, None));
        self.by_name.take();
    }
}

impl Index {
    /// The first call asks git.
    pub(crate) fn departures(&self) -> &FxHashMap<String, Vec<Departure>> {
        self.departures.by_name.get_or_init(|| {
            let mut all = self.disk.departures();
            all.extend(self.departures.seen.iter().cloned());
            // What became a page of some skill lives on under its name.
            let pages = std::cell::LazyCell::new(|| {
                let pages = self.paths_under("").filter(|it| self.catalog().holding(it).is_some());
                pages.map(|it| path::stem(it)).collect::<FxHashSet<&str>>()
            });
            let mut by_name: FxHashMap<String, Vec<Departure>> = FxHashMap::default();
            // By file: the last step that follows from its going, and the last that changed its name.
            let seen = self.departures.seen.iter().map(|it| (&*it.from, (it, None)));
            let (mut fates, mut met): (FxHashMap<_, _>, _) = (seen.collect(), FxHashSet::default());
            for first in &all {
                let later =
                    first.to.as_deref().filter(|to| !self.exists(to)).and_then(|to| fates.get(to));
                let (last, renaming) = later.copied().unwrap_or((first, None));
                let renaming = renaming.or(first.new_name().map(|_| first));
                if met.insert(&first.from) {
                    fates.insert(&*first.from, (last, renaming));
                }
                let to = last.to.as_deref().filter(|to| self.exists(to));
                if !self.was_loaded(&first.from)
                    || self.exists(&first.from)
                    || to.is_none() && pages.contains(name_of(&last.from))
                {
                    continue;
                }
                let commit = renaming.filter(|_| to.is_some()).unwrap_or(last).commit.as_deref();
                by_name.entry(first.name().to_owned()).or_default().push(Departure::new(
                    &first.from,
                    to,
                    commit,
                ));
            }
            by_name
        })
    }

    /// Whether the project has a skill, command or subagent, or had one since it was loaded.
    pub(crate) fn has_had_skills(&self) -> bool {
        self.catalog().has_own || !self.departures.seen.is_empty()
    }

    /// Of those with this name, the one that lay nearest to a document.
    pub(crate) fn departure(&self, name: &str, path: &str) -> Option<&Departure> {
        let named = self.departures().get(name)?;
        // A plugin is read in other projects, and never had what lay in this one's `.claude`.
        let plugin = self.catalog().plugin_of(path).filter(|it| !it.root.is_empty());
        let was_known = |it: &&Departure| plugin.is_none() || !it.from.starts_with('.');
        let under =
            |folder| named.iter().filter(was_known).find(|it| path::is_under(&it.from, folder));
        path::ancestors(path).find_map(under)
    }

    /// Whether an agent would have read the file. `docs/commands/build.md` defined nothing.
    fn was_loaded(&self, file: &str) -> bool {
        let holder =
            path::ancestors(file).find(|it| matches!(path::file_name(it), "agents" | "commands"));
        let is_home = |home: &str| {
            home.is_empty()
                || path::file_name(home).starts_with('.')
                || path::file_name(path::parent(home)) == "plugins"
                || self.catalog().plugin_of(file).is_some_and(|it| it.root == home)
        };
        name_of(file).starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit())
            && role::of(file, &self.config).0 != Role::Template
            && !path::is_outside(file)
            && name_of(file) != "skills"
            && (path::is_skill_file(file) || holder.map(path::parent).is_some_and(is_home))
    }
}
