//! Every activation, loss and optimizer, written once.
//!
//! A trait cannot span CubeCL, whose functions are compiled to shaders, so this is a macro. Whoever calls it
//! supplies `Lanes` (some floats, with `+ - * /`), `Rates`, and the functions `splat`, `rate`,
//! `when_positive`, `abs`, `sqrt`, `exp` (never of more than 0), `ln` and `tanh`.

/// `$function` goes on each function, and `$known` on each parameter that is fixed when a shader is compiled.
#[macro_export]
macro_rules! formulas {
    (#[$($function:tt)*] $(#[$known:tt])?) => {
        /// An activation's value and slope.
        #[$($function)*]
        pub fn activate($(#[$known])? activation: Activation, x: Lanes) -> (Lanes, Lanes) {
            match activation {
                Activation::Relu => leaky_relu(x, splat(0.0)),
                Activation::LeakyRelu { negative_slope } => leaky_relu(x, splat(negative_slope)),
                Activation::Gelu => gelu(x),
                Activation::Tanh => tanh_and_slope(x),
                Activation::Sigmoid => sigmoid(x),
            }
        }

        /// Multiplying, rather than choosing zero, lets a NaN through: divergence must show.
        #[$($function)*]
        fn leaky_relu(x: Lanes, negative_slope: Lanes) -> (Lanes, Lanes) {
            let slope = when_positive(x.clone(), splat(1.0), negative_slope);
            (x * slope.clone(), slope)
        }

        /// The normal tail is Abramowitz and Stegun's 26.2.17, good to 7.5e-8, as in PyTorch's vectorized `erf`.
        #[$($function)*]
        fn gelu(x: Lanes) -> (Lanes, Lanes) {
            let density = splat(NORMAL_PEAK) * exp(splat(-0.5) * x.clone() * x.clone());
            let t = splat(1.0) / (splat(1.0) + splat(0.231_641_9) * abs(x.clone()));
            let series = splat(1.781_477_9) + t.clone() * (t.clone() * splat(1.330_274_4) - splat(1.821_256));
            let series = splat(0.319_381_53) + t.clone() * (t.clone() * series - splat(0.356_563_78));
            // Going by way of a half rounds it as `1 + erf` does, so that the same units are dead.
            let half = splat(0.5) - density.clone() * t * series;
            let below = splat(0.5) + when_positive(x.clone(), half.clone(), splat(0.0) - half);
            (x.clone() * below.clone(), below + x * density)
        }

        #[$($function)*]
        fn tanh_and_slope(x: Lanes) -> (Lanes, Lanes) {
            let y = tanh(x);
            (y.clone(), splat(1.0) - y.clone() * y)
        }

        #[$($function)*]
        fn sigmoid(x: Lanes) -> (Lanes, Lanes) {
            let small = decayed(x.clone());
            let y = when_positive(x, splat(1.0), small.clone()) / (splat(1.0) + small);
            (y.clone(), y.clone() * (splat(1.0) - y))
        }

        /// `exp(-|x|)`, which cannot overflow.
        #[$($function)*]
        fn decayed(x: Lanes) -> Lanes {
            exp(splat(0.0) - abs(x))
        }

        /// `real` where the lane's number, `place`, is below `width`, and `padding` beyond.
        #[$($function)*]
        pub fn unpadded(place: Lanes, width: f32, real: Lanes, padding: Lanes) -> Lanes {
            when_positive(splat(width) - place, real, padding)
        }

        /// Each output's part of a row's loss, and the loss's slope there. Only cross-entropy uses `place`,
        /// `top` (the largest output) and `total` (the sum of `exp(output - top)`).
        #[$($function)*]
        pub fn loss_and_gradient(
            $(#[$known])? loss: Loss, output: Lanes, target: Lanes, place: Lanes, top: Lanes, total: Lanes,
        ) -> (Lanes, Lanes) {
            match loss {
                Loss::CrossEntropy => cross_entropy(output - top - ln(total), abs(place - target)),
                Loss::BinaryCrossEntropy => binary_cross_entropy(output, target),
                Loss::SquaredError => squared_error(output - target),
            }
        }

        #[$($function)*]
        fn cross_entropy(log_chance: Lanes, from_target: Lanes) -> (Lanes, Lanes) {
            let is_target = when_positive(from_target, splat(0.0), splat(1.0));
            (splat(0.0) - is_target.clone() * log_chance.clone(), exp(log_chance) - is_target)
        }

        #[$($function)*]
        fn binary_cross_entropy(output: Lanes, target: Lanes) -> (Lanes, Lanes) {
            let (chance, _slope) = sigmoid(output.clone());
            let step = when_positive(output.clone(), splat(1.0), splat(0.0));
            let loss = output.clone() * (step - target.clone()) + ln(splat(1.0) + decayed(output));
            (loss, chance - target)
        }

        #[$($function)*]
        fn squared_error(error: Lanes) -> (Lanes, Lanes) {
            (error.clone() * error.clone(), splat(2.0) * error)
        }

        /// The new weight, velocity and variance, given the gradient summed over the batch's rows.
        #[$($function)*]
        pub fn adam(
            rates: &Rates, summed: Lanes, weight: Lanes, velocity: Lanes, variance: Lanes,
        ) -> (Lanes, Lanes, Lanes) {
            let (gradient, velocity) = gradient_and_velocity(rates, summed, weight.clone(), velocity);
            let gained = rate(rates, VARIANCE_GAIN) * gradient.clone() * gradient;
            let variance = flushed(rate(rates, VARIANCE_KEEP) * variance + gained);
            let spread = rate(rates, UNBIAS) * sqrt(variance.clone()) + rate(rates, EPSILON);
            let moved = rate(rates, SHRINK) * weight - rate(rates, STEP_SIZE) * velocity.clone() / spread;
            (moved, velocity, variance)
        }

        /// The new weight and velocity.
        #[$($function)*]
        pub fn sgd(rates: &Rates, summed: Lanes, weight: Lanes, velocity: Lanes) -> (Lanes, Lanes) {
            let (gradient, velocity) = gradient_and_velocity(rates, summed, weight.clone(), velocity);
            let direction = rate(rates, OF_GRADIENT) * gradient + rate(rates, OF_VELOCITY) * velocity.clone();
            (weight - rate(rates, STEP_SIZE) * direction, velocity)
        }

        #[$($function)*]
        fn gradient_and_velocity(rates: &Rates, summed: Lanes, weight: Lanes, velocity: Lanes) -> (Lanes, Lanes) {
            let gradient = rate(rates, ROW_SHARE) * summed + rate(rates, DECAY) * weight;
            (gradient.clone(), flushed(rate(rates, KEEP) * velocity + rate(rates, GAIN) * gradient))
        }

        /// Rounds away a number that is about to decay into a denormal, on which processors crawl, and leaves
        /// any above 1e-17 as it is. WebAssembly has no switch for that.
        #[$($function)*]
        fn flushed(x: Lanes) -> Lanes {
            (x + splat(1e-25)) - splat(1e-25)
        }
    };
}

pub use formulas;

/// What the formulas name, for their caller to import.
pub mod names {
    pub use crate::neural::Activation;
    pub use crate::neural::Loss;
    pub use crate::neural::fused::rates::*;

    /// The normal density at zero.
    pub const NORMAL_PEAK: f32 = 0.398_942_3;
}
