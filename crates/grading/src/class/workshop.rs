//! The place where one submission is built and run: its copy, its environment and its sandbox.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use deduce_referee::{Program, Sandbox};

use super::toolchain::{self, Toolchain};
use super::{CannotConfine, Terms};

pub(super) struct Workshop<'a> {
    pub(super) copy: PathBuf,
    /// Its home and temporary folder.
    home: PathBuf,
    sandbox: Option<Arc<Sandbox>>,
    pub(super) toolchain: &'a Toolchain,
    pub(super) terms: &'a Terms,
}

/// Runs a program that does nothing, with every guard up.
pub(super) fn check_confinement(folder: &Path, stop: &AtomicBool) -> Result<(), CannotConfine> {
    let sandbox =
        Sandbox::new(folder, &toolchain::system()).map_err(|error| CannotConfine(error.to_string()))?;
    let nothing = Program::of_words(["/bin/sh", "-c", ":"].map(String::from).into()).confined(&sandbox);
    nothing
        .run_to_end(Duration::from_secs(60), stop)
        .map(drop)
        .map_err(|fault| CannotConfine(fault.to_string()))
}

impl<'a> Workshop<'a> {
    pub(super) fn new(folder: &Path, toolchain: &'a Toolchain, terms: &'a Terms) -> io::Result<Self> {
        let folder = std::path::absolute(folder)?;
        let (copy, home) = (folder.join("submission"), folder.join("home"));
        [&copy, &home].into_iter().try_for_each(std::fs::create_dir_all)?;
        let sandbox =
            terms.confinement.as_ref().map(|_| Sandbox::new(&folder, &toolchain.readable)).transpose()?;
        Ok(Self { copy, home, sandbox, toolchain, terms })
    }

    /// `program`, to be run here, starting in `folder`.
    pub(super) fn equip(&self, program: Program, folder: &Path) -> Program {
        let program = program.in_folder(folder).with_variable("PATH", &self.toolchain.search_path);
        let Some(sandbox) = &self.sandbox else { return program };
        // Where `pip install --user` puts libraries, which Python would look for in its new home.
        let libraries =
            std::env::var_os("PYTHONUSERBASE").or_else(|| Some(std::env::home_dir()?.join(".local").into()));
        (program.confined(sandbox).with_variable("LANG", "C.UTF-8"))
            .with_variable("HOME", &self.home)
            .with_variable("TMPDIR", &self.home)
            .with_variable("PYTHONUSERBASE", libraries.unwrap_or_default())
    }

    /// A message, with its files named as the student knows them.
    pub(super) fn without_its_path(&self, text: &str) -> String {
        text.replace(&format!("{}{MAIN_SEPARATOR}", self.copy.display()), "")
    }
}
