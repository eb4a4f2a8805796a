//! The `dev_skills` section of a plugin's configuration. A wrong shape is a fault, and the rest
//! is still read.

use specls_syntax::yaml::{Node, Value};

use crate::model::{DevSkills, Document, Fault, FaultKind, Origin, Pick, Picks, SkillRef, Word};
use crate::spelling::did_you_mean;

const DEFAULT_CAP: usize = 3;
const KEYS: [&str; 9] = [
    "enabled",
    "max_skills_per_dispatch",
    "max_conditional_reviewers",
    "plugin_path",
    "always_include",
    "domain_mapping",
    "conditional_review",
    "validation_skills",
    "documentation_skills",
];

pub fn read(section: &Node, document: &mut Document) {
    let mut reader = Reader { faults: Vec::new() };
    let mut config = DevSkills { enabled: true, max_skills: DEFAULT_CAP, ..DevSkills::default() };
    for (key, value) in reader.entries("dev_skills", section, &KEYS) {
        match key {
            "enabled" => config.enabled = reader.flag(key, value).unwrap_or(true),
            "max_skills_per_dispatch" => {
                config.max_skills = reader.count(key, value).unwrap_or(DEFAULT_CAP)
            }
            "max_conditional_reviewers" => config.max_reviewers = reader.count(key, value),
            "plugin_path" => config.plugin_path = reader.word(key, value),
            "always_include" => config.implementation.always = reader.always(key, value),
            "domain_mapping" => config.implementation.conditional = reader.conditional(key, value),
            "conditional_review" => config.review = reader.conditional(key, value),
            "validation_skills" => config.validation = reader.stage(key, value),
            "documentation_skills" => config.documentation = reader.stage(key, value),
            _ => {}
        }
    }
    let skills = config
        .picks()
        .flat_map(|pick| &pick.skills)
        .filter(|it| !it.text.contains(['{', '<', '[', '$']));
    document.skill_refs.extend(skills.map(|skill| SkillRef::named(skill.span, Origin::DevSkills)));
    document.faults.extend(reader.faults);
    document.dev_skills = Some(Box::new(config));
}

struct Reader {
    faults: Vec<Fault>,
}

impl Reader {
    /// An empty value is still being typed, or means none.
    fn expected(&mut self, key: &str, node: &Node, shape: &str) {
        let first =
            node.entries().first().map(|(key, _)| key).or(node.items().first()).unwrap_or(node);
        if !matches!(node.value, Value::Null) {
            self.faults.push(Fault::new(
                FaultKind::Config,
                first.span,
                format!("`{key}` must be {shape}"),
            ));
        }
    }

    /// A map's entries. Plugins may add keys, so only a slip for a known one is a fault.
    fn entries<'a>(
        &mut self,
        key: &str,
        map: &'a Node,
        known: &[&str],
    ) -> Vec<(&'a str, &'a Node)> {
        if !matches!(map.value, Value::Map(_)) {
            self.expected(key, map, &format!("a map with keys such as `{}`", known[0]));
        }
        let mut entries = Vec::new();
        for (name, value) in map.entries() {
            let Some(text) = name.as_str() else { continue };
            let meant = did_you_mean(text, known.iter().copied());
            if let Some(meant) = meant
                .filter(|meant| map.get(meant).is_none() && strsim::osa_distance(text, meant) <= 2)
            {
                let message = format!("unknown key `{text}`; did you mean `{meant}`?");
                let fix = Some(("Correct the key", name.span, meant.to_owned()));
                self.faults
                    .push(Fault { fix, ..Fault::new(FaultKind::Config, name.span, message) });
            }
            entries.push((text, value));
        }
        entries
    }

    fn parsed<T>(
        &mut self,
        key: &str,
        node: &Node,
        shape: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Option<T> {
        let value = node.as_str().and_then(parse);
        if value.is_none() {
            self.expected(key, node, shape);
        }
        value
    }

    fn flag(&mut self, key: &str, node: &Node) -> Option<bool> {
        self.parsed(key, node, "`true` or `false`", |text| match &*text.to_lowercase() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        })
    }

    fn count(&mut self, key: &str, node: &Node) -> Option<usize> {
        self.parsed(key, node, "a whole number, 0 or more", |text| text.parse().ok())
    }

    fn word(&mut self, key: &str, node: &Node) -> Option<Word> {
        let text = self.parsed(key, node, "a name", |text| Some(text.to_owned()))?;
        Some(Word { text, span: node.span }).filter(|word| !word.text.is_empty())
    }

    /// A list of names, or one name.
    fn words(&mut self, key: &str, node: &Node) -> Vec<Word> {
        match &node.value {
            Value::List(items) => items
                .iter()
                .filter_map(|item| self.word(key, item.get("skill").unwrap_or(item)))
                .collect(),
            Value::Scalar { text, .. } if !text.contains(',') => {
                self.word(key, node).into_iter().collect()
            }
            _ => {
                self.expected(key, node, "a list of names, such as `[a, b]`");
                Vec::new()
            }
        }
    }

    fn pick(&mut self, key: &str, node: &Node) -> Pick {
        if !matches!(node.value, Value::Map(_)) {
            return Pick { skills: self.words(key, node), ..Pick::default() };
        }
        let mut pick = Pick::default();
        let has_skills = node.get("skill").or(node.get("skills")).is_some();
        let known: &[&str] =
            if has_skills { &["domains"] } else { &["skills", "skill", "domains"] };
        for (key, value) in self.entries(key, node, known) {
            match key {
                "skill" | "skills" => pick.skills = self.words(key, value),
                "domains" => pick.domains = self.words(key, value),
                "reason" | "focus" => pick.note = value.as_str().map(str::to_owned),
                _ => {}
            }
        }
        pick
    }

    fn always(&mut self, key: &str, node: &Node) -> Vec<Pick> {
        if !matches!(node.value, Value::List(_)) {
            self.expected(key, node, "a list");
        }
        node.items().iter().map(|item| self.pick(key, item)).collect()
    }

    /// A list of `{domains, skills}`, or a map by domain.
    fn conditional(&mut self, key: &str, node: &Node) -> Vec<Pick> {
        const SHAPE: &str = "a map by domain, or a list of entries with `domains` and `skills`";
        let mut picks = Vec::new();
        if node.as_str().is_some() {
            self.expected(key, node, SHAPE);
        }
        for item in node.items() {
            match item.value {
                Value::Map(_) if key != "domain_mapping" => picks.push(self.pick(key, item)),
                _ if key == "domain_mapping" => {
                    self.expected(key, item, "a map by domain, not a list");
                    break;
                }
                _ => self.expected(key, item, SHAPE),
            }
        }
        for (domain, value) in node.entries() {
            let pick = self.pick("skills", value);
            picks.push(Pick { domains: self.word(key, domain).into_iter().collect(), ..pick });
        }
        picks
    }

    fn stage(&mut self, key: &str, node: &Node) -> Picks {
        let mut picks = Picks::default();
        if let Some(first) = node.items().first() {
            match first.get("domains") {
                Some(_) => picks.conditional = self.conditional(key, node),
                None => picks.always = self.always(key, node),
            }
            return picks;
        }
        for (key, value) in self.entries(key, node, &["conditional", "always"]) {
            match key {
                "always" => picks.always = self.always(key, value),
                "conditional" => picks.conditional = self.conditional(key, value),
                _ => {}
            }
        }
        picks
    }
}
