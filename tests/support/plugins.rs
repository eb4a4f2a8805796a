//! Two plugins: one configures the stages, and its sibling holds the skills.

use super::Sandbox;
use super::harbour::skill;

pub const CONFIG: &str = "plugins/yard/config/implementation-config.yaml";
pub const SUMMARY: &str = "specs/dock/.stage-summaries/stage-1-summary.md";

pub const CONFIG_TEXT: &str = "\
dev_skills:
  enabled: true
  plugin_path: crew
  max_skills_per_dispatch: 2
  always_include:
    - skill: safety
      reason: Life jackets
  domain_mapping:
    hull: { skills: [welding, safety] }
    engine: { skills: [diesel] }
    deck: { skills: [varnish] }
  conditional_review:
    - domains: [deck]
      focus: slippery planks
      skill: surveys
  documentation_skills:
    always: [charts]
    conditional:
      - domains: [engine]
        skills: [diesel]
";

pub fn project() -> Sandbox {
    let sandbox = Sandbox::new(&[
        ("plugins/yard/.claude-plugin/plugin.json", r#"{"name": "yard"}"#),
        ("plugins/crew/.claude-plugin/plugin.json", r#"{"name": "crew"}"#),
        (CONFIG, CONFIG_TEXT),
    ]);
    for name in ["safety", "welding", "diesel", "varnish", "surveys", "charts"] {
        sandbox.write(&format!("plugins/crew/skills/{name}/SKILL.md"), skill(name));
    }
    sandbox
}
