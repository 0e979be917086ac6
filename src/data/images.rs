//! Rows that are images, and the shape of one row.

use bytes::Bytes;

/// The shape of one row's numbers, in the data or between two layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Flat(usize),
    /// In PyTorch's order.
    Image {
        channels: usize,
        height: usize,
        width: usize,
    },
}

impl Shape {
    /// How many numbers it holds. A size past `usize` is past every limit too.
    pub fn size(self) -> usize {
        match self {
            Self::Flat(size) => size,
            Self::Image { channels, height, width } => channels.saturating_mul(height).saturating_mul(width),
        }
    }
}

/// Cloning shares the pixels.
#[derive(Clone)]
pub struct Images {
    pub shape: Shape,
    /// Image by image, each byte standing for `byte / 255`. Only training needs them, so they may be empty.
    pub pixels: Bytes,
}

impl Images {
    pub fn image(&self, row: usize) -> &[u8] {
        &self.pixels[row * self.shape.size()..][..self.shape.size()]
    }
}
