//! What the engine has found out about settings, and what it has been asked but does not yet know.
//!
//! Finding out may take a download or a pool of workers, which only the host has. So a question that meets
//! an unknown gets a stand-in problem, the job is noted, and the host does the jobs and asks again.

use super::facts::Facts;
use super::problem::{Excerpt, Problem};
use foldlab::data::Files;
use foldlab::diagnostic::Diagnostic;
use foldlab::plan::Plan;
use foldlab::schedule::Outcome;
use foldlab::settings;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use tsify::Tsify;

#[derive(Default)]
pub struct Runs {
    /// A problem's line counts from 0, within the settings.
    known: BTreeMap<RunRequest, Result<Facts, Problem>>,
    wanted: RefCell<BTreeSet<RunRequest>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
pub struct RunRequest {
    pub settings: String,
    /// Otherwise cutting the folds is enough.
    pub trains: bool,
}

impl Runs {
    pub(crate) fn facts(&self, settings: &Excerpt, trains: bool) -> Result<&Facts, Problem> {
        let job = RunRequest { settings: settings.text.clone(), trains };
        match self.known.get(&job) {
            Some(Ok(facts)) => Ok(facts),
            Some(Err(problem)) => Err(Problem::new(settings.line + problem.line, &problem.message)),
            None => {
                self.wanted.borrow_mut().insert(job);
                Err(settings.problem("These settings have not been run yet."))
            }
        }
    }

    /// Unless this is empty, whatever was worked out since the last call is to be thrown away.
    pub fn take_wanted(&mut self) -> Vec<RunRequest> {
        self.wanted.take().into_iter().collect()
    }

    /// `outcomes` are those of training the job's settings on the CPU, where it asks for that.
    pub fn learn(&mut self, job: RunRequest, files: &Files, outcomes: Vec<Outcome>) {
        let facts = plan(&job.settings, files).map(|plan| Facts::new(&plan, outcomes));
        self.known.insert(job, facts);
    }

    /// Repeats `ask` until it wants nothing more, for a caller that holds all the files and needs no scores.
    pub fn settle<T>(&mut self, files: &Files, ask: impl Fn(&Runs) -> T) -> T {
        loop {
            let answer = ask(self);
            let wanted = self.take_wanted();
            if wanted.is_empty() {
                return answer;
            }
            for job in wanted {
                self.learn(job, files, Vec::new());
            }
        }
    }
}

fn plan(settings: &str, files: &Files) -> Result<Plan, Problem> {
    let problem = |Diagnostic { message, hint, span, .. }| {
        let line = Excerpt::new(0, settings).line_at(span.map_or(0, |span| span.start));
        Problem::new(line, format!("{message} {}", hint.unwrap_or_default()).trim_end())
    };
    let parsed = settings::parse(settings).map_err(|mut mistakes| problem(mistakes.swap_remove(0)))?;
    Plan::new(parsed, files).map_err(problem)
}
