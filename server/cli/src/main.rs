//! The `specls` command.

mod agent;
mod args;
mod commands;
mod failure;
mod frugal;
mod output;
mod revision;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};
use failure::Failure;

/// Whether a command that could run found all in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Passed,
    Failed,
}

fn main() -> ExitCode {
    let command = Args::parse().command;
    let level = std::env::var("SPECLS_LOG").ok().and_then(|level| level.parse().ok());
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(level.unwrap_or(tracing_subscriber::filter::LevelFilter::WARN))
        .init();
    let wants_envelope = command.wants_envelope();
    let result = match command {
        Command::Server(_) => return specls_lsp::serve(),
        Command::Check(args) => commands::check::run(&args),
        Command::List(args) => commands::list::run(&args),
        Command::Show(args) => commands::show::run(&args),
        Command::Why(args) => commands::why::run(&args),
        Command::Gate(args) => commands::gate::run(&args),
        Command::Resolve(args) => commands::resolve::run(&args),
        Command::Tag(args) => commands::tag::run(&args),
        Command::Trace(args) => commands::trace::run(&args),
        Command::Impact(args) => commands::impact::run(&args),
        Command::Explain(args) => commands::explain::run(&args),
        Command::Hook(args) => Ok(commands::hook::run(&args)),
        Command::Init(args) => commands::init::run(&args),
        Command::Mcp(args) => commands::mcp::run(&args),
        Command::Completions(args) => commands::completions::run(&args),
    };
    match result {
        Ok(Status::Passed) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(failure) => {
            Failure::report(&failure, wants_envelope);
            ExitCode::from(2)
        }
    }
}
