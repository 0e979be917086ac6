//! Hand-in codes and the gradebook.

use super::convert::{self, Js, from_js, to_js};
use super::lab::Lab;
use super::lesson::parse;
use foldlab_course::classroom::{Gradebook, HandIn, quiz_id};
use foldlab_course::lesson::Lesson;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// What can be said of a quiz without running anything.
#[derive(Serialize, Tsify)]
pub struct Outline {
    id: u32,
    title: String,
    questions: usize,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn outline(&self, markdown: &str) -> Js {
        let quiz = parse(markdown)?;
        to_js(&Outline { id: quiz_id(&quiz), questions: quiz.questions.len(), title: quiz.title })
    }

    #[wasm_bindgen(js_name = handIn)]
    pub fn hand_in(
        &self,
        markdown: &str,
        #[wasm_bindgen(unchecked_param_type = "HandIn")] hand_in: JsValue,
    ) -> Js<String> {
        from_js::<HandIn>(hand_in)?.code(&parse(markdown)?).map_err(|mistake| convert::thrown("", [mistake]))
    }

    #[wasm_bindgen(js_name = countCodes)]
    pub fn count_codes(&self, text: &str) -> Js<usize> {
        Gradebook::count_codes(text).map_err(|mistake| convert::thrown("", [mistake]))
    }

    /// `versions` has the newest first. A question that cannot be read is left to the versions before it.
    #[wasm_bindgen(unchecked_return_type = "Gradebook")]
    pub fn gradebook(&self, versions: Vec<String>, text: &str) -> Js {
        self.count_codes(text)?;
        let versions: Vec<_> = versions.iter().map(|markdown| Lesson::read(markdown).0).collect();
        to_js(&Gradebook::new(&versions, text, &self.runs))
    }
}
