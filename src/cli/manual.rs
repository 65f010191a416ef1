//! `hivetune completions` and `hivetune man`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;

use super::output;
use super::status::Status;

/// Print the completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune completions bash > ~/.local/share/bash-completion/completions/hivetune
  hivetune completions zsh > ~/.zfunc/_hivetune")]
pub struct Completions {
    shell: Shell,
}

/// Print the man page, or write one for each command into a directory
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune man | man -l -
  hivetune man ~/.local/share/man/man1")]
pub struct Man {
    /// Where to write the pages
    directory: Option<PathBuf>,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Result<Status> {
        // The generator panics on a closed pipe, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "hivetune", &mut script);
        output::emit(|out| out.write_all(&script))?;
        Ok(Status::Done)
    }
}

impl Man {
    pub fn run(self, command: Command) -> Result<Status> {
        match self.directory {
            None => output::emit(|out| clap_mangen::Man::new(command).render(out))?,
            Some(directory) => fs::create_dir_all(&directory)
                .and_then(|()| clap_mangen::generate_to(command, &directory))
                .with_context(|| format!("cannot write to {}", directory.display()))?,
        }
        Ok(Status::Done)
    }
}
