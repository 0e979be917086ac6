//! Counts out the steps of about a tenth of a second. A GPU only queues them, so the clock alone cannot tell.

use web_time::{Duration, Instant};

/// How often progress is reported, and so also about the most work that waits in a GPU's queue.
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Pace {
    steps: u32,
    taken: u32,
    began: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { steps: 1, taken: 0, began: Instant::now() }
    }

    /// Gives the interval's steps, if this one is its last.
    pub fn count_step(&mut self) -> Option<u32> {
        self.taken += 1;
        (self.taken == self.steps).then_some(self.steps)
    }

    /// Begins the next interval, once the device has done the last one's steps.
    pub fn restart(&mut self) {
        let growth = INTERVAL.div_duration_f64(self.began.elapsed()).min(8.0);
        *self = Self { steps: ((f64::from(self.steps) * growth) as u32).max(1), ..Self::new() };
    }
}
