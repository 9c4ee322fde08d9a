//! The `objlens` command.

mod article;
mod commands;
mod corpus;
mod output;
mod parallel;
mod report;
mod session;
mod stepping;

use std::process::ExitCode;

use clap::Parser;
use objlens::Error;

fn main() -> ExitCode {
    let command = commands::Command::parse();
    match objlens::on_large_stack(|| command.run()).flatten() {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Exit(status)) => status.into(),
        Err(error) => {
            output::warn(&error);
            error.exit_code().into()
        }
    }
}
