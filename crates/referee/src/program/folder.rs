//! A temporary folder for programs to work in.

use std::io;
use std::path::Path;

use tempfile::TempDir;

/// It is deleted when it is dropped. On Unix that holds even if we are killed, and whatever a program has left in it.
pub struct WorkFolder {
    folder: TempDir,
    #[cfg(unix)]
    cleaner: std::process::Child,
}

impl WorkFolder {
    /// An empty one, which only this user can enter.
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700)).disable_cleanup(true);
        let folder = builder.prefix("deduce-class-").tempdir()?;
        // A program that is about to be ended may still add a file.
        #[cfg(unix)]
        let cleaner = crate::family::after_our_end(
            r#"rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }"#,
            folder.path().as_os_str(),
        )?;
        Ok(Self {
            folder,
            #[cfg(unix)]
            cleaner,
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[cfg(unix)]
impl Drop for WorkFolder {
    fn drop(&mut self) {
        // Waiting closes its input, which is what it waits for.
        let _ = self.cleaner.wait();
    }
}
