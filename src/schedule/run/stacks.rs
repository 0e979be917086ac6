//! Puts rounds of the same shape together, and their rows on the device.

use super::Bench;
use crate::plan::Candidate;
use crate::neural::{Examples, Network, QUAD, quads};
use crate::preprocess::Fitted;
use crate::split::Fold;
use std::borrow::Cow;

/// One network to train.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub candidate: usize,
    pub rows: &'a Fold,
    /// Its place in the report. An inner round has none.
    pub round: Option<usize>,
}

impl Bench {
    pub(super) fn candidate(&self, job: &Job) -> &Candidate {
        &self.plan.candidates[job.candidate]
    }

    /// Cuts `jobs` into runs that can train as one stack.
    pub(super) fn stacks<'a, 'b>(&self, jobs: &'a [Job<'b>]) -> Vec<&'a [Job<'b>]> {
        let alike = jobs.chunk_by(|a, b| can_stack(self.candidate(a), self.candidate(b)));
        let cut = |jobs: &'a [Job<'b>]| {
            let held = jobs.iter().map(|job| self.candidate(job).floats_held(job.rows).1).fold(1.0, f64::max);
            jobs.chunks(((self.stack_floats / held) as usize).clamp(1, 1024))
        };
        alike.flat_map(cut).collect()
    }

    /// The stack's rows on the device, and each job's round as rows of those.
    pub(super) fn upload<'a>(&self, stack: &[Job<'a>], fitted: &[Fitted]) -> (Examples, Vec<Cow<'a, Fold>>) {
        if self.candidate(&stack[0]).shares_images() {
            return (self.uploaded_images(), stack.iter().map(|job| Cow::Borrowed(job.rows)).collect());
        }
        let count = stack.iter().map(|job| job.rows.train.len() + job.rows.validation.len()).sum();
        let mut rows = Encoded::new(&self.candidate(&stack[0]).network, count);
        let encode = |(job, fitted): (&Job, &Fitted)| {
            let mut add =
                |row: &u32| rows.add(fitted, fitted.wanted(*row), |inputs| fitted.encode(*row, inputs));
            let train = job.rows.train.iter().map(&mut add).collect();
            Cow::Owned(Fold::new(train, job.rows.validation.iter().map(add).collect()))
        };
        let rounds = stack.iter().zip(fitted).map(encode).collect();
        (rows.upload(self), rounds)
    }
}

fn can_stack(a: &Candidate, b: &Candidate) -> bool {
    let schedule =
        |Candidate { recipe, .. }: &Candidate| (recipe.epochs, recipe.batch_size, recipe.optimizer.is_adam());
    a.network == b.network && schedule(a) == schedule(b) && a.shares_images() == b.shares_images()
}

/// Rows as a network's inputs, each encoded by its own round.
pub struct Encoded {
    stride: usize,
    inputs: Vec<f32>,
    targets: Vec<f32>,
}

impl Encoded {
    /// With room for `rows`, since growing would take twice the memory.
    pub fn new(network: &Network, rows: usize) -> Self {
        let stride = QUAD * quads(network.inputs());
        Self { stride, inputs: Vec::with_capacity(rows * stride), targets: Vec::with_capacity(rows) }
    }

    /// Gives the new row's number.
    pub fn add(&mut self, fitted: &Fitted, target: f32, encode: impl FnOnce(&mut [f32])) -> u32 {
        let start = self.inputs.len();
        self.inputs.resize(start + self.stride, 0.0);
        encode(&mut self.inputs[start..][..fitted.width()]);
        self.targets.push(target);
        self.targets.len() as u32 - 1
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    pub fn upload(self, bench: &Bench) -> Examples {
        Examples::from_floats(&bench.device, self.inputs, self.targets)
    }
}
