//! Resolves the name of a subagent, or of a plugin's part, and tells what else a name may stand for.

use specls_syntax::Span;

use super::{Index, Lookup, Missing};
use crate::model::Document;
use crate::model::mentions::{Mention, Sort};
use crate::path;
use crate::words::SKILL_WORDS;

impl Index {
    /// What a mention leads to, however doubtful it is.
    pub(crate) fn find_mention<'a>(&'a self, document: &Document, mention: &Mention) -> Lookup<'a> {
        let name = mention.reference.name.map(|it| document.slice(it));
        let agent = |name: &str| {
            let file = self.catalog().agent(name, &document.path)?;
            Some(Lookup::Found { file: file.to_string(), skill: None })
        };
        if let Some(found) = name.filter(|_| mention.of == Some(Sort::Agent)).and_then(agent) {
            return found;
        }
        match self.find_skill(document, &mention.reference) {
            // `@agent-name` calls the subagent `name`.
            Lookup::Missing(missing) => name
                .and_then(|it| agent(it.strip_prefix("agent-")?))
                .unwrap_or(Lookup::Missing(missing)),
            found => found,
        }
    }

    pub(crate) fn has_bom(&self, path: &str) -> bool {
        self.disk.has_bom(path)
    }

    /// Whether a skill needs no file in the project.
    pub(crate) fn is_provided(&self, name: &str) -> bool {
        let fits = |pattern: &String| match pattern.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == pattern,
        };
        SKILL_WORDS.bundled.has(name) || self.config.added.external_skills.iter().any(fits)
    }

    /// Whether the name is that of a page, a script, a folder or a plugin near the document.
    pub(crate) fn names_another_thing(&self, document: &Document, name: &str) -> bool {
        let catalog = self.catalog();
        let own = catalog.holding(&document.path).map(|it| it.folder());

        let is_beside = |folder: &str| {
            let places =
                ["", "workflows/", "rules/", "references/", ".claude/rules/", ".agent/workflows/"];
            places
                .iter()
                .any(|it| self.document(&path::join(folder, &format!("{it}{name}.md"))).is_some())
        };
        let has_script = |home: &str| {
            let folders = ["hooks", "workflows", "scripts"].map(|it| path::join(home, it));
            let mut folders = folders.iter().filter(|it| self.exists(it));
            folders.any(|folder| {
                ["sh", "py", "js", "ts"]
                    .iter()
                    .any(|it| self.exists(&format!("{folder}/{name}.{it}")))
            })
        };
        let plugin = catalog.plugin_of(&document.path).map(|it| &*it.root);
        catalog.plugins_named(name).next().is_some()
            || catalog.is_group(name)
            || own.is_some_and(|it| self.file_with(it, name, |_| true).is_some())
            || path::ancestors(&document.path).any(is_beside)
            || own.into_iter().chain(plugin).chain([".claude"]).any(has_script)
    }

    /// `plugin:name` may also name a subagent or a command. An unknown plugin is external.
    pub(super) fn qualified(
        &self,
        document: &Document,
        plugin: &str,
        name: &str,
        span: Span,
    ) -> Lookup<'_> {
        let catalog = self.catalog();
        let has_command =
            |name: &str| catalog.commands(name).find(|file| catalog.is_in_plugin(file, plugin));
        let has_skill = |name: &str| {
            let own = catalog
                .named(name)
                .filter(|it| it.plugin.is_some() && catalog.is_in_plugin(&it.file, plugin));
            own.min_by_key(|it| (!path::is_under(&document.path, &it.base), it.scope))
        };
        let last = name.rsplit(':').next().unwrap_or(name);
        if let Some(skill) = has_skill(name).or_else(|| has_skill(document.slice(span))) {
            return Lookup::skill(skill);
        }
        let command = [last, &name.replace(':', "-"), &format!("{plugin}-{name}")]
            .into_iter()
            .find_map(has_command)
            .or_else(|| catalog.commands(document.slice(span)).next())
            .map(|it| it.to_string());
        let parts = || catalog.plugins_named(plugin).flat_map(|it| &it.others);
        let listed = || {
            let file = |part: &String| match path::is_markdown(part) {
                true => (path::stem(part) == last).then(|| part.clone()),
                false => Some(path::join(part, &format!("{last}.md"))),
            };
            parts().filter_map(file).find(|it| self.document(it).is_some())
        };
        let workflow = || {
            let files = catalog
                .plugins_named(plugin)
                .map(|it| path::join(&it.root, &format!("workflows/{name}.js")));
            files.into_iter().find(|it| self.exists(it))
        };
        if let Some(file) = command.or_else(listed).or_else(workflow) {
            return Lookup::Found { file, skill: None };
        }
        let present = catalog.plugins_named(plugin).find(|it| !path::is_absolute(&it.root));
        let Some(present) = present.filter(|_| has_skill(last).is_none()) else {
            return Lookup::Unknown;
        };
        // A plugin can name other things too, such as its workflows and groups of skills.
        if catalog.is_group(name)
            || self.file_with(&present.root, name, |it| path::stem(it) == name).is_some()
        {
            return Lookup::Unknown;
        }
        let nearest = catalog
            .names()
            .nearest(name, |name| has_skill(name).is_some() || has_command(name).is_some());
        Lookup::Missing(Missing {
            span: document.span_of(name),
            name: name.to_owned(),
            within: Some(format!("the plugin `{plugin}`")),
            nearest: nearest.map(|it| (it.to_owned(), it.to_owned())),
            elsewhere: catalog.named(name).next().map(|it| it.folder().to_owned()),
            home: Some(path::join(&present.root, &format!("skills/{name}/SKILL.md"))),
        })
    }
}
