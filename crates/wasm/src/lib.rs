//! The facade that JavaScript calls. It converts and forwards, and decides nothing.

#[cfg(feature = "course")]
mod classroom;
mod edge;
mod editor;
mod lab;
#[cfg(feature = "course")]
mod lesson;
#[cfg(feature = "course")]
mod publish;
#[cfg(feature = "course")]
mod takeaway;
mod training;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    unsafe extern "C" {
        fn __wasm_call_ctors();
    }
    // Unless something calls the static constructors, the linker reruns them on entry to every export,
    // which makes each of CubeCL's launches take milliseconds.
    // SAFETY: the linker defines it, and this runs once, before anything else.
    unsafe { __wasm_call_ctors() };
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
