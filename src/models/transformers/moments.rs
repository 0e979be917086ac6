//! Sums, means and medians, rounded as NumPy rounds them.

/// Of the values that are not NaN, and NaN if there are none.
pub fn mean(values: &[f64]) -> f64 {
    let zeroed: Vec<f64> = values.iter().map(|&value| if value.is_nan() { 0.0 } else { value }).collect();
    sum(&zeroed) / values.iter().filter(|value| !value.is_nan()).count() as f64
}

/// Of the values that are not NaN, and NaN if there are none.
pub fn median(values: &[f64]) -> f64 {
    let mut known: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    known.sort_unstable_by(f64::total_cmp);
    match known.len() {
        0 => f64::NAN,
        count => (known[(count - 1) / 2] + known[count / 2]) / 2.0,
    }
}

/// Pairwise, in NumPy's order, so that the inputs agree to the bit.
pub fn sum(values: &[f64]) -> f64 {
    if values.len() > 128 {
        let (left, right) = values.split_at(values.len() / 16 * 8);
        return sum(left) + sum(right);
    }
    let (blocks, rest) = values.as_chunks::<8>();
    let [a, b, c, d, e, f, g, h] =
        blocks.iter().fold([0.0; 8], |lanes, block| std::array::from_fn(|lane| lanes[lane] + block[lane]));
    rest.iter().fold(((a + b) + (c + d)) + ((e + f) + (g + h)), |sum, value| sum + value)
}
