//! What goes into a splitter.

/// All that a splitter knows of the rows. Classes and groups are numbered in NumPy's sorted order of
/// their names; the numbers may have gaps, as they do within a fold's training rows.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    pub count: usize,
    pub classes: Option<&'a [u32]>,
    pub groups: Option<&'a [u32]>,
}
