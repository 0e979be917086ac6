//! Fits wait here, so that networks of the same shape can train side by side, as a *stack*. A GPU then needs no more
//! launches for all the folds than for one. No network's result depends on the others in its stack.

use super::Device;
use super::epochs::{self, Ending};
use super::fused::{Layout, quads};
use super::pending::{PendingFit, Slice, Trained};
use crate::diagnostic::{Diagnostic, Result};
use futures_channel::oneshot;
use futures_util::future::LocalBoxFuture;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

/// Cloning shares it.
#[derive(Clone, Default)]
pub struct Queue(Rc<RefCell<VecDeque<Waiting>>>);

type Waiting = (PendingFit, oneshot::Sender<Trained>);

/// How a queue is served.
pub struct Service {
    pub device: Device,
    /// The floats that a stack of several networks may hold.
    pub stack_floats: f64,
    /// A deliberate mistake: each network begins with the weights that the one before ended with.
    pub reuses_weights: bool,
    /// Trains only the next few epochs of a single network.
    pub slice: Option<Slice>,
}

impl Queue {
    pub(super) async fn train(&self, fit: PendingFit) -> Result<Trained> {
        let (sender, receiver) = oneshot::channel();
        self.0.borrow_mut().push_back((fit, sender));
        receiver.await.map_err(|_| Diagnostic::new("Training was interrupted."))
    }

    /// Runs `work`, and trains a stack whenever it can get no further. Gives the next slice, if epochs are left.
    pub async fn serve(
        &self,
        mut service: Service,
        mut work: LocalBoxFuture<'_, Result<()>>,
    ) -> Result<Option<Slice>> {
        // Work that failed may have left some.
        self.0.borrow_mut().clear();
        let mut inherited = None;
        loop {
            let finished = poll_fn(|context| match work.as_mut().poll(context) {
                Poll::Pending if !self.0.borrow().is_empty() => Poll::Ready(None),
                polled => polled.map(Some),
            });
            if let Some(result) = finished.await {
                return result.map(|()| None);
            }
            let (stack, senders): (Vec<_>, Vec<_>) =
                self.take_stack(service.stack_floats).into_iter().unzip();
            let backend = service.device.backend(stack[0].is_fused)?;
            match epochs::train(&backend, &stack, inherited.as_ref(), service.slice.take()).await? {
                Ending::Paused(slice) => return Ok(Some(slice)),
                Ending::Finished(networks) => {
                    for (sender, trained) in senders.into_iter().zip(networks) {
                        inherited = service.reuses_weights.then(|| trained.weights.clone());
                        // Nobody waits for a fit whose cross-validation has failed.
                        _ = sender.send(trained);
                    }
                }
            }
        }
    }

    /// The oldest fit, and as many of the next as can train beside it.
    fn take_stack(&self, most_floats: f64) -> Vec<Waiting> {
        let mut waiting = self.0.borrow_mut();
        let (first, mut floats) = (&waiting[0].0, waiting[0].0.floats);
        let beside = waiting.iter().skip(1).take_while(|(next, _)| {
            floats += next.floats;
            floats <= most_floats && can_stack(first, next)
        });
        let count = 1 + beside.count();
        waiting.drain(..count).collect()
    }
}

fn can_stack(one: &PendingFit, other: &PendingFit) -> bool {
    // A category that some folds lack changes only the inputs, which are padded anyway.
    let padded = |fit: &PendingFit| {
        let mut layout = Layout::of(&fit.architecture).filter(|_| fit.is_fused)?;
        layout.layers[0].inputs = quads(layout.inputs());
        Some((layout, fit.optimizer.is_adam(), fit.training.samples.images().is_some()))
    };
    one.schedule == other.schedule
        && one.schedule.early_stopping.is_none()
        && padded(one).is_some_and(|shape| Some(shape) == padded(other))
}
