//! Lessons for course systems.

use super::convert::{Js, from_js, to_js};
use super::lab::Lab;
use super::lesson::{parse, thrown};
use foldlab_course::publish::{self, Sco};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = exportGift, unchecked_return_type = "Exported")]
    pub fn export_gift(&self, markdown: &str, name: &str) -> Js {
        to_js(&publish::gift(&parse(markdown)?, name, &self.runs).map_err(thrown)?)
    }

    #[wasm_bindgen(js_name = exportQti, unchecked_return_type = "Exported")]
    pub fn export_qti(&self, markdown: &str, name: &str) -> Js {
        to_js(&publish::qti(&parse(markdown)?, name, &self.runs).map_err(thrown)?)
    }

    #[wasm_bindgen(js_name = qtiManifest)]
    pub fn qti_manifest(&self, paths: Vec<String>) -> String {
        publish::qti_manifest(&paths)
    }

    #[wasm_bindgen(js_name = scormManifest)]
    pub fn scorm_manifest(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Sco")] sco: JsValue,
        shared: Vec<String>,
    ) -> Js<String> {
        Ok(publish::scorm_manifest(&from_js::<Sco>(sco)?, &shared))
    }
}
