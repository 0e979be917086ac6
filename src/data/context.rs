//! What the other settings say about a table, which its defaults must follow.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Context {
    /// `groups = None`
    pub has_no_groups: bool,
    /// `order_by = None`
    pub has_no_time: bool,
    pub drops_duplicates: bool,
    pub split: Split,
    /// Of the model's last layer.
    pub outputs: Option<usize>,
    /// Whether the model is a classifier or a regressor. A network can be either.
    pub has_classifier: Option<bool>,
    /// Whether the scores or the splitter are for classes, if they are for one kind of target only.
    pub wants_classes: Option<bool>,
}

/// What the `cv` setting splits by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Split {
    /// There is none, so the table decides.
    #[default]
    Unset,
    ByGroup,
    ByTime,
    ByRow,
}
