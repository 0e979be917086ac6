//! The settings as a Python script.

use super::edge::{Js, thrown, to_js};
use super::lab::{Lab, parse};
use crate::diagnostic::{Diagnostic, quoted};
use crate::export::{Runner, export};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Lab {
    /// `has_file` says that the table is the reader's own, and not a bundled one.
    #[wasm_bindgen(js_name = exportScript, unchecked_return_type = "Export")]
    pub fn export_script(
        &self,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "\"pytorch\" | \"ray\"")] to: &str,
        has_file: bool,
    ) -> Js {
        let runner = match to {
            "pytorch" => Runner::PyTorch,
            "ray" => Runner::Ray,
            _ => {
                let mistake = Diagnostic::new(format!("There is no export to {}.", quoted(to)));
                return Err(thrown(text, [mistake.hint("Export to \"pytorch\" or \"ray\".")]));
            }
        };
        let exported = export(&parse(text)?, &self.files, runner, has_file);
        to_js(&exported.map_err(|mistake| thrown(text, [mistake]))?)
    }
}
