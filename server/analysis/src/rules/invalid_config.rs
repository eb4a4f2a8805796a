use super::{Context, Report, Rule};
use crate::finding::Severity;
use crate::model::FaultKind;
use crate::path;

pub static RULE: Rule = Rule {
    code: "invalid-config",
    severity: Severity::Error,
    is_completeness: false,
    page: "A skill configuration, a manifest or a sprint file is broken, or has a wrong shape.

A model that reads it will guess what was meant, and guess differently each time.

```yaml
dev_skills:
  max_skills_per_dispatch: many
  domain_mapping: [api]
```

Mend the line that is marked. The rest of the file is still read and checked.",
    check,
};

fn check(context: &Context<'_>, report: &mut Report) {
    let Context { index, document, .. } = context;
    // Any program may have a `config` folder, and the word "skills" in it.
    let is_foreign = || {
        path::is_yaml(&document.path)
            && document.planning().is_none()
            && !document.content().contains("dev_skills")
            && index.catalog().plugin_of(&document.path).is_none()
    };
    if !document.faults.is_empty() && !is_foreign() {
        report.add_faults(document, FaultKind::Config);
    }
    let Some(name) = document.dev_skills.as_ref().and_then(|it| it.plugin_path.as_ref()) else {
        return;
    };
    if let Some(plugin) =
        index.sibling_plugin(document).filter(|it| !path::is_outside(it) && !index.exists(it))
    {
        report.add(name.span, format!("no plugin lies at `{plugin}`, so none of these skills can be loaded; correct `plugin_path`"));
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn broken_yaml_is_one_finding_and_the_rest_is_read() {
        check(
            r"
            //- plugins/craft/skills/tidy/SKILL.md
            //- plugins/build/config/a.yaml
            dev_skills:
              plugin_path: craft
              note: [a, b
            //^^^^^^^^^^^ invalid-config
              always_include: [gone]
            //                 ^^^^ unresolved-skill
            //- app/config/game.yaml
            skills: [jump
        ",
        );
    }

    #[test]
    fn names_a_wrong_shape() {
        check(
            r"
            //- plugins/build/config/a.yaml
            dev_skills:
              plugin_path: crafts
            //             ^^^^^^ invalid-config
              max_skills_per_dispatch: many
            //                         ^^^^ invalid-config: `max_skills_per_dispatch` must be a whole number, 0 or more
              domain_mapping: [api]
            //                 ^^^ invalid-config
              always_includ: [tidy]
            //^^^^^^^^^^^^^ invalid-config: unknown key `always_includ`; did you mean `always_include`?
              always: [one, two]
        ",
        );
    }
}
