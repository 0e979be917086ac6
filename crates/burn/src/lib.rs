//! Trains networks with Burn.
//!
//! `autodiff` takes any network through Burn's own modules, autodiff and optimizers, on ndarray or on WebGPU.
//! `fused` has the WebGPU kernels of the fast path for plain dense networks.

mod autodiff;
#[cfg(feature = "webgpu")]
mod fused;

pub use autodiff::Autodiff;
#[cfg(feature = "webgpu")]
pub use fused::WebGpu;

use foldlab::diagnostic::Diagnostic;

fn lost(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("The device stopped answering: {error}"))
}
