//! Settings as a Python script that prints the same scores. It never trains, and never teaches Python to
//! read an untidy file: the script gets a cleaned copy.
//!
//! `script.py.in` holds every line that a script can have. Each file here decides one part of it.

mod data;
mod imports;
mod job;
mod preprocess;
mod python;
mod recipes;
mod scores;
mod script;

pub use data::CleanedFile;
use foldlab::data::Files;
use foldlab::diagnostic::Result;
use foldlab::plan::{DeviceWish, Settings};
use job::Job;
use script::Script;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    PyTorch,
    Ray,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Export {
    pub script: String,
    /// The table that the script reads, unless it can read the reader's own file.
    pub cleaned: Option<CleanedFile>,
}

/// `has_file` says that the table in `files` is the reader's own, and not a bundled one.
pub fn export(settings: &Settings, files: &Files, runner: Runner, has_file: bool) -> Result<Export> {
    let job = Job::new(settings, files)?;
    let mut script = Script::default();
    let cleaned = data::write(&mut script, &job, has_file);
    if job.trains() {
        write_rounds(&mut script, &job, runner);
        recipes::write(&mut script, &job);
        scores::write(&mut script, &job);
    }
    Ok(Export { script: script.finish(), cleaned })
}

fn write_rounds(script: &mut Script, job: &Job, runner: Runner) {
    let (is_ray, reuses) = (runner == Runner::Ray, !job.settings.fresh_model.value);
    let source = if is_ray { "stored" } else { "data" };
    let results = match is_ray || reuses {
        true => format!("run_rounds({source}, jobs)"),
        false => "starmap(partial(run_round, data), jobs)".into(),
    };
    script.flag("model", true);
    script.flag("ray", is_ray);
    script.flag("reuses", reuses);
    script.flag("leaked", !job.leaks.is_empty());
    script
        .set("leaks", &python::call("print", &[python::string(&format!("LEAKED: {}", job.leaks.join(" ")))]));
    script.flag("cuda", is_ray || job.settings.device == DeviceWish::Gpu);
    script.set("on_device", if script.has("cuda") { ", device=device" } else { "" });
    script.set("source", source);
    script.set("stored,", if is_ray { "stored, " } else { "" });
    script.set("results", &results);
    script.set("seed", &job.settings.seed.to_string());
}
