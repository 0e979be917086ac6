//! The formulas on four floats at a time.

#![allow(clippy::clone_on_copy)]

use crate::model::QUAD;
use crate::model::step::formulas::{formulas, names::*};

/// Four floats in a tensor, which promises no alignment.
pub type Quad = [f32; QUAD];
pub type Lanes = wide::f32x4;
pub type Rates = [Lanes; LENGTH];

formulas!(#[inline(always)]);

/// The numbers of the lanes in a row's `quad`th quad.
pub fn places(quad: usize) -> Lanes {
    splat((QUAD * quad) as f32) + Lanes::new([0.0, 1.0, 2.0, 3.0])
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

pub fn exp(x: Lanes) -> Lanes {
    x.exp()
}

fn ln(x: Lanes) -> Lanes {
    x.ln()
}

fn tanh(x: Lanes) -> Lanes {
    x.tanh()
}

fn erf(x: Lanes) -> Lanes {
    x.to_array().map(libm::erff).into()
}
