//! Where nothing can be confined, there is no sandbox to be had.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;

use crate::transcript::Recorder;

/// What confines a program on Linux.
#[derive(Debug)]
pub enum Sandbox {}

pub(crate) enum Warden {}

impl Sandbox {
    /// Always fails here.
    pub fn new(_writable: &Path, _readable: &[PathBuf]) -> io::Result<Arc<Self>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "that needs Linux, on x86-64 or 64-bit Arm"))
    }

    pub(crate) fn spawn(
        self: &Arc<Self>,
        _: &mut Command,
        _port: Option<u16>,
        _memory: u64,
        _: &Recorder,
    ) -> io::Result<io::Result<(Child, Warden)>> {
        match **self {}
    }
}

impl Warden {
    pub(crate) fn set_paused(&self, _: bool) {}

    pub(crate) fn verdict(&self) -> Option<String> {
        match *self {}
    }
}
