//! A Burn device, and the way to and from it. The back ends are named here and in `step`.

use crate::diagnostic::{Diagnostic, Result};
use crate::neural::fused::{Stack, Step, TrainingStep, definition};
use burn::backend::ops::{FloatTensorOps, IntTensorOps};
use burn::backend::{Dispatch, DispatchTensor};
use burn::tensor::{AllocationProperty, Bytes, DType, FloatDType, TensorData};

type Operation = fn(Stack<Dispatch>, Step) -> Stack<Dispatch>;

#[derive(Clone)]
pub struct Device {
    burn: burn::tensor::Device,
    pub(super) pass: Operation,
    pub(super) update: Operation,
}

impl Device {
    #[cfg(feature = "cpu")]
    #[allow(deprecated)]
    pub fn cpu() -> Self {
        Self::tuned(burn::tensor::Device::ndarray())
    }

    /// Opens WebGPU. A WebAssembly instance can do so once.
    #[cfg(feature = "gpu")]
    pub async fn gpu() -> Result<Self> {
        let opened = burn::tensor::Device::wgpu_options().init_async().await;
        opened.map(Self::tuned).map_err(|error| Diagnostic::new(error.to_string()))
    }

    /// Runs the step's plain definition on Burn's default device: slow, and what the others are tested against.
    pub fn plain() -> Self {
        Self { burn: Default::default(), pass: definition::pass, update: definition::update }
    }

    fn tuned(burn: burn::tensor::Device) -> Self {
        Self { burn, pass: Dispatch::pass, update: Dispatch::update }
    }

    // `Tensor::from_data` would link in a conversion between every pair of number types, 300 kB of them.
    pub(super) fn floats(&self, values: Vec<f32>) -> DispatchTensor {
        let shape = [values.len()];
        Dispatch::float_from_data(TensorData::new(values, shape), self.burn.as_dispatch())
    }

    pub(super) fn zeros(&self, count: usize) -> DispatchTensor {
        self.floats(vec![0.0; count])
    }

    /// For floats that are written before they are read, so nothing is uploaded.
    pub(super) fn room(&self, count: usize) -> DispatchTensor {
        Dispatch::float_empty([count].into(), self.burn.as_dispatch(), FloatDType::F32)
    }

    pub(super) fn words(&self, bytes: bytes::Bytes) -> DispatchTensor {
        let shape = [bytes.len() / size_of::<i32>()];
        let shared = Bytes::from_shared(bytes, AllocationProperty::Other);
        Dispatch::int_from_data(TensorData::from_bytes(shared, shape, DType::I32), self.burn.as_dispatch())
    }

    pub(super) fn ints(&self, values: Vec<i32>) -> DispatchTensor {
        let shape = [values.len()];
        Dispatch::int_from_data(TensorData::new(values, shape), self.burn.as_dispatch())
    }
}

/// Waits until the tensor's device has done all that is queued, and reads nothing back.
#[cfg_attr(not(feature = "gpu"), allow(unused_variables))]
pub(super) async fn catch_up(floats: &DispatchTensor) -> Result<()> {
    // Burn's own `sync` blocks, which a browser does not allow.
    #[cfg(feature = "gpu")]
    if let Ok(tensor) = burn::tensor::Tensor::<1>::from_dispatch(floats.clone())
        .try_into_primitive::<burn_cubecl::CubeBackend>()
    {
        tensor.client.sync().await.map_err(lost)?;
    }
    Ok(())
}

/// Waits for all the work before it.
pub(super) async fn read(floats: DispatchTensor) -> Result<Vec<f32>> {
    let data = Dispatch::float_into_data(floats).await.map_err(lost)?;
    Ok(bytemuck::pod_collect_to_vec(data.as_bytes()))
}

fn lost(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("The device stopped answering: {error}"))
}
