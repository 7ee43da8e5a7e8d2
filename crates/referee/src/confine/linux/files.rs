//! The files that a confined program may open, as Landlock's rules.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

/// That of Linux 6.12. An older kernel lacks only what `calls` and `warden` enforce anyway.
const NEWEST: ABI = ABI::V6;
/// Not `/dev/zero`, which gives shared memory that is hard to measure.
const DEVICES: [&str; 3] = ["/dev/null", "/dev/random", "/dev/urandom"];

pub(super) fn ruleset(writable: &Path, readable: &[PathBuf]) -> io::Result<OwnedFd> {
    let writable = PathFd::new(writable).map_err(io::Error::other)?;
    // Without links, no path in its folder can lead us out of it. Without pipes, none can keep us waiting.
    let special = AccessFs::MakeSym
        | AccessFs::MakeChar
        | AccessFs::MakeBlock
        | AccessFs::MakeSock
        | AccessFs::MakeFifo;
    let create = || -> Result<_, RulesetError> {
        Ruleset::default()
            .handle_access(AccessFs::from_all(NEWEST))?
            .handle_access(AccessNet::from_all(NEWEST))?
            .scope(Scope::from_all(NEWEST))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::from_file(NEWEST)))?
            .add_rule(PathBeneath::new(writable, AccessFs::from_all(NEWEST) & !special))
    };
    Option::from(create().map_err(io::Error::other)?).ok_or_else(|| {
        let why = "this kernel has no Landlock, which needs Linux 5.13 or later, and must be switched on";
        io::Error::new(io::ErrorKind::Unsupported, why)
    })
}
