//! The engine of `lint` and `check`: finds the files, checks them in parallel, and leaves out what the user has spared.

mod baseline;
mod choice;
mod files;
mod fix;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
pub use baseline::Baseline;
pub use choice::Choice;
use files::Files;
pub use files::Patterns;
use rayon::prelude::*;

use crate::base::Span;
use crate::base::parallel::in_parallel;
use crate::input::{self, Decoded};
use crate::lint::{self, Directives, File, Finding, Linter, Rule};
use crate::report::Context;
use crate::report::lint::{Lint, Plans};
use crate::rules::Severity;
use crate::session::{Aims, Depth, Review, Script, Session};
use crate::settings::read_site_file;
use crate::template;

const SITE_FILES_UNUSED: &str =
    "The site files were linted, but the statements were planned without them. To plan with them, give --conf.";
const NO_SOURCE: &str = "No metastore or snapshot is named, so only settings and syntax were checked, and nothing was \
                         planned. Give --metastore or --snapshot for the rest.";

pub struct Check<'a> {
    pub session: &'a Session,
    /// None for the settings alone.
    pub depth: Option<Depth>,
    pub aims: Aims,
    pub choice: &'a Choice,
    /// More files to look for in folders, and those to leave out.
    pub include: &'a Patterns,
    pub exclude: &'a Patterns,
}

/// A file that was read.
pub struct Input {
    pub path: PathBuf,
    pub content: Decoded,
    is_named: bool,
}

impl Input {
    fn is_site_file(&self) -> bool {
        input::is_site_file(&self.content.text)
    }
}

/// The files to check, and what stands in for those that could not be read.
pub struct Inputs {
    pub files: Vec<Input>,
    unreadable: Vec<Finding>,
    unsearched: Vec<String>,
}

impl Check<'_> {
    pub fn read(&self, paths: &[PathBuf]) -> Result<Inputs> {
        let Files { named, found, excluded, unread } = Files::under(paths, self.include, self.exclude);
        let mut inputs = Inputs { files: Vec::new(), unreadable: Vec::new(), unsearched: unread };
        for path in named {
            inputs.files.push(Input { content: input::read_decoded(&path)?, path, is_named: true });
        }
        for path in found {
            let name = input::name_of(&path);
            match input::read_regular(&path) {
                Ok(content) if files::is_shell_script(&path) && !template::holds_hive(&name, &content.text) => {}
                Ok(content) => inputs.files.push(Input { path, content, is_named: false }),
                Err(error) => inputs.unreadable.push(not_read(&path, &error)),
            }
        }
        ensure!(
            inputs.files.len() + inputs.unreadable.len() + inputs.unsearched.len() + excluded > 0,
            "there is no script under {}; the usual endings are .hql, .sql, .q and .sh, and `include` in hivetune.toml adds others",
            paths.iter().map(|it| input::name_of(it)).collect::<Vec<_>>().join(" or ")
        );
        Ok(inputs)
    }

    pub fn run(&self, inputs: &Inputs) -> Result<Lint> {
        let mut findings = [self.lint(&inputs.files)?, inputs.unreadable.clone()].concat();
        let mut planned = None;
        if let Some(depth) = self.depth {
            let review = self.review(&inputs.files, depth)?;
            let (more, statements, unjudged) = review.conclude();
            findings.extend(more);
            planned = (depth == Depth::Plans).then_some((statements, unjudged));
        }
        let (findings, ignored) = self.chosen(lint::in_order(findings), &inputs.files);
        let context = self.session.context();
        let mut report = Lint::new(self.session.settings().release(), &findings);
        report.files = inputs.files.len();
        report.ignored = ignored;
        report.notes = self.notes(&context, &inputs.files);
        report.plans = planned.map(|(statements, unjudged)| Plans { source: context.source, statements, unjudged });
        report.unread = [context.unread, inputs.unsearched.clone()].concat();
        Ok(report)
    }

    fn notes(&self, context: &Context, files: &[Input]) -> Vec<String> {
        match self.depth {
            None => Vec::new(),
            Some(Depth::Syntax) => vec![NO_SOURCE.to_owned()],
            Some(Depth::Plans) => {
                let mut notes: Vec<String> = context.other_notes().cloned().chain(context.assumed()).collect();
                if !self.session.settings().has_user_values() && files.iter().any(Input::is_site_file) {
                    notes.push(SITE_FILES_UNUSED.to_owned());
                }
                notes
            }
        }
    }

    /// The site files that were named make one configuration, which the scripts see. Those that were found make one
    /// for each folder, since a repository often has several clusters' files.
    fn lint(&self, files: &[Input]) -> Result<Vec<Finding>> {
        let (site_files, scripts): (Vec<_>, Vec<_>) = files.iter().partition(|it| it.is_site_file());
        let mut by_folder: BTreeMap<Option<&Path>, Vec<&Input>> = BTreeMap::new();
        site_files
            .iter()
            .for_each(|it| by_folder.entry(it.path.parent().filter(|_| !it.is_named)).or_default().push(it));
        let plain = Linter::new(self.session.settings().clone(), input::load)
            .with_named_release(self.session.is_release_named());
        let (mut named, mut findings) = (plain.clone(), Vec::new());
        for (folder, mut files) in by_folder {
            files.sort_by_key(|it| folder.and(files::layer_of(&it.path)));
            let mut properties = Vec::new();
            for file in files {
                match read_site_file(&file.path, &file.content.text, &input::load) {
                    Err(error) if !file.is_named => findings.push(not_read(&file.path, &error)),
                    read => properties.extend(read?),
                }
            }
            let mut linter = plain.clone();
            findings.extend(linter.site_files(&properties));
            named = if folder.is_none() { linter } else { named };
        }
        let of_script = |it: &&Input| {
            named.script(File { name: input::name_of(&it.path).into(), text: it.content.text.as_str().into() })
        };
        findings.extend(in_parallel(|| scripts.par_iter().flat_map_iter(of_script).collect::<Vec<_>>())?);
        Ok(findings)
    }

    fn review(&self, files: &[Input], depth: Depth) -> Result<Review> {
        let is_script =
            |it: &&Input| !it.is_site_file() && !crate::paste::is_output(&input::name_of(&it.path), &it.content.text);
        let script = |it: &Input| Script::new(&input::name_of(&it.path), it.content.text.clone());
        let scripts: Vec<Script> = files.iter().filter(is_script).map(script).collect();
        self.session.load_ahead(&scripts);
        let review = |script| self.session.clone().review(script, depth, self.aims);
        let reviews: Vec<Review> = in_parallel(|| scripts.par_iter().map(review).collect::<Result<_, _>>())??;
        Ok(reviews.into_iter().fold(Review::default(), Review::and))
    }

    /// Gives the findings to report, and how many a comment or a path has spared.
    fn chosen(&self, findings: Vec<Finding>, files: &[Input]) -> (Vec<Finding>, usize) {
        let release = self.session.settings().release();
        let with_findings: HashSet<&str> = findings.iter().map(|it| &*it.file.name).collect();
        // A comment that is not understood is a finding in a file that has no other.
        let others = files.iter().filter(|it| Directives::may_be_in(&it.content.text)).filter_map(|it| {
            let name = input::name_of(&it.path);
            (!with_findings.contains(name.as_str()))
                .then(|| Arc::new(File { name: name.into(), text: it.content.text.as_str().into() }))
        });
        let of_files = findings.chunk_by(|a, b| a.file.name == b.file.name).map(|it| (it[0].file.clone(), it));
        let (mut chosen, mut spared) = (Vec::new(), 0);
        for (file, findings) in of_files.chain(others.map(|file| (file, &[][..]))) {
            let directives = Directives::of(&file, || lint::statements_of(&file, release));
            let ignored = self.choice.ignored_in(Path::new(&*file.name));
            for finding in findings.iter().chain(&directives.faults).filter(|it| self.choice.has(it.rule)) {
                match ignored.contains(&finding.rule) || directives.spare(finding) {
                    true => spared += 1,
                    false => chosen.push(finding.clone()),
                }
            }
        }
        (lint::in_order(chosen), spared)
    }
}

fn not_read(path: &Path, error: &dyn std::error::Error) -> Finding {
    let file = File { name: input::name_of(path).into(), text: "".into() };
    Finding::new(
        Rule::NotRead,
        Severity::Error,
        file.into(),
        Span::default(),
        format!("cannot read this file: {error}"),
    )
}
