//! Help with the text, and rewrites of it.

use super::edge::{Js, from_utf16, thrown, to_js, to_utf16};
use super::lab::Lab;
use crate::data::{self, Dataset, Request, Source};
use crate::diagnostic::{Fix, Spanned};
use crate::lang::{self, Completions, Help};
use crate::split::Splitter;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(unchecked_return_type = "Completions | null")]
    pub fn complete(&self, text: &str, offset: usize) -> Js {
        let request = |source| Request {
            source: Spanned::unwritten(source),
            target: None,
            groups: None,
            order_by: None,
        };
        let dataset = lang::source(text).and_then(|source| Dataset::load(&request(source), &self.files).ok());
        let columns = dataset.as_ref().map_or(&[][..], Dataset::column_names);
        let found = lang::complete(text, from_utf16(text, offset), columns);
        to_js(&found.map(|found| Completions { from: to_utf16(text, found.from), ..found }))
    }

    #[wasm_bindgen(unchecked_return_type = "Help | null")]
    pub fn hover(&self, text: &str, offset: usize) -> Js {
        let found = lang::hover(text, from_utf16(text, offset));
        to_js(&found.map(|help| Help {
            from: to_utf16(text, help.from),
            to: to_utf16(text, help.to),
            ..help
        }))
    }

    #[wasm_bindgen(js_name = withFolds)]
    pub fn with_folds(&self, text: &str, k: usize) -> String {
        let splitter =
            self.folds(text).map_or(Splitter::KFold { n_splits: k, shuffle: None }, |folds| folds.splitter);
        lang::with_folds(text, k, &splitter)
    }

    #[wasm_bindgen(js_name = withSetting)]
    pub fn with_setting(
        &self,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "\"cv\" | \"device\"")] name: &str,
        source: String,
    ) -> String {
        lang::apply(text, &Fix::set("", if name == "cv" { "cv" } else { "device" }, source))
    }

    #[wasm_bindgen(unchecked_return_type = "FileSummary")]
    pub fn describe(&self, name: String, sheet: Option<String>) -> Js {
        to_js(&data::describe(&source(name, sheet), &self.files).map_err(|mistake| thrown("", [mistake]))?)
    }

    pub fn suggest(
        &self,
        name: String,
        sheet: Option<String>,
        target: &str,
        groups: Option<String>,
        order_by: Option<String>,
    ) -> Js<String> {
        data::suggest(&source(name, sheet), &self.files, target, groups.as_deref(), order_by.as_deref())
            .map_err(|mistake| thrown("", [mistake]))
    }
}

/// The caller names a sheet for every workbook.
fn source(name: String, sheet: Option<String>) -> Source {
    match sheet {
        Some(_) => Source::Excel { name, sheet, options: Default::default() },
        None => Source::Csv { name, options: Default::default() },
    }
}
