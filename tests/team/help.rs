//! `explain`, `completions` and `--help`.

use specls_analysis::rules::RULES;

use crate::support::Sandbox;

#[test]
fn explain_lists_the_rules_and_prints_each_page() {
    let sandbox = Sandbox::new(&[]);
    let list = sandbox.run(&["explain"]).stdout;
    let codes: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(codes, RULES.map(|rule| rule.code));
    for rule in RULES {
        assert_eq!(sandbox.run(&["explain", rule.code]).stdout, rule.to_markdown());
    }
    let run = sandbox.run(&["explain", "placeholdr"]);
    assert!(
        run.status == 2 && run.stderr.contains("did you mean `placeholder`?"),
        "{}",
        run.stderr
    );
}

#[test]
fn each_shell_gets_a_script_with_the_flags() {
    let sandbox = Sandbox::new(&[]);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&["completions", shell]).stdout.contains("write-baseline"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_rules_code() {
    let script = r#"eval "$(specls completions bash)"
        COMP_WORDS=(specls explain vag) COMP_CWORD=2
        _specls specls vag explain
        echo "${COMPREPLY[@]}""#;
    let run = crate::support::Run::of(&mut Sandbox::new(&[]).shell(script), "");
    assert_eq!(run.stdout, "vague-criteria\n", "{}", run.stderr);
}

/// With `--help` after it, an example is parsed and not run.
#[test]
fn each_command_has_examples_whose_flags_exist() {
    let sandbox = Sandbox::new(&[]);
    let help = sandbox.run(&["--help"]).stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = lines.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|it| !["help", "server"].contains(it)).collect();
    assert!(commands.contains(&"check"), "{help}");
    for command in commands {
        let help = sandbox.run(&[command, "--help"]).stdout;
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}"));
        for example in examples.lines().filter_map(|line| line.strip_prefix("  specls ")) {
            let words = example.split(' ').take_while(|word| !["", ">", "|"].contains(word));
            let run = sandbox.run(&words.chain(["--help"]).collect::<Vec<_>>());
            assert_eq!(run.status, 0, "{example}: {}", run.stderr);
        }
    }
}
