use clap::CommandFactory;
use clap_complete::Shell;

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
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::args::Args::command(), "specls", &mut script);
    output::print(&String::from_utf8_lossy(&script));
    Ok(Status::Passed)
}
