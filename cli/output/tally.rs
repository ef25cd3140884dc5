//! The table of what a run's cases showed.

use snakediff::internal::{Group, Situation, Tally, flush_right, padded};

use crate::words::{Column, Count, Covered, Said};

pub fn render(tally: &Tally) -> String {
    let cell = |situation: &Situation| {
        padded(&situation.said(), 28)
            + &flush_right(&Count(tally.showing[situation.index()]).said(), 10)
    };
    let mut lines = vec![Covered::Exercised(Count(tally.cases), Count(tally.seconds)).said()];
    let groups = [
        (Group::Ending, Column::Endings),
        (Group::Play, Column::Situations),
        (Group::Limit, Column::Limits),
    ];
    for (group, heading) in groups {
        let cells: Vec<_> = Situation::ALL
            .iter()
            .filter(|situation| situation.group() == group)
            .map(cell)
            .collect();
        lines.push(heading.said());
        lines.extend(cells.chunks(2).map(|pair| format!("  {}", pair.join("  "))));
    }
    lines.join("\n") + "\n"
}
