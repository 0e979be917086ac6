//! One worker's state: its files and its last plan. The other modules add the methods.

use super::convert::{Js, thrown};
use foldlab::data::{FileName, Files};
use foldlab::plan::{Plan, Settings};
use foldlab::settings;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Lab {
    pub(super) files: Files,
    #[cfg(not(feature = "course"))]
    pub(super) images: Vec<u8>,
    /// The last plan and its text, which Run usually asks for again.
    planned: Option<(String, Rc<Plan>)>,
    #[cfg(feature = "course")]
    pub(super) runs: foldlab_course::quiz::Runs,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Without `bytes`, forgets the file.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(
        &mut self,
        name: String,
        sheet: Option<String>,
        bytes: Option<Vec<u8>>,
        encoding: Option<String>,
    ) {
        let name = FileName { name, sheet, encoding };
        match bytes {
            Some(bytes) => self.files.insert(name, bytes),
            None => self.files.remove(&name),
        }
        self.planned = None;
    }
}

impl Lab {
    pub(super) fn plan(&mut self, text: &str) -> Js<Rc<Plan>> {
        let plan = match self.planned.take() {
            Some((planned, plan)) if planned == text => plan,
            _ => Rc::new(Plan::new(parse(text)?, &self.files).map_err(|mistake| thrown(text, [mistake]))?),
        };
        self.planned = Some((text.into(), plan.clone()));
        Ok(plan)
    }
}

pub(super) fn parse(text: &str) -> Js<Settings> {
    settings::parse(text).map_err(|mistakes| thrown(text, mistakes))
}
