//! The layers in a row, their loss, and their weights as one list of numbers.

use super::layers::{LayerModule, Mode};
use super::{read, tensor};
use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::nn::loss::{BinaryCrossEntropyLossConfig, CrossEntropyLossConfig, MseLoss, Reduction};
use burn::tensor::{Device, Tensor};
use foldlab::diagnostic::{Diagnostic, Result};
use foldlab::neural::{Architecture, Loss, Weights};
use foldlab::random::Torch;

#[derive(Module, Debug)]
pub struct Sequential {
    layers: Vec<LayerModule>,
}

impl Sequential {
    pub fn new(architecture: &Architecture, random: &mut Torch, device: &Device) -> Self {
        Self {
            layers: architecture.layers.iter().map(|layer| LayerModule::new(layer, random, device)).collect(),
        }
    }

    pub fn with_weights(
        architecture: &Architecture,
        Weights(all): &Weights,
        device: &Device,
    ) -> Result<Self> {
        let network = Self::new(architecture, &mut Torch::new(0), device);
        if network.flat_weights().dims() != [all.len()] {
            return Err(Diagnostic::new("These weights belong to a network of another size."));
        }
        Ok(network.map(&mut WeightLoader(all)))
    }

    pub fn forward(&self, architecture: &Architecture, inputs: Tensor<2>, mut mode: Mode) -> Tensor<2> {
        let layers = self.layers.iter().zip(&architecture.layers);
        layers.fold(inputs, |x, (module, shaped)| {
            #[cfg(feature = "ndarray")]
            if let Some(faster) = super::ndarray::forward(module, shaped, &x) {
                return faster;
            }
            module.forward(shaped, x, &mut mode)
        })
    }

    /// With the running statistics.
    pub async fn weights(&self) -> Result<Weights> {
        read(self.flat_weights()).await.map(Weights)
    }

    fn flat_weights(&self) -> Tensor<1> {
        let mut collector = WeightCollector(Vec::new());
        self.valid().visit(&mut collector);
        Tensor::cat(collector.0, 0)
    }
}

/// The mean over the rows.
pub fn loss(loss: Loss, outputs: Tensor<2>, targets: Tensor<1>) -> Tensor<1> {
    let device = outputs.device();
    match loss {
        Loss::CrossEntropy => CrossEntropyLossConfig::new().init(&device).forward(outputs, targets.int()),
        Loss::BinaryCrossEntropy => {
            let config = BinaryCrossEntropyLossConfig::new().with_logits(true);
            config.init(&device).forward(outputs.flatten(0, 1), targets.int())
        }
        Loss::SquaredError => MseLoss::new().forward(outputs.flatten(0, 1), targets, Reduction::Mean),
    }
}

struct WeightCollector(Vec<Tensor<1>>);

impl ModuleVisitor for WeightCollector {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        self.0.push(param.val().reshape([-1]));
    }
}

/// The weights that no layer has taken yet.
struct WeightLoader<'a>(&'a [f32]);

impl ModuleMapper for WeightLoader<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let drawn = param.val();
        let (own, rest) = self.0.split_at(drawn.shape().num_elements());
        self.0 = rest;
        Param::from_tensor(tensor(own.to_vec(), drawn.dims(), &drawn.device()))
    }
}
