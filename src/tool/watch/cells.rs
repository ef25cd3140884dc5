//! The ways in which a variable can be read as a set of cells.

use std::collections::{BTreeMap, BTreeSet};

use super::games::{Game, Spot, Spots};
use super::value::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Layout {
    /// Rows of marks.
    Grid,
    /// Items or keys that hold a row and a column among their numbers.
    Items,
    /// Items or keys that are one number: this much for each row, and one for each column.
    /// `None` stands for N.
    Packed(Option<i64>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Marks {
    Any,
    Only(Value),
    Except(Vec<Value>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    layout: Layout,
    /// Which of an item's numbers, or of a grid's indices, are the row and the column.
    axes: (usize, usize),
    /// The number that the program gives to the first row and column.
    pub first: i64,
    marks: Marks,
}

impl View {
    /// Every way to read `variable` that its `values` allow, the plainer ones first.
    pub fn all(variable: &str, values: &[&Value]) -> Vec<Self> {
        let values = || values.iter().copied();
        let mut layouts = Vec::new();
        if values().any(|value| {
            value.parts().len() > 3 && value.parts().iter().filter(|row| row.parts().len() > 3).count() > 3
        }) {
            layouts.push(Layout::Grid);
        }
        let widths: BTreeSet<usize> = values().flat_map(items).map(|(key, _)| key.numbers().len()).collect();
        if widths.iter().any(|width| (2..=4).contains(width)) {
            layouts.push(Layout::Items);
        } else if widths.contains(&1) && !variable.ends_with(']') {
            layouts.extend([None, Some(100), Some(101), Some(1_000), Some(10_000)].map(Layout::Packed));
        }

        let mut views = Vec::new();
        for layout in layouts {
            let all_axes: &[_] = if layout == Layout::Items {
                &[(0, 1), (1, 0), (1, 2), (2, 1), (0, 2), (2, 0)]
            } else {
                &[(0, 1), (1, 0)]
            };
            for marks in Marks::all(values().flat_map(|value| layout.entries(value, 2)).map(|(_, mark)| mark))
            {
                for (&axes, first) in all_axes.iter().flat_map(|axes| [(axes, 0), (axes, 1)]) {
                    views.push(Self { layout: layout.clone(), axes, first, marks: marks.clone() });
                }
            }
        }
        views
    }

    pub fn is_grid(&self) -> bool {
        self.layout == Layout::Grid
    }

    /// The one value that it looks for, if there is just one.
    pub fn mark(&self) -> Option<&Value> {
        if let Marks::Only(mark) = &self.marks { Some(mark) } else { None }
    }

    /// `None` for a value that is not known.
    pub fn read(&self, value: &Value, game: &Game) -> Option<Spots> {
        let entries = self.layout.entries(value, game.case.size().into()).into_iter();
        let line = |numbers: &[i64], axis: usize| Some(numbers.get(axis)?.saturating_add(1 - self.first));
        let marked = entries.filter(|(_, mark)| self.marks.admit(mark));
        let spots = marked
            .filter_map(|(numbers, _)| Some((line(&numbers, self.axes.0)?, line(&numbers, self.axes.1)?)));
        // A wall cell in a list is a fault to report. Wall marks in a grid, and a list's unused (0, 0), are ignored.
        let is_wall = |(row, column): Spot| {
            [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .iter()
                .any(|by| game.is_on_board((row.saturating_add(by.0), column.saturating_add(by.1))))
        };
        (*value != Value::Unknown).then(|| {
            spots.filter(|&spot| game.is_on_board(spot) || !self.is_grid() && is_wall(spot)).collect()
        })
    }
}

/// A list's items, or a map's keys with their values.
fn items(value: &Value) -> Vec<(&Value, &Value)> {
    match value {
        Value::List(items) => items.iter().map(|item| (item, &Value::Unknown)).collect(),
        Value::Map(pairs) => {
            pairs.iter().filter_map(|pair| Some((*pair.parts().first()?, *pair.parts().get(1)?))).collect()
        }
        _ => Vec::new(),
    }
}

impl Layout {
    /// The numbers that place each entry, and its mark.
    fn entries<'a>(&self, value: &'a Value, size: i64) -> Vec<(Vec<i64>, &'a Value)> {
        let row = |(row, outer): (&'a Value, i64)| {
            row.parts().into_iter().zip(0..).map(move |(mark, inner)| (vec![outer, inner], mark))
        };
        match *self {
            Self::Grid => value.parts().into_iter().zip(0..).flat_map(row).collect(),
            Self::Items => items(value).into_iter().map(|(key, mark)| (key.numbers(), mark)).collect(),
            Self::Packed(width) => {
                let unpacked = |number: i64| [number / width.unwrap_or(size), number % width.unwrap_or(size)];
                items(value)
                    .into_iter()
                    .map(|(key, mark)| (key.numbers().into_iter().flat_map(unpacked).collect(), mark))
                    .collect()
            }
        }
    }
}

impl Marks {
    /// One of the commonest marks; or all but the background and perhaps one other, as where a
    /// snake's cells hold their headings.
    fn all<'a>(seen: impl Iterator<Item = &'a Value>) -> Vec<Self> {
        let mut counts: BTreeMap<&Value, usize> = BTreeMap::new();
        seen.filter(|mark| mark.is_scalar()).for_each(|mark| *counts.entry(mark).or_default() += 1);
        let mut marks: Vec<&Value> = counts.keys().copied().collect();
        marks.sort_by_key(|mark| std::cmp::Reverse(counts[mark]));
        marks.truncate(6);
        let Some(&background) = marks.first() else { return vec![Self::Any] };
        let only = marks.iter().map(|&mark| Self::Only(mark.clone()));
        only.chain(marks.iter().map(|&mark| Self::Except(vec![background.clone(), mark.clone()]))).collect()
    }

    fn admit(&self, mark: &Value) -> bool {
        match self {
            Self::Any => true,
            Self::Only(only) => mark == only,
            Self::Except(others) => mark.is_scalar() && !others.contains(mark),
        }
    }
}
