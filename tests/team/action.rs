//! The step of `action.yml` that runs the check.

use specls_syntax::Span;
use specls_syntax::yaml::{self, Node};

use super::{MISSPELLED, SKILL, VAGUE};
use crate::support::{Run, Sandbox, repository};

/// Runs the step as a runner would, with the action's defaults for the other inputs.
fn check(sandbox: &Sandbox, inputs: &[(&str, &str)]) -> Run {
    let text = std::fs::read_to_string(repository().join("action.yml")).unwrap();
    let action = yaml::parse(&text, Span::new(0, text.len())).root;
    fn field<'a>(node: &'a Node, key: &str) -> &'a str {
        node.get(key).and_then(Node::as_str).unwrap_or_default()
    }
    let steps = action.get("runs").unwrap().get("steps").unwrap().items();
    let step = steps.iter().find(|it| field(it, "id") == "check").unwrap();

    let installed = sandbox.home.join("specls/bin");
    if !installed.exists() {
        std::fs::create_dir_all(&installed).unwrap();
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_specls"), installed.join("specls")).unwrap();
    }
    let mut shell = sandbox.shell(&format!("set -eo pipefail\n{}", field(step, "run")));
    shell.env("RUNNER_TEMP", &sandbox.home).env("GITHUB_PATH", sandbox.home.join("path"));
    for (variable, value) in step.get("env").unwrap().entries() {
        let name =
            value.as_str().unwrap().trim_start_matches("${{ inputs.").trim_end_matches(" }}");
        let default = field(action.get("inputs").unwrap().get(name).unwrap(), "default");
        let given = inputs.iter().find(|(it, _)| *it == name).map(|(_, value)| *value);
        shell.env(variable.as_str().unwrap(), given.unwrap_or(default));
    }
    Run::of(&mut shell, "")
}

#[test]
fn annotates_and_writes_sarif_before_it_fails() {
    let sandbox = Sandbox::new(&[SKILL, ("a.md", MISSPELLED)]);
    let run = check(&sandbox, &[("sarif", "out.sarif")]);
    assert!(run.status == 1 && run.stdout.starts_with("::error file=a.md,"), "{}", run.stderr);
    assert!(sandbox.read("out.sarif").contains("loan-ruls"));
}

#[test]
fn passes_its_inputs_on() {
    let sandbox = Sandbox::new(&[SKILL, ("a.md", MISSPELLED), ("my specs/b.md", VAGUE)]);
    sandbox.run(&["check", "--write-baseline", "known.jsonl"]);
    assert_eq!(check(&sandbox, &[("path", "my specs")]).status, 0);
    assert_eq!(check(&sandbox, &[("path", "my specs"), ("strict", "true")]).status, 1);
    assert_eq!(check(&sandbox, &[("baseline", "known.jsonl")]).status, 0);
    assert_eq!(check(&sandbox, &[("strict", "yes")]).status, 2);
}
