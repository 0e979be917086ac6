//! Classes or groups, renumbered without gaps as `numpy.unique` does it.

pub struct EncodedLabels {
    /// Each row's label.
    pub of_row: Vec<u32>,
    /// How many rows each label has.
    pub sizes: Vec<usize>,
}

impl EncodedLabels {
    pub fn new<T: Copy + Ord>(values: &[T]) -> Self {
        let mut distinct = values.to_vec();
        distinct.sort_unstable();
        let sizes = distinct.chunk_by(T::eq).map(<[T]>::len).collect();
        distinct.dedup();
        let label = |value| distinct.partition_point(|other| other < value) as u32;
        Self { of_row: values.iter().map(label).collect(), sizes }
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// How many rows the commonest label has.
    pub fn largest(&self) -> usize {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    /// Each label's rows, in rising order.
    pub fn members(&self) -> Vec<Vec<u32>> {
        let mut members: Vec<_> = self.sizes.iter().map(|&size| Vec::with_capacity(size)).collect();
        self.of_row.iter().zip(0..).for_each(|(&label, row)| members[label as usize].push(row));
        members
    }

    /// Gives each row the value that its label has.
    pub fn spread<T: Copy>(&self, of_label: &[T]) -> impl Iterator<Item = T> + Clone {
        self.of_row.iter().map(|&label| of_label[label as usize])
    }
}
