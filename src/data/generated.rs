//! Data that is no table: PyTorch's blobs, MNIST's labels and bare rows.

use super::images::Shape;
use super::labels::Labels;
use super::request::{Blobs, MNIST_ROWS};
use crate::diagnostic::{Diagnostic, Result, counted, thousands};
use crate::limits;
use crate::random::Torch;
use itertools::Itertools;

pub const MNIST_SHAPE: Shape = Shape::Image { channels: 1, height: 28, width: 28 };

pub fn check_rows(rows: usize) -> Result<()> {
    if rows == 0 {
        return Err(
            Diagnostic::new("The data has 0 rows.").hint("Ask for at least 2: one trains, one validates.")
        );
    }
    if rows > limits::ROWS {
        let (asked, most) = (counted(rows, "row"), thousands(limits::ROWS));
        return Err(Diagnostic::too_large(format!("This asks for {asked}, and the limit is {most}."))
            .hint("Ask for fewer rows."));
    }
    Ok(())
}

impl Blobs {
    /// The coordinates of one point.
    pub(super) fn width(&self) -> usize {
        self.centres.first().map_or(0, Vec::len)
    }

    /// The points, row by row, and their classes.
    pub(super) fn generate(&self) -> Result<(Vec<f32>, Labels)> {
        let (rows, width) = (self.check()?, self.width());
        let mut random = Torch::new(self.seed);
        let mut points = Vec::with_capacity(rows * width);
        for centre in &self.centres {
            let noise = random.randn(self.per_class * width).into_iter().zip(centre.iter().cycle());
            points.extend(noise.map(|(noise, &centre)| noise * self.std as f32 + centre as f32));
        }
        if !points.iter().all(|value| value.is_finite()) {
            return Err(Diagnostic::new("The points are too far out for a network's numbers.")
                .hint("Use smaller centres and a smaller std."));
        }
        let mut order = (0..rows).collect_vec();
        if self.shuffle {
            random.shuffle(&mut order);
        }
        let values = order.iter().flat_map(|row| &points[row * width..][..width]).copied().collect();
        let classes = order.iter().map(|row| (row / self.per_class) as u32).collect();
        Ok((values, Labels::numbered(self.centres.len(), classes)))
    }

    /// The number of rows, if the blobs can be made.
    fn check(&self) -> Result<usize> {
        let width = self.width();
        if width == 0 {
            return Err(
                Diagnostic::new("The blobs have no centres.").hint("Write centres=[(-2, 0), (2, 0)].")
            );
        }
        if let Some((index, odd)) = self.centres.iter().find_position(|centre| centre.len() != width) {
            let message = format!(
                "Centre {} has {}, but the first has {width}.",
                index + 1,
                counted(odd.len(), "coordinate")
            );
            return Err(Diagnostic::new(message).hint("Give every centre the same number of coordinates."));
        }
        if self.per_class > limits::ROWS {
            let (asked, most) = (thousands(self.per_class), counted(limits::ROWS, "row"));
            return Err(Diagnostic::too_large(format!(
                "per_class is {asked}, and the limit is {most} in all."
            ))
            .hint("Ask for fewer rows."));
        }
        let rows = self.per_class.saturating_mul(self.centres.len());
        check_rows(rows)?;
        if rows.saturating_mul(width) > limits::CELLS {
            let size = format!("{} of {}", counted(rows, "row"), counted(width, "coordinate"));
            let message =
                format!("This asks for {size}, and the limit is {}.", counted(limits::CELLS, "number"));
            return Err(Diagnostic::too_large(message).hint("Ask for fewer rows or shorter centres."));
        }
        Ok(rows)
    }
}

/// All ten digits are classes, even where the first few rows lack one.
pub fn mnist_labels(bytes: &[u8], rows: usize) -> Result<Labels> {
    if rows > MNIST_ROWS {
        let message =
            format!("This asks for {}, and MNIST has {}.", counted(rows, "row"), thousands(MNIST_ROWS));
        return Err(Diagnostic::new(message).hint("Write mnist() for all of them."));
    }
    check_rows(rows)?;
    let digits = bytes.get(..rows).filter(|digits| digits.iter().all(|&digit| digit < 10));
    let digits =
        digits.ok_or_else(|| Diagnostic::new("MNIST's labels arrived damaged.").hint("Try again."))?;
    Ok(Labels::numbered(10, digits.iter().map(|&digit| digit.into()).collect()))
}
