//! Where people name skills, and what only looks like it.

use crate::testing::{Project, check};
use crate::{Severity, path};

const LIBRARY: &str = "            //- .claude/skills/loan-rules/SKILL.md
            //- .claude/skills/hold-queue/SKILL.md
            //- .claude/agents/shelf-checker.md
            ---
            name: shelf-checker
            ---
            //- .claude/agents/card-printer.md
            //- plugins/desk/.claude-plugin/plugin.json
            {\"name\": \"desk\"}
            //- plugins/desk/skills/open-desk/SKILL.md";

#[track_caller]
fn in_library(files: &str) -> Project {
    check(&format!("{LIBRARY}{files}"))
}

#[test]
fn a_list_or_a_table_of_skills_has_a_dead_entry() {
    in_library(
        r"
            //- .claude/skills/renew/SKILL.md
            ## Related Skills
            - **loan-rules** - Due dates
            - **late-fees** - What it costs
            //  ^^^^^^^^^ unresolved-skill: no skill named `late-fees`; create it or remove the reference
            - /hold-qeue: Who is next
            // ^^^^^^^^^ unresolved-skill: no skill named `hold-qeue`; did you mean `hold-queue`?
            ## See also
            `loan-rules` is the place to start.
            1. `loan-rules`
            2. `hold-queue`
            3. `book-vans`
            //  ^^^^^^^^^ unresolved-skill
            //- README.md
            | Need | Skill | Agent |
            |---|---|---|
            | Lend | loan-rules, lost-books | `shelf-checker` |
            //                   ^^^^^^^^^^ unresolved-skill
            | Mend | none | `book-binder` |
            //               ^^^^^^^^^^^ unresolved-agent: no subagent named `book-binder`; create it or remove the reference
            | Else | all | `general-purpose` |

            **Skills:** `hold-queue`, `fines`
            //                         ^^^^^ unresolved-skill
        ",
    );
}

#[test]
fn a_label_alone_or_a_short_name_is_only_a_note() {
    let project = in_library(
        r"
            //- .claude/skills/desk-night-shift/SKILL.md
            ## Related skills
            - `book-vans` - Deliveries
            // ^^^^^^^^^ unresolved-skill
            ## Other skills
            - `loan-rules`
            - `night-shift`
            // ^^^^^^^^^^^ unresolved-skill
        ",
    );
    let findings = project.findings(".claude/skills/desk-night-shift/SKILL.md");
    assert!(findings.iter().all(|it| it.severity == Severity::Info));
}

#[test]
fn front_matter_names_skills_and_a_subagent() {
    in_library(
        r"
            //- .claude/skills/renew/SKILL.md
            ---
            agent: night-porter
            //     ^^^^^^^^^^^^ unresolved-agent
            depends-on: [loan-rules, late-fees]
            //                       ^^^^^^^^^ unresolved-skill
            dependencies: [python3, label-printer]
            metadata:
              related-skills: fines, other:thing, pdf
            //                ^^^^^ unresolved-skill
            ---
        ",
    );
}

#[test]
fn calls_name_skills_and_subagents_also_in_a_prompt() {
    in_library(
        r#"
            //- .claude/commands/close.md
            Load the `late-fees` skill, then ask the **shelf-checker** agent.
            //        ^^^^^^^^^ unresolved-skill
            ```
            Skill(skill: "desk:open-desk")
            Skill("desk:shut-desk")
            //          ^^^^^^^^^ unresolved-skill: the plugin `desk` has no skill named `shut-desk`; create it or remove the reference
            Task(subagent_type="night-porter")
            //                  ^^^^^^^^^^^^ unresolved-agent
            Task(subagent_type="card-printer")
            Task(subagent_type="Explore")
            ```
        "#,
    );
}

#[test]
fn manifests_list_what_is_not_there() {
    in_library(
        r#"
            //- .claude-plugin/marketplace.json
            {"plugins": [
              {"name": "desk", "source": "./plugins/desk", "skills": [
                "./skills/open-desk", "./skills/shut-desk", "./plugins/desk/skills/open-desk"]},
            //                         ^^^^^^^^^^^^^^^^^^ unresolved-skill
            //                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ stale-skill-path: this path does not exist; the skill `open-desk` is at `./skills/open-desk`
              {"name": "vans", "source": "./plugins/vans", "agents": ["./driver.md"]},
            //                            ^^^^^^^^^^^^^^ broken-link
              {"name": "far", "source": {"source": "github", "repo": "a/b"}, "skills": "./far"}]}
            //- .claude/skills/skill-rules.json
            {"skills": {"loan-rules": {"type": "by-word"}, "fines": {}}}
            //                                              ^^^^^ unresolved-skill
        "#,
    );
}

#[test]
fn broken_json_is_one_finding_and_the_rest_is_checked() {
    in_library(
        r#"
            //- plugins/vans/.claude-plugin/plugin.json
            {
              "name": "vans"
              "skills": ["./gone"]
            //^^^^^^^^^^^^^^^^^^^^ invalid-config: this is not valid JSON, so an agent cannot load it: expected `,` or `}`
            //            ^^^^^^ unresolved-skill
            }
            //- CLAUDE.md
            Run /vans:drive.
            //        ^^^^^ unresolved-skill
        "#,
    );
    for text in ["[".repeat(100_000), "{\"a\": \"é".into(), "{} }\n\n".into()] {
        let project = Project::new(&format!("//- skill-rules.json\n{text}"));
        assert_eq!(project.findings("skill-rules.json").len(), 1);
    }
}

#[test]
fn every_page_of_a_skill_has_its_links_and_paths_checked() {
    check(
        r"
            //- team/stock/count/SKILL.md
            //- team/desk/lend/scripts/stamp.py
            //- team/desk/lend/references/Fines.md
            See [it](../count/SKILL.md) and [it](fines.md).
            //       ^^^^^^^^^^^^^^^^^ stale-skill-path
            //                                   ^^^^^^^^ broken-link: `fines.md` does not exist; the file is spelt `Fines.md`
            //- team/desk/lend/SKILL.md
            Ask [count](../count/) first.
            //          ^^^^^^^^^ stale-skill-path: this path does not exist; the skill `count` is at `../../stock/count/`
            Run `scripts/stamp.py`. Then run `scripts/print.py`, and mend `src/app.py`.
            //                                ^^^^^^^^^^^^^^^^ broken-link

            Save the result as `references/today.md`.
            //- team/desk/lend/assets/letter.md
            See [our prices](prices.md).
        ",
    );
}

#[test]
fn a_path_on_a_further_page_is_a_note_unless_an_agent_is_sent_there() {
    let project = check(
        r"
            //- skills/lend/SKILL.md
            //- skills/lend/references/layout.md
            - `references/layout.md`
            - `references/fines.md`
            // ^^^^^^^^^^^^^^^^^^^ broken-link

            Read `references/holds.md`.
            //    ^^^^^^^^^^^^^^^^^^^ broken-link
        ",
    );
    let findings = project.findings("skills/lend/references/layout.md");
    assert_eq!([findings[0].severity, findings[1].severity], [Severity::Info, Severity::Warning]);
}

#[test]
fn only_the_last_clause_leads_into_a_table() {
    in_library(
        r"
            //- CLAUDE.md
            This replaced the old page; use it for each task.

            | Need | Skill |
            |---|---|
            | Dates | `loan-rules` |
            | Fines | `late-fees` |
            //         ^^^^^^^^^ unresolved-skill
        ",
    );
}

#[test]
fn paths_to_skills_and_imports_are_checked() {
    in_library(
        r"
            //- CLAUDE.md
            Read `.claude/skills/desk/loan-rules/SKILL.md` and `.claude/skills/fines/`.
            //    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ stale-skill-path
            //                                                  ^^^^^^^^^^^^^^^^^^^^^ unresolved-skill
            See @docs/hours.md, ask @ada, and type `@docs/any.md`.
            //   ^^^^^^^^^^^^^ broken-link

            The plugin's copy lands in `.claude/skills/open-desk/SKILL.md`.
            Create `.claude/skills/jam/SKILL.md`. Both skills/agents load, as do skills/rules/hooks.
        ",
    );
}

#[test]
fn what_is_meant_to_be_absent_is_left_alone() {
    in_library(
        r"
            //- CLAUDE.md
            | Old command | Command |
            |---|---|
            | `/desk:start` | `/desk:open-desk` |

            The token has the scopes `desk:read` and `desk:write`, and emits `<desk:note/>`.

            For example, use the `jam-making` skill.

            ## Skills
            - `loan-rules`
            - `hold-queue`
            - `book-vans` (planned)
            - `payroll-run` - When installed
            - `dataviz`
            - `bank:transfer`
            - read-only: nothing is changed

            | Tool | Use |
            |---|---|
            | `loan-rules` | Dates |
            | `hold-queue` | Turns |
            | `jq` | Files |

            ## Changelog
            Load the `old-cards` skill.
            ## Night
            Run /desk:count-up.
            //- plugins/desk/workflows/count-up.js
            //- docs/plans/vans.md
            ## Skills
            - `loan-rules`
            - `book-vans`
        ",
    );
}

#[test]
fn a_setting_names_more_external_skills() {
    check(
        r"
            //- specls.toml
            external-skills = ['house-style', 'team-*']
            //- story.md
            Relevant Skills: house-style, team-review, doctor, fines
            //                                                 ^^^^^ unresolved-skill
        ",
    );
}

#[test]
fn a_subagent_can_preload_only_what_claude_code_loads() {
    in_library(
        r"
            //- .claude/skills/wipe/SKILL.md
            ---
            disable-model-invocation: true
            ---
            //- .codex/skills/sort/SKILL.md
            ---
            name: sort
            ---
            //- .claude/agents/clerk.md
            ---
            skills: loan-rules, wipe, sort, shelf-checker
            //                  ^^^^ unresolved-skill
            //                        ^^^^ unresolved-skill: `sort` is only in `.codex/skills`, which Claude Code does not read; copy or link it into `.claude/skills`
            //                              ^^^^^^^^^^^^^ unresolved-skill: `shelf-checker` is a subagent, and `skills` loads only skills; remove it
            ---
        ",
    );
}

#[test]
fn nested_skills_and_a_plugins_own_skill_resolve() {
    check(
        r#"
            //- apps/desk/.claude/skills/receipts/SKILL.md
            //- plugins/scales-v2/.claude-plugin/plugin.json
            {"name": "scales", "commands": ["./seasonal/"]}
            //- plugins/scales-v2/seasonal/advent.md
            //- plugins/scales-v2/SKILL.md
            ---
            name: weigh
            ---
            //- docs/story.md
            Relevant Skills: receipts, scales:weigh, scales:advent
        "#,
    );
}

#[test]
fn one_prefix_on_many_names_is_one_note() {
    let skill = |name| format!("//- skills/{name}/SKILL.md\n---\nname: desk-{name}\n---\n");
    let project = Project::new(&["a", "b", "c", "d"].map(skill).concat());
    let findings = project.index.documents().flat_map(|it| project.findings(&it.path));
    assert_eq!(findings.map(|it| it.severity).collect::<Vec<_>>(), [Severity::Info]);
}

#[test]
fn front_matter_is_needed_only_where_an_agent_needs_it() {
    let project =
        Project::new("//- .claude/skills/a/SKILL.md\n# A\n//- .codex/skills/b/SKILL.md\n# B");
    let faulty = project.index.documents().filter(|it| !project.findings(&it.path).is_empty());
    assert_eq!(faulty.map(|it| path::file_name(it.folder())).collect::<Vec<_>>(), ["b"]);
}
