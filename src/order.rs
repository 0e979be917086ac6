//! Sorting, through one copy of the algorithm. Rust compiles another for each closure, and each adds 2 kB to the download.
//! Plain numbers, which share theirs already, are sorted directly.

use std::cmp::Ordering;

pub trait Ordered: IntoIterator + Sized {
    /// Equal items keep their order.
    fn ordered_by(self, compare: impl Fn(&Self::Item, &Self::Item) -> Ordering) -> Vec<Self::Item> {
        let items: Vec<_> = self.into_iter().collect();
        let places = places_in_order(items.len(), &|a, b| compare(&items[a], &items[b]));
        let mut items: Vec<_> = items.into_iter().map(Some).collect();
        places.into_iter().filter_map(|place| items[place].take()).collect()
    }

    fn ordered_by_key<K: Ord>(self, key: impl Fn(&Self::Item) -> K) -> Vec<Self::Item> {
        self.ordered_by(|a, b| key(a).cmp(&key(b)))
    }
}

impl<I: IntoIterator> Ordered for I {}

#[inline(never)]
fn places_in_order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&a, &b| compare(a, b));
    places
}
