//! The nonzero elements of a stretch of one row, picked out four at a time and without a branch.

use super::lanes::Lanes;
use crate::neural::fused::QUAD;
use bytemuck::cast;
use wide::u8x16;

/// The longest stretch.
pub const DEPTH: usize = 128;

pub struct Terms {
    count: usize,
    // `append` always writes a whole quad, and counts only some of it.
    places: [u8; DEPTH + QUAD],
    values: [f32; DEPTH + QUAD],
}

/// How to move the lanes that a mask names to the front.
#[derive(Clone, Copy)]
struct Squeeze {
    bytes: [u8; 16],
    lanes: [u8; QUAD],
}

static SQUEEZES: [Squeeze; 16] = {
    let mut squeezes = [Squeeze { bytes: [0; 16], lanes: [0; QUAD] }; 16];
    let mut index = 0;
    while index < 16 * 16 {
        let (mask, byte) = (index / 16, index % 16);
        let lane = byte / 4;
        let front = (mask & ((1usize << lane) - 1)).count_ones() as usize;
        if mask >> lane & 1 == 1 {
            squeezes[mask].bytes[4 * front + byte % 4] = byte as u8;
            squeezes[mask].lanes[front] = lane as u8;
        }
        index += 1;
    }
    squeezes
};

impl Terms {
    pub fn new() -> Self {
        Self { count: 0, places: [0; DEPTH + QUAD], values: [0.0; DEPTH + QUAD] }
    }

    /// Keeps the first `count` terms, adds the nonzero ones of the quad at `place`, and gives the new count.
    #[inline(always)]
    pub fn append(&mut self, count: usize, place: usize, quad: Lanes) -> usize {
        let mask = !quad.simd_eq(Lanes::ZERO).to_bitmask() & 15;
        let (squeeze, at) = (&SQUEEZES[mask as usize], count % DEPTH);
        let values: [f32; QUAD] = cast(cast::<_, u8x16>(quad).shuffle(squeeze.bytes.into()));
        let places = u32::from_le_bytes(squeeze.lanes) + place as u32 * 0x0101_0101;
        self.values[at..at + QUAD].copy_from_slice(&values);
        self.places[at..at + QUAD].copy_from_slice(&places.to_le_bytes());
        self.count = count + mask.count_ones() as usize;
        self.count
    }

    /// Each term's place in the stretch, and its value.
    #[inline(always)]
    pub fn found(&self) -> (&[u8], &[f32]) {
        let count = self.count.min(DEPTH);
        (&self.places[..count], &self.values[..count])
    }
}
