//! A share of a run, for one worker to take.

use super::{CurvePoint, packed};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Some of the plan's pieces, `from` included and `to` not.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Task {
    pub from: usize,
    pub to: usize,
    /// Set for one round that changes hands between epochs, so that no worker idles while others finish.
    pub relay: Option<Relay>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct Relay {
    /// The epochs that a worker trains before it hands the round on.
    pub leg: usize,
    pub epochs_done: usize,
    pub curve: Vec<CurvePoint>,
    /// The weights and the optimizer's memory.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub state: Vec<f32>,
}

impl Task {
    pub fn of(pieces: std::ops::Range<usize>) -> Self {
        Self { from: pieces.start, to: pieces.end, relay: None }
    }
}
