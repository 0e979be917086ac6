//! Opens WebGPU. A WebAssembly instance can do so once.

use crate::Autodiff;
use crate::fused::WebGpu;
use burn::backend::DispatchDevice;
use foldlab::diagnostic::{Diagnostic, Result};
use foldlab::neural::Device;
use foldlab::neural::fused::Fused;

/// For plain dense networks only, so that the linker leaves out Burn's modules and their kernels.
pub async fn webgpu_device() -> Result<Device> {
    Ok(Device::new(fused(&open().await?), None))
}

pub async fn webgpu_autodiff_device() -> Result<Device> {
    let device = open().await?;
    Ok(Device::new(fused(&device), Some(Box::new(Autodiff::new(device)))))
}

async fn open() -> Result<burn::tensor::Device> {
    let opened = burn::tensor::Device::wgpu_options().init_async().await;
    opened.map_err(|error| Diagnostic::device_failure(error.to_string()))
}

fn fused(device: &burn::tensor::Device) -> Fused<WebGpu> {
    let DispatchDevice::Cube(device) = device.as_dispatch() else {
        unreachable!("WebGPU is one of CubeCL's")
    };
    Fused(WebGpu::new(device.clone()))
}
