use specls_analysis::rules::{self, RULES};

use crate::Status;
use crate::failure::Failure;
use crate::output;

/// Print a rule's page: what it finds, why that matters and how to mend it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  specls explain missing-criteria")]
pub struct Args {
    /// The rule's code [default: list all rules]
    code: Option<String>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    match &args.code {
        Some(code) => output::print(
            &rules::find(code)
                .ok_or_else(|| Failure::parameter(rules::unknown(code), ""))?
                .to_markdown(),
        ),
        None => output::print(
            &RULES
                .map(|it| format!("{:24}{:9}{}\n", it.code, it.severity.name(), it.summary()))
                .concat(),
        ),
    }
    Ok(Status::Passed)
}
