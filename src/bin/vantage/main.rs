//! The command line. It parses, calls the library and prints.

mod arguments;
mod assets;
mod capture;
mod classify;
mod collection;
mod disk;
mod explore;
mod inspect;
mod library;
mod models;
mod object;
mod output;
mod plan;
mod progress;
mod render;
mod study;
mod train;

use clap::{Parser, Subcommand};
use output::Output;
use std::process::ExitCode;

/// The system's allocator hands each view's images back to the kernel, which can take as long as the work itself.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Recognise an object from depth views, and choose the views worth taking.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Inspect),
    Render(render::Render),
    Classify(classify::Classify),
    Explore(explore::Explore),
    Plan(plan::Plan),
    /// Make a library of views to recognise objects by
    #[command(subcommand)]
    Library(library::Command),
    /// Rerun the papers' experiments, and ours
    #[command(subcommand)]
    Study(study::Command),
    Assets(assets::Assets),
    /// Fit the models that Vantage ships
    #[command(subcommand)]
    Train(train::Command),
}

fn main() -> ExitCode {
    let Arguments { command, output } = Arguments::parse();
    let result = match command {
        Command::Inspect(command) => command.run(output),
        Command::Render(command) => command.run(output),
        Command::Classify(command) => command.run(output),
        Command::Explore(command) => command.run(output),
        Command::Plan(command) => command.run(output),
        Command::Library(command) => command.run(output),
        Command::Study(command) => command.run(output),
        Command::Assets(command) => command.run(output),
        Command::Train(command) => command.run(output),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
