//! The backends that one worker has.

use super::Backend;
use super::fused::{Cpu, Fused};
use crate::diagnostic::{Diagnostic, Result};
use std::rc::Rc;

/// Cloning shares it.
#[derive(Clone)]
pub struct Device {
    fused: Rc<dyn Backend>,
    autodiff: Option<Rc<dyn Backend>>,
}

impl Device {
    /// `autodiff` trains the networks that the fused kernels cannot.
    pub fn new(fused: impl Backend + 'static, autodiff: Option<Box<dyn Backend>>) -> Self {
        Self { fused: Rc::new(fused), autodiff: autodiff.map(Rc::from) }
    }

    /// For plain dense networks only.
    pub fn cpu() -> Self {
        Self::new(Fused(Cpu), None)
    }

    pub(super) fn backend(&self, is_fused: bool) -> Result<Rc<dyn Backend>> {
        let backend = if is_fused { Some(&self.fused) } else { self.autodiff.as_ref() };
        backend.cloned().ok_or_else(|| Diagnostic::new("This build trains only plain dense networks."))
    }
}
