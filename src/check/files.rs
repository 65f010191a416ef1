//! Finds the files to check under some paths.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder};

use crate::settings::SITE_FILES;

/// A template may have its own ending after one of these, as `daily.hql.j2` has.
const SCRIPTS: [&str; 6] = ["hql", "sql", "q", "hive", "hiveql", "hiverc"];
const TEMPLATES: [&str; 5] = ["j2", "jinja", "jinja2", "tpl", "template"];
const WRAPPERS: [&str; 3] = ["sh", "bash", "ksh"];

/// Patterns as in `.gitignore`, from the project's root.
#[derive(Clone, Debug)]
pub struct Patterns(Gitignore);

impl Patterns {
    pub fn new(root: &Path, patterns: &[String]) -> Result<Self> {
        let mut builder = GitignoreBuilder::new(root);
        for pattern in patterns {
            let plain = pattern.strip_prefix('.').filter(|it| it.starts_with('/')).unwrap_or(pattern);
            builder.add_line(None, plain).with_context(|| format!("`{pattern}` is no pattern for paths"))?;
        }
        Ok(Self(builder.build()?))
    }

    /// Whether a pattern matches the file, or a folder that it is in.
    pub fn cover(&self, path: &Path, is_dir: bool) -> bool {
        !self.0.is_empty() && {
            let path = from_root(self.0.path(), path);
            self.0.matched_path_or_any_parents(path.strip_prefix("/").unwrap_or(&path), is_dir).is_ignore()
        }
    }
}

/// A path outside the root stays whole.
pub fn from_root(root: &Path, path: &Path) -> PathBuf {
    let whole = path.canonicalize().unwrap_or_else(|_| root.join(path));
    whole.strip_prefix(root).unwrap_or(&whole).to_owned()
}

#[derive(Default)]
pub struct Files {
    /// Those that the user named, in order. They are read whatever they are called.
    pub named: Vec<PathBuf>,
    /// Those in the folders, by name.
    pub found: BTreeSet<PathBuf>,
    pub excluded: usize,
    /// Why some folder could not be searched.
    pub unread: Vec<String>,
}

impl Files {
    pub fn under(paths: &[PathBuf], include: &Patterns, exclude: &Patterns) -> Self {
        let mut files = Self::default();
        for path in paths {
            match path.is_dir() {
                _ if exclude.cover(path, path.is_dir()) => files.excluded += 1,
                true => files.search(path, include, exclude),
                false => files.named.push(path.clone()),
            }
        }
        let named: BTreeSet<&Path> = files.named.iter().map(|it| tidy(it)).collect();
        files.found.retain(|path| !named.contains(path.as_path()));
        files
    }

    fn search(&mut self, folder: &Path, include: &Patterns, exclude: &Patterns) {
        let is_shown = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !name.starts_with('.') || name == ".hiverc"
        };
        let mut walk = WalkBuilder::new(folder);
        // A user's own global list would make the result differ from that of CI.
        walk.hidden(false).require_git(false).git_global(false).add_custom_ignore_filename(".hivetuneignore");
        for entry in walk.filter_entry(is_shown).build() {
            match entry.as_ref().map(DirEntry::path) {
                Ok(path) if !is_checked(path) && !include.cover(path, false) || path.is_dir() => {}
                Ok(path) if exclude.cover(path, false) => self.excluded += 1,
                Ok(path) => _ = self.found.insert(tidy(path).to_owned()),
                Err(error) => self.unread.push(error.to_string()),
            }
        }
    }
}

fn tidy(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

fn endings(path: &Path) -> Vec<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.').skip(1).map(str::to_owned).collect()
}

fn has_ending(path: &Path, wanted: &[&str]) -> bool {
    let endings = endings(path);
    endings.iter().rfind(|it| !TEMPLATES.contains(&it.as_str())).is_some_and(|it| wanted.contains(&it.as_str()))
}

fn is_checked(path: &Path) -> bool {
    has_ending(path, &SCRIPTS) || is_shell_script(path) || layer_of(path).is_some()
}

pub fn is_shell_script(path: &Path) -> bool {
    has_ending(path, &WRAPPERS)
}

/// For a site file, its position among those that Hive reads one over the other.
pub fn layer_of(path: &Path) -> Option<usize> {
    SITE_FILES.iter().position(|name| path.ends_with(name))
}
