//! Max pooling, which remembers where each maximum was. Of equal numbers the first counts, as in PyTorch.

use super::operation::{Matrix, Operation, rows, rows_mut};
use super::patches::Patches;
use itertools::izip;
use ndarray::Array2;
use std::hint::select_unpredictable;

#[derive(Debug)]
pub struct MaxPooling {
    patches: Patches,
    /// For each output, the place of its maximum in its channel.
    sources: Vec<u32>,
}

impl MaxPooling {
    pub fn new(patches: Patches) -> Self {
        Self { patches, sources: Vec::new() }
    }
}

impl Operation<1> for MaxPooling {
    fn forward(&mut self, [images]: &[Matrix; 1]) -> Array2<f32> {
        let Patches { channels, area, positions, stride, ref runs, .. } = self.patches;
        let mut outputs = Array2::from_elem((images.nrows(), channels * positions), f32::NEG_INFINITY);
        self.sources = vec![0; outputs.len()];
        let channels = rows(images).flat_map(|image| image.chunks(area));
        let maxima = rows_mut(&mut outputs).flat_map(|output| output.chunks_mut(positions));
        for (channel, maxima, sources) in izip!(channels, maxima, self.sources.chunks_mut(positions)) {
            for run in runs {
                let mut at = run.start;
                for (maximum, source) in
                    izip!(&mut maxima[run.positions.clone()], &mut sources[run.positions.clone()])
                {
                    let is_greater = channel[at] > *maximum;
                    *maximum = select_unpredictable(is_greater, channel[at], *maximum);
                    *source = select_unpredictable(is_greater, at as u32, *source);
                    at += stride;
                }
            }
        }
        outputs
    }

    fn backward(&self, _: usize, [images]: &[Matrix; 1], gradient: &Matrix) -> Array2<f32> {
        let Patches { area, positions, .. } = self.patches;
        let mut own = Array2::zeros(images.dim());
        let channels = rows_mut(&mut own).flat_map(|image| image.chunks_mut(area));
        let arriving = rows(gradient).flat_map(|row| row.chunks(positions));
        for (channel, arriving, sources) in izip!(channels, arriving, self.sources.chunks(positions)) {
            izip!(sources, arriving).for_each(|(&source, arriving)| channel[source as usize] += arriving);
        }
        own
    }
}
