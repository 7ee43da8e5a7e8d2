//! Our own copy of a submission: put together, unpacked, and with the names that the student gave its files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex_lite::Regex;

use super::archive::{self, Limits};
use super::download::{Found, Platform};
use super::{entries_in, file_name, files_in, languages, pattern, source};

/// So often may a submission be packed again.
const DEEPEST_ARCHIVE: usize = 3;

/// Ends the name of the folder for an archive that lay beside a program. That may be its data, and so stays too.
pub(super) const SPARE: &str = " (unpacked)";

/// What Canvas and browsers add to a name that they have met before.
static COPY_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+?)(?:-(\d+)| ?\((\d+)\))((?:\.\w+)*)$"));

/// The name before it was last numbered, and that number.
fn earlier_name(name: &str) -> Option<(String, u64)> {
    let parts = COPY_NUMBER.captures(name)?;
    Some((format!("{}{}", &parts[1], &parts[4]), parts.get(2).or(parts.get(3))?.as_str().parse().ok()?))
}

/// Where several claim a name, the latest upload gets it.
fn restore_names(copy: &Path) -> Result<()> {
    let paths = files_in(copy).filter(|path| path.parent() == Some(copy));
    let mut numbered: Vec<_> =
        paths.filter_map(|path| Some((earlier_name(&file_name(&path))?, path))).collect();
    numbered.sort_by_key(|&((_, number), _)| std::cmp::Reverse(number));
    let sources: String =
        files_in(copy).filter(|path| languages::is_source(path)).map(|path| source(&path)).collect();
    for ((name, _), path) in numbered {
        // `part-1.rkt` is its real name if another file asks for that.
        if sources.contains(&format!("{}\"", file_name(&path))) {
            continue;
        }
        let is_data = !languages::is_source(&copy.join(&name)) && archive::stem(name.as_ref()).is_none();
        let earliest = std::iter::successors(Some(name.clone()), |name| Some(earlier_name(name)?.0)).last();
        let target = copy.join(earliest.filter(|_| !is_data).unwrap_or(name));
        match target.exists() {
            true => {}
            // `level-1.txt` may be its real name, so it keeps that too.
            false if is_data => fs::hard_link(path, target)?,
            false => fs::rename(path, target)?,
        }
    }
    Ok(())
}

fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let mut file = File::open(from)?;
    #[cfg(unix)]
    let mode = std::os::unix::fs::MetadataExt::mode(&file.metadata()?);
    #[cfg(not(unix))]
    let mode = 0;
    std::io::copy(&mut file, &mut archive::create(to, mode)?)?;
    Ok(())
}

/// It becomes a folder of the same name, unless it `stays`.
fn unpack(archive: &Path, stays: bool, limits: &mut Limits) -> Result<()> {
    let aside = tempfile::tempdir_in(archive.parent().unwrap_or(archive))?;
    limits.give_back(archive.metadata()?.len());
    archive::read(archive, &mut |entry| limits.take(entry.size).and_then(|()| entry.write_to(aside.path())))?;
    if !stays {
        fs::remove_file(archive)?;
    }
    Ok(fs::rename(aside.path(), archive.with_file_name(file_name(archive) + if stays { SPARE } else { "" }))?)
}

/// Fills the empty folder `copy`. An error is about this submission alone.
pub(super) fn make(found: &Found, copy: &Path) -> Result<()> {
    if let Some(flaw) = &found.flaw {
        bail!("{flaw}");
    }
    let mut limits = Limits::SUBMISSION;
    for (part, own_name) in &found.parts {
        for entry in entries_in(part) {
            let entry = entry?;
            let is_file = entry.file_type().is_file() || entry.depth() == 0 && part.is_file();
            let name: PathBuf = if is_file && entry.depth() == 0 { own_name } else { "" }.into();
            let name = name.join(entry.path().strip_prefix(part)?).components().collect::<PathBuf>();
            if is_file {
                limits.take(Some(entry.path().metadata()?.len()))?;
                copy_file(entry.path(), &copy.join(&name))
                    .with_context(|| format!("{name:?} cannot be copied"))?;
            } else if entry.file_type().is_dir() && entry.depth() > 0 {
                limits.take(None)?;
                fs::create_dir_all(copy.join(name))?;
            }
        }
    }
    if matches!(found.student.id, Some((Platform::Canvas, _))) || files_in(copy).count() == 1 {
        restore_names(copy)?;
    }
    let archives = || files_in(copy).filter(|file| archive::stem(file).is_some()).collect::<Vec<_>>();
    for _ in (0..DEEPEST_ARCHIVE).take_while(|_| !files_in(copy).any(|file| languages::is_source(&file))) {
        for archive in archives() {
            unpack(&archive, false, &mut limits)
                .with_context(|| format!("{} cannot be unpacked", file_name(&archive)))?;
        }
    }
    // The program beside them may play, whatever is wrong with these.
    archives().iter().for_each(|archive| drop(unpack(archive, true, &mut limits)));
    Ok(())
}
