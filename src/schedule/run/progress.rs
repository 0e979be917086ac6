//! What a run says while it goes on.

use crate::schedule::{CurvePoint, Outcome};
use serde::Serialize;
use tsify::Tsify;
use web_time::{Duration, Instant};

/// How often to speak, and so also about the most work that waits in a GPU's queue.
const BEAT: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Event {
    /// The share of the whole run that was done since the last event.
    pub advance: f64,
    /// The losses so far of rounds that are training. They stand until the round has finished.
    pub curves: Vec<RoundCurve>,
    pub finished: Vec<Outcome>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RoundCurve {
    pub candidate: usize,
    pub round: usize,
    pub curve: Vec<CurvePoint>,
}

/// Gathers news, and passes it on once a beat.
pub struct Progress<'a> {
    pub news: Event,
    listener: &'a mut dyn FnMut(Event),
    spoke: Instant,
}

impl<'a> Progress<'a> {
    pub fn new(listener: &'a mut dyn FnMut(Event)) -> Self {
        Self { news: Event::default(), listener, spoke: Instant::now() }
    }

    pub fn speak_if_due(&mut self) {
        if self.spoke.elapsed() > BEAT / 2 {
            self.speak();
        }
    }

    pub fn speak(&mut self) {
        (self.listener)(std::mem::take(&mut self.news));
        self.spoke = Instant::now();
    }
}

/// Counts out about a beat's worth of steps. A GPU only queues them, so the clock alone cannot tell.
pub struct Pace {
    steps: u32,
    taken: u32,
    began: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { steps: 1, taken: 0, began: Instant::now() }
    }

    /// Counts a step, and says whether the beat is over.
    pub fn step(&mut self) -> bool {
        self.taken += 1;
        self.taken == self.steps
    }

    /// Begins the next beat, once the device has caught up.
    pub fn restart(&mut self) {
        let growth = BEAT.div_duration_f64(self.began.elapsed()).min(8.0);
        *self = Self { steps: ((f64::from(self.steps) * growth) as u32).max(1), ..Self::new() };
    }
}
