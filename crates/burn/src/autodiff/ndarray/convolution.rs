//! A convolution as a matrix product for each image: the filters times a matrix with a column for each patch.

use super::operation::{Matrix, Operation, rows, rows_mut};
use super::patches::Patches;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2};

/// Its inputs are the images, the filters and a row of biases.
#[derive(Debug)]
pub struct Convolution(pub Patches);

impl Operation<3> for Convolution {
    fn forward(&mut self, [images, filters, biases]: &[Matrix; 3]) -> Array2<f32> {
        let shape = (filters.nrows(), self.0.positions);
        let mut outputs = Array2::zeros((images.nrows(), shape.0 * shape.1));
        let mut columns = self.columns();
        for (image, output) in rows(images).zip(rows_mut(&mut outputs)) {
            output.chunks_mut(shape.1).zip(biases).for_each(|(channel, &bias)| channel.fill(bias));
            self.unfold(image, &mut columns);
            let mut output = ArrayViewMut2::from_shape(shape, output).expect("a row for each filter");
            general_mat_mul(1.0, filters, &columns, 1.0, &mut output);
        }
        outputs
    }

    fn backward(&self, input: usize, inputs: &[Matrix; 3], gradient: &Matrix) -> Array2<f32> {
        let [images, filters, _] = inputs;
        let shape = (filters.nrows(), self.0.positions);
        let arriving =
            rows(gradient).map(|row| ArrayView2::from_shape(shape, row).expect("a row for each filter"));
        let (mut own, mut columns) = (Array2::zeros(inputs[input].dim()), self.columns());
        match input {
            0 => arriving.zip(rows_mut(&mut own)).for_each(|(arriving, image)| {
                general_mat_mul(1.0, &filters.t(), &arriving, 0.0, &mut columns);
                self.fold(&columns, image);
            }),
            1 => arriving.zip(rows(images)).for_each(|(arriving, image)| {
                self.unfold(image, &mut columns);
                general_mat_mul(1.0, &arriving, &columns.t(), 1.0, &mut own);
            }),
            _ => arriving.for_each(|arriving| {
                own.iter_mut().zip(arriving.rows()).for_each(|(bias, channel)| *bias += channel.sum());
            }),
        }
        own
    }
}

impl Convolution {
    /// A row for each place of the window in each channel. What stands for padding stays zero.
    fn columns(&self) -> Array2<f32> {
        Array2::zeros((self.0.channels * self.0.places, self.0.positions))
    }

    fn unfold(&self, image: &[f32], columns: &mut Array2<f32>) {
        let Patches { area, places, positions, stride, ref runs, .. } = self.0;
        let columns = columns.as_slice_mut().expect("rows in order").chunks_mut(places * positions);
        for (channel, columns) in image.chunks(area).zip(columns) {
            for run in runs {
                let (from, to) =
                    (&channel[run.start..], &mut columns[run.place * positions..][run.positions.clone()]);
                for_each_pair(to, 1, from, stride, |to, from| *to = from);
            }
        }
    }

    /// Adds each number of the columns to the one in the image that it stands for.
    fn fold(&self, columns: &Array2<f32>, image: &mut [f32]) {
        let Patches { area, places, positions, stride, ref runs, .. } = self.0;
        let columns = columns.as_slice().expect("rows in order").chunks(places * positions);
        for (channel, columns) in image.chunks_mut(area).zip(columns) {
            for run in runs {
                let (from, to) =
                    (&columns[run.place * positions..][run.positions.clone()], &mut channel[run.start..]);
                for_each_pair(to, stride, from, 1, |to, from| *to += from);
            }
        }
    }
}

/// The usual strides, of 1, have their own loop so that it is compiled to SIMD.
fn for_each_pair(
    to: &mut [f32],
    to_stride: usize,
    from: &[f32],
    from_stride: usize,
    act: impl Fn(&mut f32, f32),
) {
    if (to_stride, from_stride) == (1, 1) {
        to.iter_mut().zip(from).for_each(|(to, &from)| act(to, from));
    } else {
        let from = from.iter().step_by(from_stride);
        to.iter_mut().step_by(to_stride).zip(from).for_each(|(to, &from)| act(to, from));
    }
}
