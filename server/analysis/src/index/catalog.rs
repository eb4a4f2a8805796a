//! The skills, plugins and commands of a project, and of its user, by where their files lie.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog_parts::command_name;
use super::skill_habits::{Difference, Habit};
use crate::config::Config;
use crate::model::{Document, Role};
use crate::path::{self, Path};
use crate::read::skills::manifest::is_manifest;
use crate::spelling::Names;

/// Each of these holds a `skills` folder.
pub const AGENT_FOLDERS: [&str; 9] = [
    ".claude",
    ".agents",
    ".codex",
    ".cursor",
    ".github",
    ".gemini",
    ".opencode",
    ".kiro",
    ".windsurf",
];
/// The same, below the user's home.
pub const USER_FOLDERS: [&str; 7] =
    [".claude", ".agents", ".codex", ".cursor", ".copilot", ".gemini", ".config/opencode"];

/// From the first choice for a name to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Project,
    Plugin,
    /// In no folder that an agent looks in. It may be installed from there, so its name is no fault.
    Loose,
    User,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Scope::Project | Scope::Loose => "project",
            Scope::Plugin => "plugin",
            Scope::User => "user",
        }
    }
}

#[derive(Debug)]
pub struct Skill {
    pub name: String,
    /// Its SKILL.md.
    pub file: Path,
    pub scope: Scope,
    pub plugin: Option<String>,
    /// The folder whose documents it is meant for.
    pub base: String,
    /// It lies in an agent's folder, which is not read for documents outside `base`.
    pub(crate) is_confined: bool,
    /// A symlink to, or a template for, a skill.
    pub(super) is_copy: bool,
}

impl Skill {
    pub fn folder(&self) -> &str {
        path::parent(&self.file)
    }

    /// Whether both are one skill, perhaps copied for several agents.
    pub fn is_same_as(&self, other: &Skill) -> bool {
        let is_copy = self.scope == Scope::Project
            && other.scope == Scope::Project
            && self.base == other.base;
        self.file == other.file || is_copy && self.name == other.name
    }

    /// Lower for the first choice among skills of one name.
    fn rank(&self) -> (Scope, bool, bool) {
        (self.scope, self.is_copy, !self.file.contains(".claude/"))
    }

    /// Claude Code also loads a package's skills from above it, once it works on that package's
    /// files. A document in another package is about other files.
    pub(super) fn is_within_reach_of(&self, path: &str) -> bool {
        let packages = path::parent(&self.base);
        self.is_visible_from(path)
            || packages.is_empty()
            || !path::is_under(path::parent(path), packages)
    }

    pub fn is_visible_from(&self, path: &str) -> bool {
        !self.is_confined || path::is_under(path, &self.base)
    }
}

#[derive(Debug)]
pub struct Plugin {
    pub name: String,
    pub root: String,
    pub(super) skill_folders: Vec<String>,
    /// The files and folders of commands and subagents that its manifest lists.
    pub(super) others: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Catalog {
    /// Sorted by path.
    skills: Vec<Skill>,
    pub(super) plugins: FxHashMap<String, Plugin>,
    pub(super) plugin_names: FxHashMap<String, Vec<String>>,
    by_name: FxHashMap<String, Vec<u32>>,
    by_folder: FxHashMap<String, u32>,
    /// By base and name: the first choice for the documents under that base.
    near: FxHashMap<String, FxHashMap<String, u32>>,
    /// By name: the first choice for all others.
    far: FxHashMap<String, u32>,
    by_base: FxHashMap<String, Vec<u32>>,
    unconfined: Vec<u32>,
    /// Commands and agents.
    pub(super) commands: FxHashMap<String, Vec<Path>>,
    /// The names of the folders that hold skills.
    groups: FxHashSet<String>,
    /// What is left of a name without its first word or two.
    short_names: FxHashSet<String>,
    pub(crate) habits: FxHashMap<Difference, Habit>,
    /// The project itself has a skill or a command; and a subagent.
    pub(crate) has_own: bool,
    pub(crate) has_agents: bool,
    names: OnceLock<Names>,
}

pub fn is_source(path: &str) -> bool {
    path::is_skill_file(path) || is_manifest(path) || command_name(path).is_some()
}

impl Catalog {
    pub(super) fn new<'a>(
        files: impl Iterator<Item = &'a Document> + Clone,
        config: &Config,
        home: Option<&str>,
    ) -> Self {
        let mut catalog = Catalog::default();
        // A plugin's own manifest has the first word on its name.
        for is_manifest in [true, false] {
            let files = files
                .clone()
                .filter(|it| it.role != Role::Template && it.plugin.is_some() == is_manifest);
            files
                .flat_map(|it| &it.mentions.declared.plugins)
                .for_each(|it| catalog.add_plugin(it));
        }
        let extra: Vec<String> = config
            .settings
            .skill_folders
            .iter()
            .map(|folder| match (folder.strip_prefix("~/"), home) {
                (Some(rest), Some(home)) => path::join(home, rest),
                _ => path::join(if folder.starts_with('/') { "/" } else { "" }, folder),
            })
            .collect();
        for document in files {
            if path::is_skill_file(&document.path) {
                catalog.add_skill(document, &extra);
            } else if let Some(name) = command_name(&document.path) {
                catalog.add_command(document, name);
            }
        }
        catalog
    }

    fn add_skill(&mut self, document: &Document, extra: &[String]) {
        let (file, folder) = (&document.path, document.folder());
        let is_plugin = self.plugins.contains_key(folder);
        let plugin = self.plugin_of(file).filter(|plugin| {
            is_plugin || plugin.skill_folders.iter().any(|it| path::is_under(file, it))
        });
        let holder =
            path::ancestors(folder).find(|it| path::file_name(it) == "skills").map(path::parent);
        let agent_folder = holder.filter(|it| AGENT_FOLDERS.contains(&path::file_name(it)));
        let is_template = document.role == Role::Template || document.role == Role::Archive;
        let (scope, base) = match (plugin, holder) {
            _ if extra.iter().any(|it| path::is_under(file, it)) => (Scope::Project, ""),
            _ if path::is_absolute(file) => (Scope::User, ""),
            _ if is_template => (Scope::Loose, ""),
            (Some(plugin), _) => (Scope::Plugin, &*plugin.root),
            (None, Some(holder)) => (Scope::Project, agent_folder.map_or(holder, path::parent)),
            (None, None) => (Scope::Loose, ""),
        };
        let declared = document.skill_name().unwrap_or_default();
        // At the root of a project or a plugin, the folder has no say in the name.
        let name = if folder.is_empty() || is_plugin && !declared.is_empty() {
            declared
        } else {
            path::file_name(folder)
        };
        let skill = Skill {
            name: name.to_owned(),
            file: file.clone(),
            scope,
            plugin: plugin.map(|plugin| plugin.name.clone()),
            base: base.to_owned(),
            is_confined: scope == Scope::Project && agent_folder.is_some(),
            is_copy: is_template || document.alias_of.is_some(),
        };
        if !skill.is_copy && !path::is_outside(file) {
            self.has_own = true;
            self.short_names
                .extend(name.match_indices('-').take(2).map(|(at, _)| name[at + 1..].to_owned()));
            self.groups.extend(path::parent(folder).split('/').map(str::to_owned));
            if let Some(difference) =
                Difference::of(declared, name).filter(|_| scope <= Scope::Plugin)
            {
                self.habits
                    .entry(difference)
                    .or_insert_with(|| Habit { count: 0, first: file.clone() })
                    .count += 1;
            }
        }
        // Some agents go by the `name` in the front matter.
        for name in [name]
            .into_iter()
            .chain((declared != name).then_some(declared))
            .filter(|it| !it.is_empty())
        {
            let at = self.skills.len() as u32;
            self.by_name.entry(name.to_owned()).or_default().push(at);
            let near =
                (scope <= Scope::Plugin).then(|| self.near.entry(skill.base.clone()).or_default());
            for choices in near.into_iter().chain((!skill.is_confined).then_some(&mut self.far)) {
                let best = choices.entry(name.to_owned()).or_insert(at);
                if self.skills.get(*best as usize).is_some_and(|best| skill.rank() < best.rank()) {
                    *best = at;
                }
            }
        }
        let holder = if skill.is_confined {
            self.by_base.entry(skill.base.clone()).or_default()
        } else {
            &mut self.unconfined
        };
        holder.extend((scope != Scope::Loose).then_some(self.skills.len() as u32));
        self.by_folder.insert(folder.to_owned(), self.skills.len() as u32);
        self.skills.push(skill);
    }

    /// The skills that agents find, each once.
    pub fn listed(&self) -> impl Iterator<Item = &Skill> {
        let has_original = |skill: &Skill| {
            self.named(&skill.name).any(|it| !it.is_copy && it.scope <= Scope::Plugin)
        };
        self.skills
            .iter()
            .filter(move |it| it.scope != Scope::Loose && !(it.is_copy && has_original(it)))
    }

    /// The skills that agents find for the document at `path`.
    pub fn visible_from<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Skill> {
        let confined = path::ancestors(path).filter_map(|base| self.by_base.get(base)).flatten();
        confined.chain(&self.unconfined).map(|&at| &self.skills[at as usize])
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Skill> + use<'a> {
        self.by_name.get(name).into_iter().flatten().map(|&at| &self.skills[at as usize])
    }

    /// The skill that `name` means in the document at `path`: the nearest one.
    pub fn find(&self, name: &str, path: &str) -> Option<&Skill> {
        let near = path::ancestors(path).find_map(|base| self.near.get(base)?.get(name));
        near.or_else(|| self.far.get(name)).map(|&at| &self.skills[at as usize])
    }

    /// The skill whose folder holds `path`.
    pub fn holding(&self, path: &str) -> Option<&Skill> {
        // A SKILL.md at the root does not make the whole project its pages.
        let mut folders = path::ancestors(path).filter(|it| !it.is_empty() || path == "SKILL.md");
        folders.find_map(|it| self.by_folder.get(it)).map(|&at| &self.skills[at as usize])
    }

    pub(crate) fn is_short_name(&self, name: &str) -> bool {
        self.short_names.contains(name)
    }

    pub(crate) fn is_group(&self, name: &str) -> bool {
        self.groups.contains(name)
    }

    /// The names of skills and commands, for finding what a misspelling meant.
    pub(crate) fn names(&self) -> &Names {
        let commands = self.commands.keys().filter(|name| !self.by_name.contains_key(*name));
        self.names.get_or_init(|| Names::new(self.by_name.keys().chain(commands).cloned()))
    }
}
