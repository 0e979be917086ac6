use crate::{assert_near, recorded};
use foldlab::random::{NumPy, Torch};
use itertools::{Itertools, zip_eq};
use serde::Deserialize;

#[derive(Deserialize)]
struct Streams {
    seed: u32,
    permutations: Vec<Vec<u32>>,
    randn: Vec<Vec<f64>>,
    randperm: Vec<Vec<usize>>,
    uniform: Vec<f64>,
}

#[test]
fn permutations_are_numpys() {
    for streams in recorded::<Streams>("streams") {
        let mut random = NumPy::new(streams.seed);
        for expected in streams.permutations {
            assert_eq!(random.permutation(expected.len()), expected);
        }
    }
}

#[test]
fn normals_orders_and_uniforms_are_pytorchs() {
    for streams in recorded::<Streams>("streams") {
        let mut random = Torch::new(streams.seed);
        for expected in streams.randn {
            zip_eq(random.randn(expected.len()), expected)
                .for_each(|(got, expected)| assert_near(got.into(), expected, 1e-6));
        }
        for expected in streams.randperm {
            let mut order = (0..expected.len()).collect_vec();
            random.shuffle(&mut order);
            assert_eq!(order, expected);
        }
        for expected in streams.uniform {
            assert_eq!(random.within(0.3), expected as f32);
        }
    }
}
