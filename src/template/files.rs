//! Finds the files that a wrapper or a template names.

use std::path::{Component, Path, PathBuf};

use super::Traced;
use super::job::Given;
use crate::base::Span;

/// No path has more directories that are worth trying.
const DEEPEST: usize = 8;
const USUAL_FOLDERS: [&str; 4] = ["sql", "hql", "../sql", "../hql"];

/// The path and text of the file as it is named, or else of its likely copy.
pub fn find(path: &Traced, given: &Given) -> Option<(PathBuf, String)> {
    let as_named = path.known().and_then(|path| Some((path.into(), (given.load)(Path::new(path)).ok()?)));
    as_named.or_else(|| find_near(path, given))
}

/// A job names its files by where they are deployed, and its repository has them beside it or one level up. So the
/// known end of the path is looked for there, its longest form first.
pub fn find_near(path: &Traced, given: &Given) -> Option<(PathBuf, String)> {
    let text = path.text();
    let end = match path.parts().iter().rfind(|it| !it.is_known()) {
        Some(unknown) => Span::new(unknown.span.end, text.len()).of(text).split_once('/')?.1,
        None => text,
    };
    let names: Vec<&str> = end.split('/').filter(|it| !matches!(*it, "" | ".")).collect();
    let beside = Path::new(given.name).parent()?;
    let ends = (names.len().saturating_sub(DEEPEST)..names.len()).map(|skipped| &names[skipped..]);
    let in_usual = USUAL_FOLDERS.iter().filter_map(|folder| Some(beside.join(folder).join(names.last()?)));
    let paths = ends.flat_map(|names| [".", ".."].map(|up| beside.join(up).join(names.join("/"))));
    paths.chain(in_usual).map(shortest).find_map(|path| (given.load)(&path).ok().map(|text| (path, text)))
}

/// The name under which a search of folders finds the same file, so that its findings are reported once.
fn shortest(path: PathBuf) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components().filter(|it| *it != Component::CurDir) {
        match part {
            Component::ParentDir if short.file_name().is_some() => _ = short.pop(),
            _ => short.push(part),
        }
    }
    short
}
