//! The formulas on four floats at a time.

#![allow(clippy::clone_on_copy)]

use crate::neural::fused::QUAD;
use crate::neural::fused::formulas::{formulas, names::*};

/// Four floats in a tensor, which promises no alignment.
pub type Quad = [f32; QUAD];
pub type Lanes = wide::f32x4;
pub type Rates = [Lanes; LENGTH];

formulas!(#[inline(always)]);

/// The numbers of the lanes in a row's `quad`th quad.
pub fn places(quad: usize) -> Lanes {
    splat((QUAD * quad) as f32) + Lanes::from([0.0, 1.0, 2.0, 3.0])
}

pub fn splat(x: f32) -> Lanes {
    Lanes::splat(x)
}

fn rate(rates: &Rates, which: usize) -> Lanes {
    rates[which]
}

fn when_positive(x: Lanes, then: Lanes, otherwise: Lanes) -> Lanes {
    x.simd_gt(Lanes::ZERO).select(then, otherwise)
}

fn abs(x: Lanes) -> Lanes {
    x.abs()
}

fn sqrt(x: Lanes) -> Lanes {
    x.sqrt()
}

/// `exp(x)` as `power * (1 + rest)`, for `x` up to 0. The formulas ask for no more, and `wide`'s own spends
/// most of its time on overflow and denormals.
#[inline(always)]
fn exp_parts(x: Lanes) -> (Lanes, Lanes) {
    // Adding this rounds to a whole number, and leaves that number's biased exponent in the lowest bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32 + 127.0;
    // Its few digits make the first part's multiples exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    // This gives a power of zero, and lets a NaN through.
    let x = x.simd_lt(splat(-88.0)).select(splat(-88.0), x);
    let rounded = x * Lanes::LOG2_E + splat(ROUNDER);
    let whole = rounded - splat(ROUNDER);
    let small = x - whole * splat(LN_2[0]) - whole * splat(LN_2[1]);
    let (square, pair) = (small * small, |a: f32, b: f32| splat(1.0 / a) + splat(1.0 / b) * small);
    let series = pair(2.0, 6.0) + square * (pair(24.0, 120.0) + square * pair(720.0, 5040.0));
    (Lanes::from_bits(rounded.to_bits() << 23), small + square * series)
}

#[inline(always)]
pub fn exp(x: Lanes) -> Lanes {
    let (power, rest) = exp_parts(x);
    power + power * rest
}

fn ln(x: Lanes) -> Lanes {
    x.ln()
}

/// Through `exp(-2|x|) - 1`, which keeps its digits near zero.
#[inline(always)]
fn tanh(x: Lanes) -> Lanes {
    let (power, rest) = exp_parts(splat(-2.0) * x.abs());
    let less_one = (power - Lanes::ONE) + power * rest;
    (less_one / (less_one + splat(2.0))).copysign(x)
}
