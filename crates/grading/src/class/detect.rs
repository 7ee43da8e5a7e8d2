//! Finding a submission's program by trying it. What its files look like decides only the order of the tries.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use deduce_answers::english::join;
use deduce_play::Cause;
use deduce_referee::{Heard, Program, Runner};

use super::languages::{self, Language, Recipe, Start};
use super::project::{Project, Source, way};
use super::workshop::Workshop;
use super::{Trial, copy, files_in, has_ending};

const BUILD_TIME: Duration = Duration::from_secs(180);
const MOST_STARTS: usize = 6;
/// Each costs a whole wait.
const MOST_STALLS: usize = 2;
/// How a client may want to be told where its game is.
const ADDRESSES: [&[&str]; 4] = [
    &["{host}", "{port}"],
    &["{port}"],
    &["{host}", "{port}", "{name}"],
    &["--host", "{host}", "--port", "{port}"],
];
const SIGNS_OF_TCP: [&str; 4] = ["ocket", "tcp-connect", "TcpStream", "net.c"];
const SIGNS_OF_STDIO: [&str; 5] = ["stdin", "input(", "System.in", "cin", "read-json"];

pub(super) struct Detected {
    pub(super) program: Option<Program>,
    /// That in words.
    pub(super) plan: Option<String>,
    /// Why the teacher may want another.
    pub(super) doubt: Option<String>,
    /// Why it did not answer.
    pub(super) trouble: Option<String>,
}

impl Detected {
    pub(super) fn nothing(trouble: String) -> Self {
        Self { program: None, plan: None, doubt: None, trouble: Some(trouble) }
    }
}

/// An error is our own trouble, and not the program's.
fn hear(program: &Program, Workshop { terms, .. }: &Workshop<'_>) -> Result<Heard> {
    let heard = Runner::new(program, terms.timeout, &terms.stop).hear(&terms.trial.question);
    if let Heard::Nothing(fault) = &heard {
        fault.check_blame()?;
    }
    Ok(heard)
}

fn shown(path: &Path, copy: &Path) -> String {
    path.strip_prefix(copy).unwrap_or(path).display().to_string()
}

/// A given command runs where it finds the file that it names, which may be some folders down.
pub(super) fn with_command(command: &Program, workshop: &Workshop<'_>) -> Result<Detected> {
    let (copy, words) = (&workshop.copy, command.command());
    let has_file = |folder: &Path| {
        command.words().iter().any(|word| Path::new(word).is_relative() && folder.join(word).is_file())
    };
    let mut inner: Vec<PathBuf> = files_in(copy)
        .flat_map(|file| {
            file.ancestors()
                .skip(1)
                .take_while(|folder| folder.starts_with(copy))
                .map(Into::into)
                .collect::<Vec<_>>()
        })
        .collect();
    inner.sort_by_key(|folder| (folder.components().count(), folder.clone()));
    inner.dedup();
    inner.retain(|folder| has_file(folder));
    let (folder, plan) = match inner.first() {
        None => (copy, format!("{words}, which names none of its files")),
        Some(top) if top == copy => (copy, words),
        Some(first) => (first, format!("{words}, in {}", shown(first, copy))),
    };
    let doubt = inner
        .get(1)
        .filter(|_| folder != copy)
        .map(|second| format!("it could also be in {}", shown(second, copy)));
    let program = workshop.equip(command.clone(), folder).with_memory(workshop.terms.memory);
    // The teacher has said how it speaks, so its silence is its own fault.
    let trouble = match hear(&program, workshop)? {
        Heard::Nothing(fault) if fault.cause() != Cause::Timeout => Some(fault.to_string()),
        _ => None,
    };
    Ok(Detected { program: Some(program), plan: Some(plan), doubt, trouble })
}

/// A file that a program may start in.
struct Candidate<'a> {
    source: &'a Source,
    language: &'static Language,
    doubt: Doubt,
}

/// Lower is tried first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Doubt {
    is_test: bool,
    /// It came out of an archive that lay beside a program.
    is_spare: bool,
    is_no_instruction: bool,
    is_imported: bool,
    is_silent: bool,
    is_for_another_game: bool,
}

impl Candidate<'_> {
    /// Whether the student may have meant this one, and not the one that plays.
    fn rivals(&self, playing: &Self) -> bool {
        let Doubt { is_test, is_imported, is_silent, is_for_another_game, .. } = self.doubt;
        match playing.language.is_instruction {
            true => std::ptr::eq(self.language, playing.language),
            false => {
                self.doubt == playing.doubt || !(is_test || is_imported || is_silent || is_for_another_game)
            }
        }
    }
}

fn candidates<'a>(project: &'a Project<'_>, trial: &Trial) -> Vec<Candidate<'a>> {
    let imported = project.imported();
    let mut found = Vec::new();
    for source in &project.sources {
        let Some(language) = languages::language_of(&source.path) else { continue };
        let connects = trial.has_tcp && source.mentions(&SIGNS_OF_TCP);
        let is_spare = shown(&source.path, project.folder).contains(copy::SPARE);
        let doubt = match language.is_instruction {
            true => Doubt { is_spare, ..Doubt::default() },
            false => Doubt {
                is_test: source.is_test(),
                is_spare,
                is_no_instruction: true,
                is_imported: imported.contains(source.stem().as_str()),
                is_silent: !connects && !source.mentions(&SIGNS_OF_STDIO),
                is_for_another_game: !connects && !source.mentions(&[trial.keyword]),
            },
        };
        if (language.can_start)(source, project) {
            found.push(Candidate { source, language, doubt });
        }
    }
    found.sort_by_key(|Candidate { source, doubt, .. }| {
        (
            *doubt,
            !["run", "run.sh"].contains(&source.name().as_str()),
            source.path.components().count(),
            !["main", "bot"].contains(&source.stem().to_lowercase().as_str()),
        )
    });
    found
}

/// The compiled programs under `folder`, each with the time at which it was made.
fn executables(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    const STARTS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ"];
    let made = |path: PathBuf| {
        let (mut file, mut start) = (std::fs::File::open(&path).ok()?, [0; 4]);
        file.read_exact(&mut start).ok()?;
        STARTS
            .iter()
            .any(|known| start.starts_with(known))
            .then_some((path, file.metadata().ok()?.modified().ok()?))
    };
    let entries =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let paths = entries.map(walkdir::DirEntry::into_path);
    paths.filter(|path| !has_ending(path, &["o", "so", "dylib", "dll"])).filter_map(made).collect()
}

/// Builds the candidate, which is so far down the list. Gives the programs that this makes, or why there are none.
fn build(
    &Candidate { source, language, .. }: &Candidate<'_>,
    place: usize,
    project: &Project<'_>,
    workshop: &Workshop<'_>,
) -> Result<Result<Vec<Program>, String>> {
    let tool = match language.tool.map_or(Ok(""), |tool| workshop.toolchain.command(tool)) {
        Ok(tool) => tool,
        Err(why) => return Ok(Err(why.clone())),
    };
    let root = if language.is_instruction { source.folder() } else { project.root_for(source) };
    let built = if place == 0 { ".built".into() } else { format!(".built-{place}") };
    let recipe = std::fs::create_dir_all(root.join(&built))
        .and_then(|()| (language.recipe)(&Start { source, project, root, tool, built: &built }));
    let Recipe { build, run, variable } = match recipe {
        Ok(recipe) => recipe,
        Err(error) => return Ok(Err(format!("it cannot be built: {error}"))),
    };
    let before = if run.is_empty() { executables(project.folder) } else { BTreeMap::new() };
    if !build.is_empty()
        && let Err(fault) =
            workshop.equip(Program::of_words(build), root).run_to_end(BUILD_TIME, &workshop.terms.stop)
    {
        fault.check_blame()?;
        return Ok(Err(format!(
            "it does not build: {}",
            fault.to_string().replace(&format!("{built}/sources/"), "")
        )));
    }
    let mut commands = vec![run];
    if commands[0].is_empty() {
        let made =
            executables(project.folder).into_iter().filter(|(path, time)| before.get(path) != Some(time));
        commands = made.map(|(path, _)| vec![way(root, &path)]).collect();
        commands.sort_by_key(|command| (command[0].contains("test"), command[0].matches('/').count()));
        commands.truncate(MOST_STARTS);
    }
    let equip = |words| {
        let program = workshop.equip(Program::of_words(words), root).with_memory(workshop.terms.memory);
        variable.iter().fold(program, |program, (name, value)| program.with_variable(name, value))
    };
    let programs: Vec<_> = commands.into_iter().map(equip).collect();
    Ok(if programs.is_empty() { Err("its build makes no program".into()) } else { Ok(programs) })
}

/// What may follow a program's command, the likeliest first. Nothing stands for stdio.
fn arguments(project: &Project<'_>, trial: &Trial) -> Vec<&'static [&'static str]> {
    let mut all: Vec<&[&str]> = ADDRESSES.into_iter().filter(|_| trial.has_tcp).collect();
    let is_tcp_likelier =
        trial.has_tcp && project.sources.iter().any(|source| source.mentions(&SIGNS_OF_TCP));
    all.insert(usize::from(is_tcp_likelier), &[]);
    all
}

pub(super) fn any_program(workshop: &Workshop<'_>) -> Result<Detected> {
    let (copy, trial) = (&workshop.copy, &workshop.terms.trial);
    let project = Project::read(copy, super::languages::is_source);
    let candidates = candidates(&project, trial);
    let detected =
        |candidate: &Candidate<'_>, program: Program, failed: Option<&String>, untried: &[Candidate<'_>]| {
            let rivals = untried.iter().filter(|other| other.rivals(candidate));
            let rivals = join(rivals.map(|other| shown(&other.source.path, copy)), " or ");
            let plan =
                shown(&candidate.source.path, copy) + if program.is_stdio() { "" } else { ", over TCP" };
            let doubt = failed.map(|failed| format!("this was tried first: {failed}"));
            let doubt = doubt.or((!rivals.is_empty()).then(|| format!("it could also be {rivals}")));
            Detected { program: Some(program), plan: Some(plan), doubt, trouble: None }
        };
    let (mut second_best, mut troubles, mut stalls) = (None, Vec::new(), 0);
    'tries: for (place, candidate) in candidates.iter().enumerate().take(MOST_STARTS) {
        let name = shown(&candidate.source.path, copy);
        let failed = troubles.first().cloned();
        let built = build(candidate, place, &project, workshop)?;
        troubles.extend(built.as_ref().err().map(|why| format!("{name}: {why}")));
        for bare in built.iter().flatten() {
            for arguments in arguments(&project, trial) {
                let program = bare.clone().with_arguments(arguments);
                match hear(&program, workshop)? {
                    Heard::Clearly => {
                        return Ok(detected(candidate, program, failed.as_ref(), &candidates[place + 1..]));
                    }
                    Heard::Badly => {
                        _ = second_best
                            .get_or_insert_with(|| detected(candidate, program, failed.as_ref(), &[]))
                    }
                    Heard::Nothing(fault) => {
                        troubles.push(format!("{}: {fault}", program.command()));
                        stalls += usize::from(fault.cause() == Cause::Timeout);
                    }
                }
                if stalls == MOST_STALLS {
                    break 'tries;
                }
            }
        }
    }
    let none = || format!("none of its files is a program of a kind that we know ({})", languages::listed());
    Ok(second_best.unwrap_or_else(|| Detected::nothing(troubles.into_iter().next().unwrap_or_else(none))))
}
