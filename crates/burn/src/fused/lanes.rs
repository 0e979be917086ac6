//! The formulas on a shader's `vec4<f32>`.

#![allow(clippy::clone_on_copy)]

use cubecl::prelude::*;
use foldlab::neural::fused::QUAD;
use foldlab::neural::fused::formulas::{formulas, names::*};

pub type Lanes = Vector<f32, Const<QUAD>>;
pub type Rates = Array<f32>;

formulas!(#[cube] #[comptime]);

/// The numbers of the lanes in a row's `quad`th quad.
#[cube]
pub fn places(quad: usize) -> Lanes {
    let mut places = splat(0.0);
    #[unroll]
    for lane in 0..QUAD {
        places.insert(lane, (QUAD * quad + lane) as f32);
    }
    places
}

#[cube]
pub fn splat(x: f32) -> Lanes {
    Lanes::new(x)
}

#[cube]
fn rate(rates: &Rates, #[comptime] which: usize) -> Lanes {
    splat(rates[which])
}

#[cube]
pub fn when_positive(x: Lanes, then: Lanes, otherwise: Lanes) -> Lanes {
    select_many(x.greater_than(&splat(0.0)), then, otherwise)
}

#[cube]
fn abs(x: Lanes) -> Lanes {
    x.abs()
}

#[cube]
fn sqrt(x: Lanes) -> Lanes {
    x.sqrt()
}

#[cube]
pub fn exp(x: Lanes) -> Lanes {
    x.exp()
}

#[cube]
fn ln(x: Lanes) -> Lanes {
    x.ln()
}

/// WGSL allows `sinh / cosh`, which overflows. Beyond 10, the answer rounds to 1 anyway.
#[cube]
fn tanh(x: Lanes) -> Lanes {
    x.max(splat(-10.0)).min(splat(10.0)).tanh()
}
