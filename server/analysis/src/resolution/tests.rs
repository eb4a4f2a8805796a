use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::testing::Project;

const PLUGINS: &str = r"
    //- craft/skills/tidy/SKILL.md
    //- craft/skills/rest/SKILL.md
    //- craft/skills/tests/SKILL.md
    //- craft/skills/a11y/SKILL.md
    //- build/config/a.yaml
    dev_skills:
      plugin_path: craft
      max_skills_per_dispatch: 2
      max_conditional_reviewers: 1
      always_include: [{ skill: tidy, reason: House style }]
      domain_mapping: { api: [rest, tidy], web: [layout], database: [tests] }
      validation_skills: { conditional: [{ domains: [web, api], skills: [tests] }] }
      conditional_review:
        - { domains: [mobile, web], focus: keyboard use, skill: a11y }
        - { domains: [web], focus: speed, skill: rest }
";

fn text(stage: Stage, domains: &[&str]) -> String {
    let project = Project::new(PLUGINS);
    let file = project.document("build/config/a.yaml");
    let path = |name: &str| skill_file(&project.index, file, name).unwrap();
    let selection = select(file.dev_skills.as_ref().unwrap(), stage, domains, |name| {
        project.index.exists(&path(name))
    });
    stage_text(&Default::default(), stage, &selection, path)
}

#[test]
fn a_missing_skill_keeps_its_slot() {
    let text = text(Stage::Implementation, &["web", "api", "database"]);
    assert!(text.ends_with("guidance.\n\n- **tidy**: `craft/skills/tidy/SKILL.md` — House style\n- **rest**: `craft/skills/rest/SKILL.md` — api\n"));
}

#[test]
fn no_domains_means_the_fallback_even_with_base_skills() {
    assert!(text(Stage::Implementation, &[]).starts_with("No domain-specific skills available — "));
    assert!(
        text(Stage::Documentation, &["api"]).starts_with("No documentation skills available — ")
    );
}

#[test]
fn validation_has_no_base_skills() {
    assert!(
        text(Stage::Validation, &["api"])
            .ends_with("upfront.\n\n- **tests**: `craft/skills/tests/SKILL.md` — api\n")
    );
}

#[test]
fn review_adds_reviewers_up_to_their_cap() {
    assert!(text(Stage::Review, &["web"]).ends_with(
        "style\n\n- **a11y**: `craft/skills/a11y/SKILL.md` — additional reviewer for keyboard use\n"
    ));
}

#[test]
fn a_story_hands_over_what_resolves() {
    let project = Project::new(
        "//- skills/a/SKILL.md\n//- skills/b/SKILL.md\n//- s.md\nRelevant Skills: b, gone, a, b, debug",
    );
    let result = hand_off(&project.index, project.document("s.md"));
    assert_eq!(result.files, ["skills/b/SKILL.md", "skills/a/SKILL.md"]);
    assert_eq!(result.names, ["debug"]);
    assert_eq!(result.warnings, ["`gone` on line 1 is left out: there is no such skill"]);
}

#[test]
fn a_story_without_skills_falls_back_to_the_index() {
    let project = Project::new(
        r"
        //- skills/sql.md
        //- skills/ui.md
        //- skill-index.md
        | Skill | Path | Trigger Keywords |
        |---|---|---|
        | Queries | skills/sql.md | migration, Data Model |
        | Screens | skills/ui.md | form |
        //- a.md
        Change the data model, for performance.
        //- b.md
        Nothing matches.
    ",
    );
    assert_eq!(hand_off(&project.index, project.document("a.md")).files, ["skills/sql.md"]);
    assert_eq!(hand_off(&project.index, project.document("b.md")).to_text(str::to_owned), "");
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    /// The steps one by one, on lists, against the single pass over parsed YAML.
    #[test]
    fn follows_the_stated_steps(
        enabled in prop::bool::weighted(0.9),
        cap in prop::option::of(0..5usize),
        base in vec("[a-h]", 0..3),
        mapping in vec(vec("[a-h]", 0..4), 4),
        detected in vec(0..5usize, 0..5),
        present in vec("[a-h]", 0..12),
    ) {
        let entries: Vec<String> = mapping.iter().enumerate().map(|(n, it)| format!("d{n}: {{ skills: {it:?} }}")).collect();
        let project = Project::new(&format!(
            "//- p/config/a.yaml\ndev_skills:\n  enabled: {enabled}\n  always_include: {base:?}\n  domain_mapping: {{ {} }}\n{}",
            entries.join(", "),
            cap.map(|cap| format!("  max_skills_per_dispatch: {cap}")).unwrap_or_default(),
        ));

        let mut list = base.clone();
        list.extend(detected.iter().filter_map(|&domain| mapping.get(domain)).flatten().cloned());
        let list: Vec<&String> = list.iter().enumerate().filter(|(at, it)| !list[..*at].contains(it)).map(|(_, it)| it).collect();
        let (mut expected, by_domain): (Vec<&String>, Vec<&String>) = list.into_iter().partition(|it| base.contains(it));
        expected.extend(by_domain.into_iter().take(cap.unwrap_or(3)));
        expected.retain(|it| present.contains(it) && enabled && !detected.is_empty());

        let domains: Vec<String> = detected.iter().map(|n| format!("d{n}")).collect();
        let domains: Vec<&str> = domains.iter().map(String::as_str).collect();
        let config = project.document("p/config/a.yaml").dev_skills.as_ref().unwrap();
        let selection = select(config, Stage::Implementation, &domains, |name| present.iter().any(|it| it == name));
        prop_assert_eq!(selection.skills.iter().map(|it| it.name).collect::<Vec<_>>(), expected);
    }
}
