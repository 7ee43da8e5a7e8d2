//! The languages that a submission may be in. Another one is a row of [`LANGUAGES`].

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use deduce_answers::english::join;

use super::project::{Project, Source, way};
use super::toolchain::Tool;
use super::{file_name, files_in, has_ending};

pub(super) struct Language {
    /// Those of its files: `.` and an ending, or a whole name.
    names: &'static [&'static str],
    /// Whether such a file is the student's own word on how to run the rest. It is then tried first, in its own folder.
    pub(super) is_instruction: bool,
    pub(super) can_start: fn(&Source, &Project<'_>) -> bool,
    pub(super) tool: Option<&'static Tool>,
    pub(super) recipe: fn(&Start<'_>) -> io::Result<Recipe>,
}

/// A file that may be where a program starts.
pub(super) struct Start<'a> {
    pub(super) source: &'a Source,
    pub(super) project: &'a Project<'a>,
    /// Where its commands run.
    pub(super) root: &'a Path,
    /// The command of its language's tool.
    pub(super) tool: &'a str,
    /// An empty folder in the root, for what is built.
    pub(super) built: &'a str,
}

#[derive(Default)]
pub(super) struct Recipe {
    /// Run once, unless it is empty.
    pub(super) build: Vec<String>,
    /// If it is empty, the program is whatever the build makes.
    pub(super) run: Vec<String>,
    pub(super) variable: Option<(&'static str, String)>,
}

const C_FAMILY: [&str; 4] = ["c", "cpp", "cc", "cxx"];
const EXTERN_C: &str = "extern \"C\"";
/// What stands between the folders of a search path.
const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

const PYTHON: Tool = Tool {
    commands: &["python3", "python"],
    question: &[
        "-c",
        r"import site, sys; print(sys.prefix, sys.base_prefix, site.getusersitepackages(), sep='\n')",
    ],
};
const JAVA: Tool = Tool { commands: &["java"], question: &["-XshowSettings:properties", "-version"] };
const RACKET: Tool = Tool { commands: &["racket"], question: &["--version"] };
const NODE: Tool = Tool { commands: &["node"], question: &["-p", "path.resolve(process.execPath, '../..')"] };
const CC: Tool = Tool { commands: &["cc", "gcc", "clang"], question: &["--version"] };
const CXX: Tool = Tool { commands: &["c++", "g++", "clang++"], question: &["--version"] };
const MAKE: Tool = Tool { commands: &["make"], question: &["--version"] };
const RUST: Tool = Tool { commands: &["rustc"], question: &["--print", "sysroot"] };

pub(super) static LANGUAGES: [Language; 11] = [
    Language {
        names: &["run", "run.sh"],
        is_instruction: true,
        can_start: |_, _| true,
        tool: None,
        recipe: script,
    },
    Language {
        names: &["Makefile", "GNUmakefile"],
        is_instruction: true,
        can_start: |_, project| project.with_ending(&C_FAMILY).next().is_some(),
        tool: Some(&MAKE),
        // What was handed in already built may be for another machine.
        recipe: |_| Ok(Recipe { build: words(["make", "--always-make"]), ..Recipe::default() }),
    },
    Language {
        names: &["Cargo.toml"],
        is_instruction: true,
        can_start: |_, _| true,
        tool: Some(&RUST),
        recipe: |start| {
            let build =
                words(["cargo", "build", "--quiet", "--release", "--offline", "--target-dir", start.built]);
            Ok(Recipe { build, ..Recipe::default() })
        },
    },
    Language {
        names: &[".py"],
        is_instruction: false,
        can_start: |source, _| !["__init__", "setup"].contains(&source.stem().as_str()),
        tool: Some(&PYTHON),
        recipe: python,
    },
    Language {
        names: &[".java"],
        is_instruction: false,
        can_start: |source, _| source.mentions(&["void main"]),
        tool: Some(&JAVA),
        recipe: java,
    },
    Language {
        names: &[".jar"],
        is_instruction: false,
        can_start: |source, _| {
            manifest(&source.path).is_some_and(|manifest| manifest.contains("Main-Class:"))
        },
        tool: Some(&JAVA),
        recipe: |start| Ok(Recipe { run: words(["java", "-jar", &start.file()]), ..Recipe::default() }),
    },
    Language {
        names: &[".rkt"],
        is_instruction: false,
        can_start: |_, _| true,
        tool: Some(&RACKET),
        recipe: |start| {
            let build = words(["racket", "-l-", "raco", "make", &start.file()]);
            Ok(Recipe { build, run: words(["racket", &start.file()]), variable: None })
        },
    },
    Language {
        names: &[".js", ".mjs", ".cjs"],
        is_instruction: false,
        can_start: |_, _| true,
        tool: Some(&NODE),
        recipe: |start| Ok(Recipe { run: words(["node", &start.file()]), ..Recipe::default() }),
    },
    Language {
        names: &[".c"],
        is_instruction: false,
        can_start: |source, _| has_c_main(source),
        tool: Some(&CC),
        recipe: |start| Ok(c_family(start, &["c"], "-std=gnu17")),
    },
    Language {
        names: &[".cpp", ".cc", ".cxx"],
        is_instruction: false,
        can_start: |source, _| has_c_main(source),
        tool: Some(&CXX),
        recipe: |start| Ok(c_family(start, &C_FAMILY, "-std=gnu++2a")),
    },
    Language {
        names: &[".rs"],
        is_instruction: false,
        can_start: |source, _| source.mentions(&["fn main"]),
        tool: Some(&RUST),
        recipe: |start| {
            let flags = ["-O", "--edition=2021", "--crate-name=program", "--out-dir", start.built];
            Ok(Recipe {
                build: [words(["rustc", &start.file()]), words(flags)].concat(),
                ..Recipe::default()
            })
        },
    },
];

pub(super) fn language_of(path: &Path) -> Option<&'static Language> {
    let fits = |name: &&str| match name.strip_prefix('.') {
        Some(ending) => has_ending(path, &[ending]),
        None => file_name(path).eq_ignore_ascii_case(name),
    };
    LANGUAGES.iter().find(|language| language.names.iter().any(fits))
}

pub(super) fn is_source(path: &Path) -> bool {
    language_of(path).is_some()
}

/// The first name of each language's files.
pub(super) fn listed() -> String {
    join(LANGUAGES.iter().map(|language| language.names[0]), ", ")
}

fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

impl Start<'_> {
    fn file(&self) -> String {
        way(self.root, &self.source.path)
    }
}

/// A zip file may have lost the right to run it.
fn script(start: &Start<'_>) -> io::Result<Recipe> {
    let interpreter = start.source.find(r"^#!(.*\S)").unwrap_or("sh".into());
    let run = interpreter.split_whitespace().map(String::from).chain([start.file()]).collect();
    Ok(Recipe { run, ..Recipe::default() })
}

/// A file that imports from its own package is run as a module of it.
fn python(start @ &Start { source, project, root, tool, .. }: &Start<'_>) -> io::Result<Recipe> {
    let has_relative_import = source.find(r"(?m)^\s*from\s+(\.)").is_some();
    let imports = |name: &str| {
        source.find(&format!(r"(?m)^\s*(from|import)\s+{}\b", regex_lite::escape(name))).is_some()
    };
    let is_package = |folder: &&Path| {
        *folder != project.folder
            && (imports(&file_name(folder)) && !folder.join(file_name(folder) + ".py").exists()
                || has_relative_import && (*folder == source.folder() || folder.join("__init__.py").exists()))
    };
    let Some(base) = project.folders_above(source).filter(is_package).last().and_then(Path::parent) else {
        return Ok(Recipe { run: words([tool, &start.file()]), ..Recipe::default() });
    };
    let module = source.path.with_extension("");
    let module = join(module.strip_prefix(base).unwrap_or(&module).iter().map(|part| part.display()), ".");
    let search = [way(root, base), way(root, source.folder())].join(SEPARATOR);
    Ok(Recipe {
        build: Vec::new(),
        run: words([tool, "-m", &module]),
        variable: Some(("PYTHONPATH", search)),
    })
}

fn java(&Start { source: main, project, root, built, .. }: &Start<'_>) -> io::Result<Recipe> {
    let package_of = |file: &Source| file.find(r"(?m)^\s*package\s+([\w.]+)\s*;");
    let class_of = |file: &Source| {
        let public =
            r"(?m)^public\s+(?:(?:final|abstract|sealed)\s+)*(?:class|record|enum|interface)\s+(\w+)";
        let class = file.find(public).or_else(|| {
            file.find(&format!(
                r"\b(?:class|record|enum|interface)\s+({})\b",
                regex_lite::escape(&file.stem())
            ))
        });
        let class =
            class.or_else(|| file.find(r"(?m)^\s*(?:\w+\s+)*(?:class|record|enum|interface)\s+(\w+)"));
        join(package_of(file).into_iter().chain([class.unwrap_or_else(|| file.stem())]), ".")
    };
    // Java wants each class in a file of its name, in the folders of its package. A download may have changed both.
    let place = |file: &Source| format!("{built}/sources/{}.java", class_of(file).replace('.', "/"));
    let mut files: Vec<&Source> = project.with_ending(&["java"]).collect();
    // Of two versions of a class, the one nearest to the start is written last.
    files.sort_by_key(|file| file.path.iter().zip(&main.path).take_while(|(a, b)| a == b).count());
    for file in files {
        let path = root.join(place(file));
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, &file.text)?;
    }
    let jars = files_in(project.folder).filter(|path| has_ending(path, &["jar"]));
    let libraries: Vec<String> = [built.into()].into_iter().chain(jars.map(|jar| way(root, &jar))).collect();
    let sources = format!("{built}/sources");
    let settings = words([
        "javac",
        "-J-XX:TieredStopAtLevel=1",
        "-J-Duser.language=en",
        "-proc:none",
        "-encoding",
        "UTF-8",
    ]);
    let inputs =
        words(["-d", built, "-cp", &libraries.join(SEPARATOR), "-sourcepath", &sources, &place(main)]);
    // Resources lie beside the sources, or where Maven and Gradle keep them.
    let depth = package_of(main).map_or(0, |package| package.split('.').count());
    let top = project.folders_above(main).take(depth + 1).last().unwrap_or(root);
    let resources =
        [top.into(), top.with_file_name("resources")].into_iter().filter(|folder| folder.is_dir());
    let search = join(libraries.into_iter().chain(resources.map(|folder| way(root, &folder))), SEPARATOR);
    Ok(Recipe {
        build: [settings, inputs].concat(),
        run: words(["java", "-cp", &search, &class_of(main)]),
        variable: None,
    })
}

fn manifest(jar: &Path) -> Option<String> {
    const LONGEST: u64 = 1 << 20;
    let (mut jar, mut text) = (zip::ZipArchive::new(File::open(jar).ok()?).ok()?, String::new());
    jar.by_name("META-INF/MANIFEST.MF").ok()?.take(LONGEST).read_to_string(&mut text).ok()?;
    Some(text)
}

fn has_c_main(source: &Source) -> bool {
    source.find(r"\b(main)\s*\([^)]*\)\s*(?:->\s*int\s*)?(?:try\s*)?\{").is_some()
}

/// The start, with each file that is not another program, a part of one, or included in another file.
fn c_family(
    start @ &Start { source, project, root, tool, built }: &Start<'_>,
    endings: &'static [&str],
    standard: &str,
) -> Recipe {
    let (programs, parts): (Vec<_>, Vec<_>) = project.with_ending(endings).partition(|file| has_c_main(file));
    let is_own = |part: &&Source| {
        let is_included =
            project.sources.iter().any(|file| file.text.contains(&format!("{}\"", part.name())));
        let is_anothers = programs.iter().any(|program| program.folder() == part.folder());
        !is_included && !part.is_test() && (part.folder() == source.folder() || !is_anothers)
    };
    let headers: Vec<_> =
        files_in(project.folder).filter(|path| has_ending(path, &["h", "hpp", "hh"])).collect();
    // A compiler of C++ takes a file of C for its own, which is what a program without this expects.
    let links_c =
        source.mentions(&[EXTERN_C]) || headers.iter().any(|header| super::source(header).contains(EXTERN_C));
    let input = |part: &Source| match links_c && has_ending(&part.path, &["c"]) {
        true => words(["-x", "c", &way(root, &part.path), "-x", "none"]),
        false => vec![way(root, &part.path)],
    };
    let search: BTreeSet<_> =
        headers.iter().filter_map(|header| Some(format!("-I{}", way(root, header.parent()?)))).collect();
    let mut build =
        words([tool, "-O2", "-w", standard, "-pthread", "-o", &format!("{built}/program"), &start.file()]);
    build.extend(parts.into_iter().filter(is_own).flat_map(input).chain(search).chain(["-lm".into()]));
    Recipe { build, ..Recipe::default() }
}
