//! Resolves a reference to a skill by its name. Paths are in `skill_paths`.

use specls_syntax::Span;

use super::{Index, Scope, Skill};
use crate::model::{Document, Origin, Role, SkillRef};
use crate::path;
use crate::read::skills::config::in_config_folder;
use crate::spelling::{did_you_mean, is_near_miss, slug};

/// How many of a skill's files are offered or suggested.
const MAX_PAGES: usize = 1_000;

#[derive(Clone, Debug)]
pub enum Lookup<'a> {
    /// The file that gets loaded. A flat `.md` or a command is part of no skill.
    Found {
        file: String,
        skill: Option<&'a Skill>,
    },
    /// The path is gone, but a skill of that name lives elsewhere.
    Moved {
        skill: &'a Skill,
        /// What to write instead.
        path: String,
        /// There is no other skill that it could be.
        is_certain: bool,
    },
    Missing(Missing),
    /// Built in, external, or perhaps no reference at all.
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Missing {
    /// The name or the path at fault.
    pub span: Span,
    pub name: String,
    /// Where it was looked for, when that is one skill or plugin.
    pub within: Option<String>,
    /// The nearest name, and the text to put at `span` for it.
    pub nearest: Option<(String, String)>,
    /// A skill of that name that is out of this reference's reach.
    pub elsewhere: Option<String>,
    /// Where its SKILL.md would be.
    pub home: Option<String>,
}

impl<'a> Lookup<'a> {
    pub(super) fn skill(skill: &'a Skill) -> Self {
        Lookup::Found { file: skill.file.to_string(), skill: Some(skill) }
    }
}

impl Index {
    /// Of what may be no reference at all, only a slip of a real name is missing.
    pub fn look_up<'a>(&'a self, document: &Document, reference: &SkillRef) -> Lookup<'a> {
        let is_doubtful = reference.origin == Origin::Prose
            || reference.origin == Origin::Qualified && document.role != Role::Guide;
        match self.find_skill(document, reference) {
            Lookup::Missing(Missing { nearest: None, .. }) | Lookup::Moved { .. }
                if is_doubtful =>
            {
                Lookup::Unknown
            }
            lookup => lookup,
        }
    }

    pub(super) fn find_skill<'a>(
        &'a self,
        document: &Document,
        reference: &SkillRef,
    ) -> Lookup<'a> {
        let in_plugin_config = || {
            let plugin = self.catalog().plugin_of(&document.path);
            plugin
                .and_then(|it| path::below(&document.path, &it.root))
                .is_some_and(in_config_folder)
        };
        match (reference.path, reference.name) {
            _ if reference.origin == Origin::PluginConfig && !in_plugin_config() => Lookup::Unknown,
            (Some(path), _) => self.by_path(document, reference, path),
            (None, Some(name)) => self.by_name(document, name, reference.origin),
            (None, None) => Lookup::Unknown,
        }
    }

    /// The plugin that a configuration's `plugin_path` names.
    pub fn sibling_plugin(&self, configuration: &Document) -> Option<String> {
        let name = &configuration.dev_skills.as_ref()?.plugin_path.as_ref()?.text;
        let config =
            path::ancestors(&configuration.path).find(|it| path::file_name(it) == "config");
        let plugin = self.catalog().plugin_of(&configuration.path).map(|it| &*it.root);
        let own = config.map(path::parent).or(plugin).unwrap_or(configuration.folder());
        Some(path::join(own, &format!("../{name}")))
    }

    fn by_name<'a>(&'a self, document: &Document, span: Span, origin: Origin) -> Lookup<'a> {
        let (catalog, name) = (self.catalog(), document.slice(span));
        if origin == Origin::DevSkills
            && let Some(plugin) = self.sibling_plugin(document)
        {
            return self.in_sibling(&plugin, name, span);
        }
        if let Some((plugin, name)) = name.split_once(':') {
            return match self.qualified(document, plugin, name, span) {
                Lookup::Missing(_) if self.is_provided(document.slice(span)) => Lookup::Unknown,
                lookup => lookup,
            };
        }
        if let Some((skill, page)) = name.split_once('/') {
            return self.page(document, skill, page, origin);
        }
        let is_title = name.contains(' ') || span.within_any(&document.skill_sections);
        let slug = (is_title && catalog.named(name).next().is_none()).then(|| slug(name));
        let name = slug.as_deref().unwrap_or(name);
        let is_reached =
            |it: &&Skill| origin == Origin::Prose || it.is_within_reach_of(&document.path);
        let skill =
            catalog.find(name, &document.path).or_else(|| catalog.named(name).find(is_reached));
        if let Some(skill) = skill.filter(|it| it.scope != Scope::User) {
            return Lookup::skill(skill);
        }
        if let Some(file) = catalog.command(name, &document.path, |file| !path::is_absolute(file)) {
            return Lookup::Found { file: file.to_string(), skill: None };
        }
        if self.is_provided(name) {
            return Lookup::Unknown;
        }
        if let Some(found) = skill.map(Lookup::skill).or_else(|| {
            Some(Lookup::Found { file: catalog.commands(name).next()?.to_string(), skill: None })
        }) {
            return found;
        }
        let elsewhere = catalog.named(name).next().map(|it| it.folder().to_owned());
        let nearest = match origin {
            Origin::Prose => self.near_miss(document, name).filter(|_| elsewhere.is_none()),
            _ => self.nearest(document, name),
        };
        let nearest = nearest.map(|it| (it.to_owned(), it.to_owned()));
        Lookup::Missing(Missing {
            span,
            name: name.to_owned(),
            within: None,
            nearest,
            elsewhere,
            home: (origin != Origin::Prose).then(|| self.home_for(document, name)),
        })
    }

    /// Where a new skill would go: beside the document's own, or where its others are.
    pub(crate) fn home_for(&self, document: &Document, name: &str) -> String {
        let own = self.catalog().holding(&document.path).filter(|it| it.folder() != it.base);
        let other =
            || self.catalog().visible_from(&document.path).next().filter(|it| it.is_confined);
        let folder = own.or_else(other).map_or(".claude/skills", |it| path::parent(it.folder()));
        path::join(folder, &format!("{name}/SKILL.md"))
    }

    pub(crate) fn nearest(&self, document: &Document, name: &str) -> Option<&str> {
        let is_real = |name: &str| {
            self.catalog()
                .find(name, &document.path)
                .is_some_and(|it| it.scope != Scope::Loose && it.name == name)
        };
        self.catalog().names().nearest(name, is_real)
    }

    /// A skill or command of this project that `name` is surely a slip for.
    pub(super) fn near_miss(&self, document: &Document, name: &str) -> Option<&str> {
        let catalog = self.catalog();
        let is_real = |name: &str| {
            catalog
                .find(name, &document.path)
                .is_some_and(|it| it.scope <= Scope::Plugin && it.name == name)
                || catalog.commands(name).any(|file| file.starts_with(".claude/commands/"))
        };
        // A toolkit's own files, and those made from its templates, say `/kit.plan` whatever that is
        // installed as.
        let is_neutral = name.split_once('.').is_some_and(|(kit, _)| {
            document.role == Role::Companion
                || document.path.contains(".specify/")
                || document.path.contains(&format!("/{kit}-"))
        });
        if is_neutral || !catalog.has_own || name.len() < 8 && !name.contains(['.', '_']) {
            return None;
        }
        // It gives both `$kit-plan` and `/kit.plan`, for whichever agent is at work.
        let is_other_spelling = |it: &str| {
            let spellings = [it, name].map(|it| it.replace('.', "-"));
            spellings[0] == spellings[1]
                && document.content().lines().any(|line| line.contains(it) && line.contains(name))
        };
        let is_slip = |it: &&str| is_near_miss(name, it) && is_real(it) && !is_other_spelling(it);
        catalog.names().neighbours(name).filter(is_slip).min()
    }

    fn in_sibling(&self, plugin: &str, name: &str, span: Span) -> Lookup<'_> {
        let catalog = self.catalog();
        let folder = path::join(plugin, "skills");
        let file = format!("{folder}/{name}/SKILL.md");
        if self.exists(&file) {
            return Lookup::Found { skill: catalog.holding(&file), file };
        }
        if !self.exists(plugin) {
            // One finding on `plugin_path` says it all.
            return Lookup::Unknown;
        }
        let nearest = catalog
            .names()
            .nearest(name, |name| catalog.named(name).any(|it| path::is_under(&it.file, &folder)));
        Lookup::Missing(Missing {
            span,
            name: name.to_owned(),
            within: Some(format!("the plugin `{}`", path::file_name(plugin))),
            nearest: nearest.map(|it| (it.to_owned(), it.to_owned())),
            elsewhere: catalog.named(name).next().map(|it| it.folder().to_owned()),
            home: Some(file).filter(|file| !path::is_outside(file)),
        })
    }

    /// `skill/page`, or a skill in a grouping folder.
    fn page<'a>(
        &'a self,
        document: &Document,
        name: &str,
        page: &str,
        origin: Origin,
    ) -> Lookup<'a> {
        let lookup = self.by_name(document, document.span_of(name), origin);
        let Lookup::Found { skill: Some(skill), .. } = lookup else {
            let grouped = self.catalog().find(path::file_name(page), &document.path);
            return grouped.map_or(lookup, Lookup::skill);
        };
        let stem = path::file_name(page);
        match self.file_with(skill.folder(), stem, |it| is_page(it) && path::stem(it) == stem) {
            Some(file) => Lookup::Found { file: file.to_string(), skill: Some(skill) },
            None if origin == Origin::Prose
                || skill.is_copy
                || skill.scope == Scope::User
                || self.exists(&path::join(skill.folder(), page)) =>
            {
                lookup
            }
            None => {
                self.missing_page(skill, document.span_of(page), page, |nearest| nearest.to_owned())
            }
        }
    }

    /// The Markdown files beside a SKILL.md.
    pub fn pages<'a>(&'a self, skill: &Skill) -> impl Iterator<Item = &'a str> + use<'a> {
        let files = self.paths_under(skill.folder()).take(MAX_PAGES);
        files.map(|it| &**it).filter(|it| is_page(it))
    }

    pub(super) fn missing_page(
        &self,
        skill: &Skill,
        span: Span,
        page: &str,
        respell: impl Fn(&str) -> String,
    ) -> Lookup<'_> {
        let nearest = did_you_mean(page, self.pages(skill).map(path::stem));
        let (within, nearest) = (
            Some(format!("the skill `{}`", skill.name)),
            nearest.map(|it| (it.to_owned(), respell(it))),
        );
        Lookup::Missing(Missing {
            span,
            name: page.to_owned(),
            within,
            nearest,
            ..Missing::default()
        })
    }
}

fn is_page(file: &str) -> bool {
    path::is_markdown(file) && !path::is_skill_file(file)
}
