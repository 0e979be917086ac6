//! A plan, a device, and the data that stays on it from one task to the next.

use crate::schedule::DeviceKind;
use crate::plan::{Candidate, Plan};
use crate::neural::{Device, Examples};
use bytes::Bytes;
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Bench {
    pub(super) plan: Rc<Plan>,
    pub(super) device: Device,
    /// MNIST's bytes, or nothing.
    pub(super) images: Bytes,
    /// Whether to work out decision boundaries and keep wrong digits.
    pub(super) draws: bool,
    /// The floats that a stack of several rounds may hold.
    pub(super) stack_floats: f64,
    /// The estimate for the whole run, which progress is a share of.
    pub(super) total_seconds: f64,
    uploaded_images: OnceCell<Examples>,
}

impl Bench {
    pub fn new(plan: Rc<Plan>, device: Device, kind: DeviceKind, images: Vec<u8>, draws: bool) -> Self {
        let stack_floats = match kind {
            // Stacking saves the CPU only the overhead of a step, so a stack stays within its cache.
            DeviceKind::Cpu => 1 << 16,
            DeviceKind::Webgpu => 1 << 24,
        };
        let (stack_floats, total_seconds) = (f64::from(stack_floats), plan.total(Candidate::cpu_seconds));
        Self {
            plan,
            device,
            images: images.into(),
            draws,
            stack_floats,
            total_seconds,
            uploaded_images: OnceCell::new(),
        }
    }

    pub(super) fn uploaded_images(&self) -> Examples {
        let upload = || {
            let digits = self.plan.data.classes().into_iter().flat_map(|classes| &classes.codes);
            Examples::from_bytes(
                &self.device,
                self.images.clone(),
                digits.map(|&digit| digit as f32).collect(),
            )
        };
        self.uploaded_images.get_or_init(upload).clone()
    }
}
