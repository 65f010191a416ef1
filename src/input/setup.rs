//! Finds the files that a session starts from, and tells what each is for.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{is_site_file, load, read_script};
use crate::paste;
use crate::session::{Script, Setup};
use crate::settings::SITE_FILES;

/// A session's start from site files, scripts and printed settings. What a file is for follows from its content.
pub fn setup(files: impl IntoIterator<Item = PathBuf>) -> Result<Setup> {
    let environment =
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    let mut setup = Setup { environment: environment.collect(), load: Some(load), ..Setup::default() };
    for path in files {
        match read_script(&path)? {
            Script { text, .. } if is_site_file(&text) => setup.site_files.push((path, text)),
            Script { name, text, .. } if paste::is_output(&name, &text) => match paste::as_script(&text) {
                Some(script) => setup.init_scripts.push(Script::new(&name, script)),
                None => setup.printed.push(Script::new(&name, paste::plain(&text))),
            },
            script => setup.init_scripts.push(script),
        }
    }
    Ok(setup)
}

fn site_files_in(dir: PathBuf) -> impl Iterator<Item = PathBuf> {
    SITE_FILES.iter().map(move |name| dir.join(name)).filter(|path| path.is_file())
}

/// The site files that Hive's own command would read.
pub fn files_of_environment() -> Vec<PathBuf> {
    let dirs = ["HADOOP_CONF_DIR", "TEZ_CONF_DIR", "METASTORE_CONF_DIR", "HIVE_CONF_DIR"]
        .into_iter()
        .filter_map(std::env::var_os);
    dirs.filter(|dir| !dir.is_empty()).map(PathBuf::from).flat_map(site_files_in).collect()
}

/// Each file as it is, and the site files of each directory.
pub fn files_at(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let found: Vec<PathBuf> =
            if path.is_dir() { site_files_in(path.clone()).collect() } else { vec![path.clone()] };
        if found.is_empty() {
            bail!("{} holds no hive-site.xml or other site file; give --conf the directory that does", path.display());
        }
        files.extend(found);
    }
    Ok(files)
}
