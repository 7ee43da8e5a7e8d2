//! This machine's compilers and interpreters: whether they work, and which files they need.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use deduce_referee::Program;

use super::{Terms, file_name};

const ANSWER_TIME: Duration = Duration::from_secs(60);

/// The folders of an installation that hold nothing private. `*` stands for any text.
#[rustfmt::skip]
const INSTALLED: &[&str] = &[
    "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg", "collects",
    "share/racket", "share/pkgs", "etc/racket", "etc/config.rktd", "*-linux-gnu",
];
/// The rest of the system. Not all of `/etc` and `/proc`, which have secrets and other programs' command lines.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "usr/share", "usr/local/share", "nix/store", "gnu/store", "proc/cpuinfo", "proc/meminfo", "sys/devices/system/cpu",
    "etc/ld.so.*", "etc/ld-musl*", "etc/passwd", "etc/group", "etc/nsswitch.conf", "etc/hosts", "etc/host.conf",
    "etc/gai.conf", "etc/protocols", "etc/services", "etc/localtime", "etc/timezone", "etc/os-release",
    "etc/ssl/openssl.cnf", "etc/pki/tls/openssl.cnf", "etc/crypto-policies", "etc/java*", "etc/python*", "etc/perl",
];

/// A compiler or an interpreter.
pub(super) struct Tool {
    /// The first that works is taken.
    pub(super) commands: &'static [&'static str],
    /// Arguments that make it print the folders that it is installed in, or at least succeed.
    pub(super) question: &'static [&'static str],
}

/// One command that works.
struct Installation {
    command: String,
    /// The folder of `PATH` that has it.
    listed_in: PathBuf,
    /// Where it really is. A version manager's stand-in is slow, and needs the user's own settings.
    really_in: Option<PathBuf>,
    files: Vec<PathBuf>,
}

pub(super) struct Toolchain {
    /// By each tool's first command, the one to use, or why there is none.
    commands: BTreeMap<&'static str, Result<String, String>>,
    /// The value of `PATH`.
    pub(super) search_path: OsString,
    /// All that a confined program may read outside its own folder.
    pub(super) readable: Vec<PathBuf>,
}

/// Those of `names` that `folder` has.
fn inside(folder: &Path, names: &[&str]) -> Vec<PathBuf> {
    let matching = |name: &&str| {
        let path = folder.join(name);
        let wanted = file_name(&path);
        let Some((start, end)) = wanted.split_once('*') else { return vec![path] };
        let fits = |path: &PathBuf| file_name(path).starts_with(start) && file_name(path).ends_with(end);
        children(path.parent().unwrap_or(folder)).filter(fits).collect()
    };
    names.iter().flat_map(matching).filter(|path| path.exists()).collect()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

pub(super) fn system() -> Vec<PathBuf> {
    let installed = ["/", "/usr", "/usr/local"].into_iter().flat_map(|root| inside(root.as_ref(), INSTALLED));
    installed.chain(inside("/".as_ref(), SYSTEM)).collect()
}

/// All that is in `path` but the `hidden`. A rule covers a whole folder, so one that holds such a file is split up.
fn without(path: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    match path.canonicalize() {
        Ok(path) if hidden.contains(&path) => Vec::new(),
        Ok(path) if hidden.iter().any(|hidden| hidden.starts_with(&path)) => children(&path)
            .filter(|child| !child.is_symlink())
            .flat_map(|child| without(&child, hidden))
            .collect(),
        path => path.into_iter().collect(),
    }
}

fn locate(command: &str, question: Option<&[&str]>, terms: &Terms) -> Result<Installation, String> {
    let path = which::which(command).map_err(|_| format!("{command} is not installed"))?;
    let ask = |question: &[&str]| {
        let words = [command].iter().chain(question).map(|&word| word.into()).collect();
        let answer = Program::of_words(words).run_to_end(ANSWER_TIME, &terms.stop);
        answer.map_err(|fault| format!("{command} does not work here: {fault}"))
    };
    let answer = question.map_or(Ok(Vec::new()), ask)?;
    let named =
        answer.iter().map(|line| PathBuf::from(line.strip_prefix("    java.home = ").unwrap_or(line)));
    let mut homes: Vec<PathBuf> = named.filter(|folder| folder.is_absolute() && folder.is_dir()).collect();
    let real = path.canonicalize().unwrap_or(path.clone());
    if homes.is_empty() {
        // What lies in the user's own `bin` need not belong together.
        let is_shared = |folder: &&Path| {
            std::env::home_dir().is_none_or(|home| *folder != home && *folder != home.join(".local"))
        };
        homes.extend(
            real.parent()
                .filter(|bin| bin.ends_with("bin"))
                .and_then(Path::parent)
                .filter(is_shared)
                .map(Into::into),
        );
    }
    let files = |home: &PathBuf| {
        if home.ends_with("site-packages") { vec![home.clone()] } else { inside(home, INSTALLED) }
    };
    let really_in =
        homes.first().map(|home| home.join("bin")).filter(|bin| bin.join(file_name(&path)).exists());
    Ok(Installation {
        command: command.into(),
        listed_in: path.parent().unwrap_or(&path).into(),
        files: homes.iter().flat_map(files).chain(really_in.is_none().then_some(real)).collect(),
        really_in,
    })
}

fn locate_tool(tool: &Tool, terms: &Terms) -> Result<Installation, String> {
    let try_command = |command: &&str| locate(command, Some(tool.question), terms);
    try_command(&tool.commands[0])
        .or_else(|why| tool.commands[1..].iter().find_map(|command| try_command(command).ok()).ok_or(why))
}

impl Toolchain {
    /// `private` is hidden, beside what the terms hide.
    pub(super) fn find<'a>(tools: impl Iterator<Item = &'a Tool>, terms: &Terms, private: &[&Path]) -> Self {
        let tools: BTreeMap<_, _> = tools.map(|tool| (tool.commands[0], tool)).collect();
        let located: BTreeMap<_, _> = std::thread::scope(|scope| {
            let asking: Vec<_> =
                tools.iter().map(|(&name, tool)| (name, scope.spawn(|| locate_tool(tool, terms)))).collect();
            asking
                .into_iter()
                .map(|(name, thread)| (name, thread.join().expect("it does not panic")))
                .collect()
        });
        let given: Vec<&Program> =
            terms.command.iter().chain(terms.choices.iter().flat_map(|choice| &choice.command)).collect();
        let mut words: Vec<&String> = given.iter().flat_map(|program| program.words()).collect();
        words.sort();
        words.dedup();
        // The teacher's own files and programs, where a command names them. Nothing relative is the teacher's.
        let is_first = |word: &String| given.iter().any(|program| program.words()[0] == *word);
        let is_outside =
            |word: &str| Path::new(word).is_absolute() || Path::new(word).components().count() == 1;
        let other_tool = |word: &&String| {
            let is_kind = |tool: &&&Tool| {
                tool.commands.iter().any(|name| {
                    file_name(word.as_ref()).trim_end_matches(|c: char| c == '.' || c.is_ascii_digit())
                        == *name
                })
            };
            let is_known = located.values().flatten().any(|known| known.command == **word);
            let question = tools.values().find(is_kind).map(|tool| tool.question);
            (is_first(word) && is_outside(word) && !is_known).then(|| locate(word, question, terms).ok())?
        };
        let others: Vec<Installation> = words.iter().filter_map(other_tool).collect();
        let installations: Vec<&Installation> = others.iter().chain(located.values().flatten()).collect();
        let named = words.iter().map(PathBuf::from).filter(|path| path.is_absolute() && path.is_file());

        let confinement = terms.confinement.clone().unwrap_or_default();
        let hidden = confinement.hidden.iter().map(PathBuf::as_path).chain(private.iter().copied());
        let hidden: Vec<PathBuf> = hidden
            .filter_map(|path| {
                deduce_files::resolve(path).map(|path| path.canonicalize().unwrap_or(path)).ok()
            })
            .collect();
        let wanted = installations.iter().flat_map(|installation| installation.files.clone());
        let wanted = wanted.chain(system()).chain(named).chain(confinement.allowed);
        let mut readable: Vec<PathBuf> = wanted.flat_map(|path| without(&path, &hidden)).collect();
        readable.sort();
        readable.dedup();

        let is_usable = |folder: &Path| {
            let is_readable = |folder: PathBuf| readable.iter().any(|path| folder.starts_with(path));
            terms.confinement.is_none() || folder.canonicalize().is_ok_and(is_readable)
        };
        let mut folders = Vec::new();
        for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()) {
            let here = || installations.iter().filter(|installation| installation.listed_in == folder);
            let is_needed = is_usable(&folder) || here().any(|installation| installation.really_in.is_none());
            for folder in here()
                .filter_map(|installation| installation.really_in.clone())
                .chain(is_needed.then(|| folder.clone()))
            {
                if !folders.contains(&folder) {
                    folders.push(folder);
                }
            }
        }
        let command = |(&name, found): (&&'static str, &Result<Installation, String>)| {
            (name, found.as_ref().map(|installation| installation.command.clone()).map_err(String::clone))
        };
        Self {
            commands: located.iter().map(command).collect(),
            search_path: std::env::join_paths(folders).unwrap_or_default(),
            readable,
        }
    }

    /// The command for `tool`, or why there is none.
    pub(super) fn command(&self, tool: &Tool) -> Result<&str, &String> {
        self.commands[tool.commands[0]].as_deref()
    }
}
