//! Finding a submission's program, and how to start it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use deduce_answers::english::join;
use deduce_referee::Program;
use deduce_words::printable;
use regex_lite::Regex;

use super::{Handed, files_in, has_ending, source};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Hidden, so that it is not taken for a part of the submission.
const CLASSES: &str = ".classes";
/// Folders of other people's code.
const LIBRARIES: [&str; 3] = ["venv", "site-packages", "node_modules"];

struct Source {
    path: PathBuf,
    depth: usize,
    text: String,
}

fn shown(path: &Path, folder: &Path) -> String {
    printable(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace(".unzipped", ".zip"), 200)
}

fn first_group(pattern: &str, text: &str) -> Option<String> {
    Some(Regex::new(pattern).expect("the pattern is sound").captures(text)?[1].into())
}

/// Where a given command finds the file that it names, which may be some folders down, and that in words.
pub(super) fn folder_for(runner: &Program, folder: &Path) -> (PathBuf, String) {
    let command = runner.words().join(" ");
    let has_file = |folder: &Path| {
        runner.words().iter().any(|word| Path::new(word).is_relative() && folder.join(word).is_file())
    };
    let mut inner: Vec<PathBuf> =
        files_in(folder).filter_map(|file| Some(file.path().parent()?.into())).collect();
    inner.sort_by_key(|folder| (folder.components().count(), folder.clone()));
    inner.dedup();
    inner.retain(|folder| has_file(folder));
    match &inner[..] {
        _ if has_file(folder) => (folder.into(), command),
        [] => (folder.into(), format!("{command}, which names none of its files")),
        [only] => (only.clone(), format!("{command}, in {}", shown(only, folder))),
        [first, second, ..] => (
            first.clone(),
            format!(
                "{command}, in {}. Ambiguous: it could also be in {}",
                shown(first, folder),
                shown(second, folder)
            ),
        ),
    }
}

impl Source {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    fn is_script(&self) -> bool {
        ["run", "run.sh"].contains(&self.name().as_str())
    }

    fn is_java(&self) -> bool {
        has_ending(&self.path, &["java"])
    }

    /// Whether it can be started, and is not a test or another file's module.
    fn is_a_start(&self, all: &[Self]) -> bool {
        let imports = |other: &Self| {
            let is_import = |line: &str| matches!(line.split_whitespace().collect::<Vec<_>>()[..], ["import" | "from", name, ..] if name == self.stem());
            other.path != self.path && !other.name().starts_with("test") && other.text.lines().any(is_import)
        };
        match self.is_java() {
            true => self.text.contains("void main"),
            false => self.is_script() || !self.name().starts_with("test") && !all.iter().any(imports),
        }
    }
}

fn require(tool: &str) -> Result<()> {
    Command::new(tool)
        .arg("--version")
        .output()
        .with_context(|| format!("it needs {tool}, which cannot be run here"))?;
    Ok(())
}

/// Compiles it once, and not at the start of each process. Gives the command.
fn compile(main: &Source, all: &[Source], folder: &Path) -> Handed<Vec<String>> {
    let class_of = |file: &Source| {
        first_group(r"(?m)^\s*public\s+(?:final\s+)?(?:class|record|enum|interface)\s+(\w+)", &file.text)
    };
    let home = main.path.parent().unwrap_or(folder);
    let package = first_group(r"(?m)^\s*package\s+([\w.]+)\s*;", &main.text);
    let root = package
        .iter()
        .flat_map(|package| package.split('.'))
        .fold(home, |inner, _| inner.parent().filter(|outer| outer.starts_with(folder)).unwrap_or(inner));
    let main_class =
        class_of(main).or_else(|| first_group(r"\bclass\s+(\w+)", &main.text)).unwrap_or_else(|| main.stem());
    // Java wants a public class in a file of its name, which a download or a student may have changed.
    let renamed = folder.join(CLASSES).join("sources");
    fs::create_dir_all(&renamed)?;
    for file in all.iter().filter(|file| file.is_java() && file.path != main.path) {
        class_of(file).map_or(Ok(()), |class| fs::write(renamed.join(class + ".java"), &file.text))?;
    }
    let first = renamed.join(format!("{main_class}.java"));
    fs::write(&first, &main.text)?;
    let mut javac = Command::new("javac");
    javac
        .args(["-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8", "-d"])
        .arg(folder.join(CLASSES));
    javac.arg("-sourcepath").arg(std::env::join_paths([root, &renamed])?).arg(first);
    let output = javac.output().context("it needs javac, which cannot be run here")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    match errors.lines().find(|line| line.contains(": error: ")) {
        Some(error) => {
            return Ok(Err(format!(
                "it does not compile: {}",
                printable(error.rsplit(std::path::MAIN_SEPARATOR).next().unwrap_or(error), 300)
            )));
        }
        None if !output.status.success() => bail!("javac failed: {errors}"),
        None => {}
    }
    let up = "../".repeat(main.depth - 1);
    Ok(Ok(vec![
        "java".into(),
        "-cp".into(),
        format!("{up}{CLASSES}"),
        package.map_or(main_class.clone(), |package| format!("{package}.{main_class}")),
    ]))
}

/// The program, and that in words. `folder` is our own copy.
pub(super) fn program_in(folder: &Path, keyword: &str) -> Handed<(Program, String)> {
    let is_own = |file: &walkdir::DirEntry| {
        !file
            .path()
            .strip_prefix(folder)
            .is_ok_and(|path| path.iter().any(|part| LIBRARIES.iter().any(|name| part == *name)))
    };
    let files = files_in(folder).filter(is_own).map(|file| Source {
        depth: file.depth(),
        text: String::new(),
        path: file.into_path(),
    });
    let files = files.filter(|file| file.is_script() || has_ending(&file.path, &["py", "java"]));
    let all: Vec<Source> = files.map(|file| Source { text: source(&file.path), ..file }).collect();
    // Interpreters read neither UTF-16 nor a script with CRLF. A file in another encoding may say so itself, and is left.
    for file in
        all.iter().filter(|file| !file.text.is_empty() && !file.text.contains(char::REPLACEMENT_CHARACTER))
    {
        fs::remove_file(&file.path)?;
        fs::write(&file.path, &file.text)?;
    }
    let reads = |file: &Source| file.mentions(&["stdin", "input(", "System.in"]);
    let connects = |file: &Source| !reads(file) && file.mentions(&["socket", "Socket"]);
    let doubt =
        |file: &Source| (!file.is_script(), !reads(file) && !connects(file), !file.mentions(&[keyword]));
    let mut starts: Vec<&Source> = all.iter().filter(|file| file.is_a_start(&all)).collect();
    starts.sort_by_key(|file| {
        (doubt(file), file.depth, !["main", "bot"].contains(&file.stem().to_lowercase().as_str()))
    });
    let Some((&main, others)) = starts.split_first() else {
        return Ok(Err("no Python file, Java file with a main method or `run` script was handed in".into()));
    };
    let mut words = if main.is_script() {
        let interpreter = main.text.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or("sh");
        interpreter.split_whitespace().map(String::from).chain([main.name()]).collect()
    } else if main.is_java() {
        match compile(main, &all, folder)? {
            Ok(words) => words,
            Err(flaw) => return Ok(Err(flaw)),
        }
    } else {
        require(PYTHON)?;
        vec![PYTHON.into(), format!("./{}", main.name())]
    };
    let is_tcp = connects(main) && !main.is_script();
    words.extend(["{host}", "{port}"].map(String::from).into_iter().filter(|_| is_tcp));
    let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    let rivals: Vec<_> = others
        .iter()
        .filter(|other| doubt(other) == doubt(main))
        .map(|other| shown(&other.path, folder))
        .collect();
    let ambiguity = if rivals.is_empty() {
        String::new()
    } else {
        format!(". Ambiguous: it could also be {}", join(rivals, " or "))
    };
    let plan = format!(
        "{} {}{}{ambiguity}",
        words[0],
        shown(&main.path, folder),
        if is_tcp { ", over TCP" } else { "" }
    );
    let program = if is_tcp { Program::new(&command) } else { Program::stdio(&command) };
    Ok(program
        .map(|program| (program.in_folder(main.path.parent().unwrap_or(folder)), plan))
        .map_err(|error| error.to_string()))
}
