//! One worker's files, and all that can be asked of settings that read them.

use super::edge::{Js, carry_out, from_js, thrown, to_js};
use foldlab::data::{FileName, Files};
use foldlab::exercise::Exercise;
use foldlab::plan::{Plan, Settings, SplitData};
use foldlab::report::Preview;
use foldlab::report::Results;
use foldlab::schedule::packed;
use foldlab::settings;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Lab {
    pub(super) files: Files,
    pub(super) images: Vec<u8>,
    /// The last plan and its text, which Run usually asks for again.
    planned: Option<(String, Rc<Plan>)>,
    #[cfg(feature = "course")]
    pub(super) runs: foldlab_course::quiz::Runs,
}

#[derive(Serialize, Tsify)]
pub struct Needs {
    /// Enough to cut the folds.
    files: Vec<FileName>,
    /// What only training needs.
    images: Vec<FileName>,
}

#[derive(Serialize, Tsify)]
pub struct Sides {
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    train: Vec<u32>,
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    validation: Vec<u32>,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The files that the text reads, however broken the rest of it is.
    #[wasm_bindgen(unchecked_return_type = "Needs")]
    pub fn needs(&self, text: &str) -> Js {
        let source = settings::source(text);
        let (files, images) = source.map(|source| (source.files(), source.image_files())).unwrap_or_default();
        to_js(&Needs { files, images })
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

    #[wasm_bindgen(unchecked_return_type = "Sides[]")]
    pub fn split(&self, text: &str) -> Js {
        let rounds = self.folds(text)?.rounds.into_iter();
        let folds =
            rounds.map(|round| Sides { train: round.train.to_vec(), validation: round.validation.to_vec() });
        to_js(&folds.collect::<Vec<_>>())
    }

    #[wasm_bindgen(unchecked_return_type = "Preview")]
    pub fn preview(&mut self, text: &str) -> Js {
        to_js(&Preview::new(&*self.plan(text)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Exercise")]
    pub fn exercise(&mut self, text: &str) -> Js {
        to_js(&Exercise::new(&*self.plan(text)?))
    }

    /// `null` asks the caller to look for an adapter, and come back.
    #[wasm_bindgen(unchecked_return_type = "Placement | null")]
    pub fn place(
        &mut self,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "Gpu")] gpu: JsValue,
        cores: usize,
    ) -> Js {
        to_js(&self.plan(text)?.place(&from_js(gpu)?, cores))
    }

    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(
        &mut self,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "Outcome[]")] outcomes: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Device")] device: JsValue,
        draws: bool,
    ) -> Js {
        let plan = self.plan(text)?;
        to_js(
            &Results::new(&plan, from_js(outcomes)?)
                .report(from_js(device)?, draws, &|fix| carry_out(text, fix)),
        )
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

    pub(super) fn folds(&self, text: &str) -> Js<SplitData> {
        SplitData::new(&parse(text)?, &self.files).map_err(|mistake| thrown(text, [mistake]))
    }
}

pub(super) fn parse(text: &str) -> Js<Settings> {
    settings::parse(text).map_err(|mistakes| thrown(text, mistakes))
}
