//! The table that `check` prints when it finds no failure. It counts the cases that showed each ending, situation and
//! limit.

use snakediff::internal::{Situation, SituationGroup, Tally, padded};

use crate::text::flush_right;
use crate::words::{Column, Count, CoverageNote, Localise};

pub fn render(tally: &Tally) -> String {
    let cell = |situation: &Situation| {
        padded(&situation.localised(), 28)
            + &flush_right(&Count(tally.showing[situation.index()]).localised(), 10)
    };
    let mut lines =
        vec![CoverageNote::Exercised(Count(tally.cases), Count(tally.seconds)).localised()];
    let groups = [
        (SituationGroup::Ending, Column::Endings),
        (SituationGroup::Play, Column::Situations),
        (SituationGroup::Limit, Column::Limits),
    ];
    for (group, heading) in groups {
        let cells: Vec<_> = Situation::ALL
            .iter()
            .filter(|situation| situation.group() == group)
            .map(cell)
            .collect();
        lines.push(heading.localised());
        lines.extend(cells.chunks(2).map(|pair| format!("  {}", pair.join("  "))));
    }
    lines.join("\n") + "\n"
}
