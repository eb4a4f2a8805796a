//! A small project about a harbour, which has no findings.

use super::Sandbox;

pub const TIDES: &str = ".claude/skills/tides/SKILL.md";
pub const SPEC: &str = "specs/requirements.md";
pub const STORY: &str = "stories/moor.md";

pub const SPEC_TEXT: &str = "\
# Requirements

### REQ-001: Book a berth
**Status**: Draft

**Acceptance Criteria**:
- A booking holds the berth for 24 hours
";

pub fn skill(name: &str) -> String {
    format!("---\nname: {name}\ndescription: All about {name}.\n---\n# Guide\n")
}

/// A story whose one skill is on line 8, counted from 0, from column 2.
pub fn story(skill: &str) -> String {
    format!(
        "# Moor a boat\n\n**Implements**: REQ-001\n\n## Acceptance Criteria\n- The berth shows `taken`\n\n## Relevant Skills\n- {skill}\n"
    )
}

pub fn project() -> Sandbox {
    Sandbox::new(&[
        (TIDES, &skill("tides")),
        (".claude/skills/knots/SKILL.md", &skill("knots")),
        (SPEC, SPEC_TEXT),
        (STORY, &story("tides")),
    ])
}

/// Adds 2ⁿ specs of a thousand sound requirements each.
pub fn double(sandbox: &Sandbox, n: u32) {
    let text: String = (1..=1_000).map(|nth| SPEC_TEXT.replace("001", &nth.to_string())).collect();
    (1 << n..2 << n).for_each(|nth| sandbox.write(&format!("more/{nth}/requirements.md"), &text));
}
