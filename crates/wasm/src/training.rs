//! Training, on this build's device.

use super::convert::{Js, from_js, to_js};
use super::lab::Lab;
use foldlab::diagnostic::Diagnostic;
use foldlab::neural::Device;
use foldlab::schedule::{Bench, DeviceKind, Event};
use wasm_bindgen::prelude::*;

/// A worker opens its device once.
#[wasm_bindgen]
pub struct OpenDevice(Device, DeviceKind);

#[wasm_bindgen(js_name = openDevice)]
pub async fn open_device() -> Js<OpenDevice> {
    #[cfg(feature = "gpu")]
    let opened = OpenDevice(Device::gpu().await.map_err(fault)?, DeviceKind::Webgpu);
    #[cfg(not(feature = "gpu"))]
    let opened = OpenDevice(Device::cpu(), DeviceKind::Cpu);
    Ok(opened)
}

/// One run's plan and data.
#[wasm_bindgen]
pub struct Training(Bench);

#[wasm_bindgen]
impl Lab {
    /// One of `parts` equal parts of MNIST's images, in order. WebAssembly never gives memory back, so they
    /// go straight to where they will stay.
    #[wasm_bindgen(js_name = addImages)]
    pub fn add_images(&mut self, part: &[u8], parts: usize) {
        if self.images.is_empty() {
            self.images.reserve_exact(parts * part.len());
        }
        self.images.extend_from_slice(part);
    }

    /// Takes over the images.
    pub fn begin(&mut self, text: &str, device: &OpenDevice, with_pictures: bool) -> Js<Training> {
        let images = std::mem::take(&mut self.images);
        Ok(Training(Bench::new(self.plan(text)?, device.0.clone(), device.1, images, with_pictures)))
    }
}

#[wasm_bindgen]
impl Training {
    /// Gives back a task that has epochs left.
    #[wasm_bindgen(unchecked_return_type = "Task | null")]
    pub async fn run(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Task")] task: JsValue,
        #[wasm_bindgen(unchecked_param_type = "(event: Event) => void")] listener: js_sys::Function,
    ) -> Js {
        let mut failure = Ok(());
        let mut tell = |event: Event| {
            if let Err(error) = to_js(&event).and_then(|event| listener.call1(&JsValue::NULL, &event)) {
                failure = Err(error);
            }
        };
        let rest = self.0.run(from_js(task)?, &mut tell).await.map_err(fault)?;
        failure.and_then(|()| to_js(&rest))
    }
}

fn fault(diagnostic: Diagnostic) -> JsValue {
    JsError::new(&diagnostic.message).into()
}
