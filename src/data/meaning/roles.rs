//! Which columns are the target, the groups and the time.

use super::{groups, time};
use crate::data::cell::{listed, shown};
use crate::data::column::Column;
use crate::data::context::Split;
use crate::data::request::{ColumnChoice, Request};
use crate::data::selection::Selection;
use crate::data::table::Table;
use crate::diagnostic::{Diagnostic, Fix, Note, Result, Spanned, counted};
use itertools::Itertools;

pub struct Roles<'a> {
    pub target: Option<Selection<'a>>,
    pub groups: Option<RoleColumn<'a>>,
    pub time: Option<RoleColumn<'a>>,
    /// What the reader must settle before a run.
    pub question: Option<Diagnostic>,
}

#[derive(Clone, Copy)]
pub struct RoleColumn<'a> {
    pub selection: Selection<'a>,
    pub origin: RoleOrigin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoleOrigin {
    Written,
    /// Found in the table, and the folds follow it.
    Default,
    /// Found in the table, but the reader's splitter ignores it. It is only checked for leaks.
    Checked,
}

impl<'a> Roles<'a> {
    pub fn new(table: &'a Table, request: &Request) -> Result<Self> {
        let select = |choice: &Option<Spanned<ColumnChoice>>| {
            choice.as_ref().map(|choice| Selection::chosen(table, choice)).transpose()
        };
        let written = |choice| {
            Ok(select(choice)?.map(|selection| RoleColumn { selection, origin: RoleOrigin::Written }))
        };
        let mut roles = Self {
            target: select(&request.target)?,
            groups: written(&request.groups)?,
            time: written(&request.order_by)?,
            question: None,
        };
        roles.find_others(table, request);
        Ok(roles)
    }

    /// The columns that have no role.
    pub fn others(&self, table: &'a Table) -> Vec<Column<'a>> {
        let taken =
            [self.target, self.groups.map(|role| role.selection), self.time.map(|role| role.selection)];
        table
            .columns()
            .filter(|column| taken.iter().flatten().all(|one| one.column.index != column.index))
            .collect()
    }

    /// A written group, time or splitter says what the model is meant to predict, so the other is not looked for.
    fn find_others(&mut self, table: &'a Table, request: &Request) {
        let (context, columns) = (request.context, self.others(table));
        let target = self.target.map(|target| target.column);
        let is_open = self.groups.is_none() && self.time.is_none();
        let is_wanted = |split: Split| {
            context.split == split || is_open && matches!(context.split, Split::Unset | Split::ByRow)
        };
        let finds_groups = self.groups.is_none() && !context.has_no_groups && is_wanted(Split::ByGroup);
        let finds_time = self.time.is_none() && !context.has_no_time && is_wanted(Split::ByTime);
        let time = finds_time.then(|| time::find(&columns, target)).flatten();
        let rest =
            columns.into_iter().filter(|column| time.is_none_or(|time| time.column.index != column.index));
        let groups = if finds_groups { groups::candidates(&rest.collect_vec(), target) } else { Vec::new() };

        let origin = if context.split == Split::ByRow { RoleOrigin::Checked } else { RoleOrigin::Default };
        if origin == RoleOrigin::Default && groups.len() + time.iter().len() > 1 {
            self.question = Some(which_is_new(&groups, time));
            return;
        }
        let found = |selection| RoleColumn { selection, origin };
        self.groups = self.groups.or(groups.first().map(|&column| found(Selection::new(column, None))));
        self.time = self.time.or(time.map(found));
    }

    /// Says which defaults the folds follow.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        let default = |role: Option<RoleColumn<'a>>| {
            Some(role.filter(|role| role.origin == RoleOrigin::Default)?.selection.column)
        };
        let groups = default(self.groups).map(|column| {
            let count = column.levels().names.len();
            let message = format!(
                "Rows with the same {} belong together, so each of the {} stays in one fold. The score is for new groups.",
                shown(column.name()),
                counted(count, "group")
            );
            Note::new("default_groups", message).count(count).fix(no_groups())
        });
        let time = default(self.time).map(|column| {
            let message = format!(
                "The rows are a time series by {}, so each fold trains on earlier rows and validates on later ones.",
                shown(column.name())
            );
            Note::new("default_time", message).count(column.filled()).fix(no_time())
        });
        groups.into_iter().chain(time)
    }
}

impl RoleColumn<'_> {
    /// What reading the column gave. One that is only checked never stops a run, and a default can be declined.
    pub fn settle<T>(self, read: Result<T>, decline: fn() -> Fix) -> Result<Option<T>> {
        match self.origin {
            RoleOrigin::Written => read.map(Some),
            RoleOrigin::Default => read.map(Some).map_err(|mistake| mistake.fix(decline())),
            RoleOrigin::Checked => Ok(read.ok()),
        }
    }
}

pub fn no_groups() -> Fix {
    Fix::set("The rows are independent", "groups", "None")
}

pub fn no_time() -> Fix {
    Fix::set("Time does not matter here", "order_by", "None")
}

fn which_is_new(groups: &[Column], time: Option<Selection>) -> Diagnostic {
    let groups = &groups[..groups.len().min(4)];
    let names = listed(&groups.iter().map(|column| column.name()).collect_vec());
    let in_time = time.map(|time| format!(", and are a time series by {}", shown(time.column.name())));
    let question = Diagnostic::question(format!(
        "Rows share their {names}{}. What will the model predict?",
        in_time.unwrap_or_default()
    ));
    let later = time.map(|time| Fix::set("Later rows", "order_by", time.choice().written()));
    let new_group = |&column: &Column| {
        let label = format!("Rows of a new {}", shown(column.name()));
        Fix::set(label, "groups", Selection::new(column, None).choice().written())
    };
    later
        .into_iter()
        .chain(groups.iter().map(new_group))
        .fold(question, Diagnostic::fix)
        .hint("The folds must hold out whatever will be new when the model is used. Set order_by or groups.")
}
