use clap::CommandFactory;
use clap_complete::Shell;
use specls_analysis::rules::RULES;

use crate::Status;
use crate::failure::Failure;
use crate::output;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  specls completions bash > ~/.local/share/bash-completion/completions/specls"
)]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    // The parser itself takes any code, so that a wrong one gets a did-you-mean.
    let mut command = crate::args::Args::command().mut_subcommand("explain", |explain| {
        explain.mut_arg("code", |code| code.value_parser(RULES.map(|rule| rule.code)))
    });
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "specls", &mut script);
    output::print(&String::from_utf8_lossy(&script));
    Ok(Status::Passed)
}
