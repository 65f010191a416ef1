//! Holds statements that are loaded, and advises on many of them at once.

use super::load::Work;
use super::task::Task;
use super::{Request, Result};
use crate::base::parallel::map_in_parallel;
use crate::paste::Run;
use crate::report::advise::Statement;

/// These bound the memory that waiting statements hold.
const MOST_STATEMENTS: usize = 256;
const MOST_PARTS: usize = 50_000;

pub(super) struct Queue<'a> {
    request: &'a Request,
    waiting: Vec<Result<(Task, Work)>>,
    parts: usize,
    /// Those that no statement has taken yet.
    pub runs: std::slice::Iter<'a, Run>,
    /// In the order of the script.
    pub done: Vec<Result<Statement>>,
}

impl<'a> Queue<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, waiting: Vec::new(), parts: 0, runs: request.runs.iter(), done: Vec::new() }
    }

    /// Takes a statement, or the fault for which Hive would refuse it.
    pub fn push(&mut self, loaded: Result<(Task, Work)>) -> Result<()> {
        if let Ok((_, Ok(loaded))) = &loaded {
            self.parts += loaded.selections.iter().map(|it| it.parts.len()).sum::<usize>();
        }
        self.waiting.push(loaded);
        if self.waiting.len() >= MOST_STATEMENTS || self.parts >= MOST_PARTS { self.work_off() } else { Ok(()) }
    }

    pub fn work_off(&mut self) -> Result<()> {
        let (request, waiting) = (self.request, std::mem::take(&mut self.waiting));
        let advise = |loaded: Result<(Task, Work)>, runs: &mut dyn Iterator<Item = &'a Run>| match loaded {
            Ok((task, work)) => task.advise(&work, request, runs).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        };
        // Which run is a statement's own shows only when those before it are planned.
        let outcomes: Vec<Result<_>> = match request.runs.is_empty() {
            true => map_in_parallel(waiting, |loaded| advise(loaded, &mut std::iter::empty())),
            false => waiting.into_iter().map(|loaded| advise(loaded, &mut self.runs)).collect(),
        };
        self.parts = 0;
        self.done.extend(outcomes.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(())
    }
}
