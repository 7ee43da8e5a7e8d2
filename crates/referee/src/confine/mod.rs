//! Confining a program that nobody trusts, with no special rights of our own.
//!
//! Three guards share the work. Landlock decides which files it may open (`files`). A seccomp filter lists the system
//! calls that it may make (`calls`). The calls that need judgement, such as a new process or a connection, wait for a
//! thread of ours (`warden`), which also watches what the program uses (`usage`).

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "elsewhere.rs"]
mod system;

pub use self::system::Sandbox;
pub(crate) use self::system::Warden;
