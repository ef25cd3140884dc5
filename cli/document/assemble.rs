//! Which statements of a document make up each version of the solution. They are only read, since the others may do anything.

use std::collections::BTreeSet;

use super::Block;
use super::naming::Naming;
use super::outline::{Statement, StatementKind, outline};
use crate::syntax::{Splice, spliced};
use crate::text::pattern;

/// How many blocks after a game's may go on with it.
const MOST_FOLLOWERS: usize = 8;
const MOST_ASSEMBLIES: usize = 12;

/// The place of a block, and of a statement in it.
type Id = (usize, usize);
/// Statements that may make a program, in the order of the document.
pub type Assembly = BTreeSet<Id>;

pub struct Assembler<'a> {
    blocks: &'a [Block],
    outlines: Vec<Vec<Statement>>,
}

impl<'a> Assembler<'a> {
    pub fn new(blocks: &'a [Block]) -> Self {
        Self {
            blocks,
            outlines: blocks.iter().map(outline).collect(),
        }
    }

    /// For each version, the ways to assemble it, the likeliest first.
    pub fn versions(&self) -> Vec<Vec<Assembly>> {
        let (mut sure, mut doubtful, mut taken) = (Vec::new(), Vec::new(), Assembly::new());
        // From the end, so that a helper is taken by the block that uses it before it can pass for a version.
        for block in (0..self.blocks.len()).rev() {
            let mut of_a_game = self
                .ids(block)
                .filter(|&id| self.at(id).has_open_loop || self.at(id).has_turn_letter());
            if self.blocks.len() > 1
                && of_a_game.all(|id| taken.contains(&id))
                && !self.is_whole_program(block)
            {
                continue;
            }
            let mut assemblies = self.assemblies(block);
            let has_letter = self.any(&assemblies[0], Statement::has_turn_letter);
            if has_letter
                && self.is_complete(&assemblies[0])
                && self.gives_its_own_answer(block, &assemblies[0])
                && self.is_about_snakes(block, &assemblies[0])
            {
                taken.extend(&assemblies[0]);
                // A name may be the library's and not another block's. A compiler tells whether the block lacks anything.
                let alone: Assembly = self.ids(block).collect();
                if !self.is_script(block) && self.is_complete(&alone) && assemblies[0] != alone {
                    assemblies.insert(0, alone);
                }
                sure.insert(0, assemblies);
            } else if has_letter || self.blocks.len() == 1 {
                doubtful.push(assemblies);
            }
        }
        if sure.is_empty() {
            // Somebody who names a document wants something of it tested.
            let likeness = |assemblies: &Vec<Assembly>| {
                (
                    self.has_only_turn_letters(&assemblies[0]),
                    self.is_complete(&assemblies[0]),
                )
            };
            sure.extend(doubtful.into_iter().rev().max_by_key(likeness));
        }
        sure
    }

    fn at(&self, (block, place): Id) -> &Statement {
        &self.outlines[block][place]
    }

    fn ids(&self, block: usize) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.outlines[block].len()).map(move |place| (block, place))
    }

    fn any(&self, assembly: &Assembly, holds: impl Fn(&Statement) -> bool) -> bool {
        assembly.iter().any(|&id| holds(self.at(id)))
    }

    fn has(&self, block: usize, holds: impl Fn(&Statement) -> bool) -> bool {
        self.outlines[block].iter().any(holds)
    }

    fn is_complete(&self, assembly: &Assembly) -> bool {
        self.any(assembly, |statement| statement.reads)
            && self.any(assembly, |statement| {
                statement.sort == StatementKind::Action
            })
            && (self.any(assembly, |statement| statement.prints)
                || self.last_value(assembly).is_some())
    }

    /// Whether a block by itself reads a case, plays the game and then prints. It is a version whatever else borrows from it.
    fn is_whole_program(&self, block: usize) -> bool {
        let alone: Assembly = self.ids(block).collect();
        self.is_complete(&alone)
            && self.has(block, Statement::has_turn_letter)
            && self.has(block, |statement| statement.has_open_loop)
            && self.outlines[block]
                .last()
                .is_some_and(|last| last.prints && last.sort != StatementKind::Definition)
    }

    /// Whether something prints once the block `game` has run. A scratch block may borrow the values of a whole
    /// program before it, but that program's answer is not its own.
    fn gives_its_own_answer(&self, game: usize, assembly: &Assembly) -> bool {
        let prints_in_time = |&id: &Id| {
            self.at(id).prints
                && (id.0 >= game
                    || self.at(id).sort == StatementKind::Definition
                    || !self.is_script(game))
        };
        assembly.iter().any(prints_in_time) || self.last_value(assembly).is_some()
    }

    fn has_only_turn_letters(&self, assembly: &Assembly) -> bool {
        !self.any(assembly, |statement| {
            statement
                .letters
                .iter()
                .any(|letter| !"DL".contains(*letter))
        })
    }

    fn is_about_snakes(&self, block: usize, assembly: &Assembly) -> bool {
        let names = || assembly.iter().flat_map(|&id| &self.at(id).defines);
        let code = &self.blocks[block].code;
        let has_its_words = pattern!(r"(?i)\b3190\b|apple|사과").is_match(code)
            || names().any(|name| name.contains("apple"));
        let has_a_game = self.any(assembly, |statement| statement.has_open_loop);
        match self.blocks[block].topic {
            Naming::ThisProblem | Naming::Hint => {
                has_its_words || has_a_game || self.has_only_turn_letters(assembly)
            }
            Naming::Nothing => has_its_words || has_a_game && self.has_only_turn_letters(assembly),
            Naming::OtherProblem => has_its_words && self.has_only_turn_letters(assembly),
        }
    }

    /// The last statement, if a notebook shows its value.
    pub fn last_value(&self, assembly: &Assembly) -> Option<(usize, &Statement)> {
        let &(block, place) = assembly.last()?;
        let last = self.at((block, place));
        let is_shown =
            self.blocks[block].shows_last_value && place + 1 == self.outlines[block].len();
        (is_shown && last.is_value && !last.prints).then_some((block, last))
    }

    /// The blocks that do its work, as against those that only lend it imports.
    pub fn working_blocks(&self, assembly: &Assembly) -> BTreeSet<usize> {
        let works = |id: &&Id| {
            ![StatementKind::Import, StatementKind::Wildcard].contains(&self.at(**id).sort)
        };
        assembly.iter().filter(works).map(|id| id.0).collect()
    }

    /// Whether it is one block that its author wrote as a whole program, and that no other goes on with.
    pub fn is_as_written(&self, assembly: &Assembly) -> bool {
        match Vec::from_iter(self.working_blocks(assembly))[..] {
            [block] => {
                self.blocks.len() == 1 && !self.blocks[0].shows_last_value
                    || self.is_complete(assembly) && self.followers(block).is_empty()
            }
            _ => false,
        }
    }

    /// There is at least one.
    fn assemblies(&self, game: usize) -> Vec<Assembly> {
        let followers = self.followers(game);
        let mut assemblies = Vec::new();
        for count in 0..=followers.len() {
            // A block that only shows something is there for its author, unless it shows the answer.
            let is_wanted = |(at, &block): (usize, &usize)| {
                (at + 1 == count || !self.only_shows(block)).then_some(block)
            };
            let blocks = followers[..count]
                .iter()
                .enumerate()
                .filter_map(is_wanted)
                .chain([game]);
            let least = self.with_what_it_needs(blocks.flat_map(|block| self.ids(block)).collect());
            for assembly in [self.with_what_touches_it(&least, game), least] {
                assemblies.extend(self.with_wildcards(&assembly, game));
            }
        }
        let mut seen = BTreeSet::new();
        assemblies.retain(|assembly| seen.insert(assembly.clone()));
        assemblies.sort_by_key(|assembly| !self.is_complete(assembly));
        assemblies.truncate(MOST_ASSEMBLIES);
        assemblies
    }

    fn is_script(&self, block: usize) -> bool {
        ["py", "js"].contains(&self.blocks[block].extension)
    }

    fn only_shows(&self, block: usize) -> bool {
        !self.has(block, |statement| statement.sort != StatementKind::Display)
    }

    fn is_game(&self, block: usize) -> bool {
        self.has(block, |statement| {
            statement.has_open_loop && statement.sort == StatementKind::Action
        })
    }

    /// The blocks in the same language as `block`, among `places`.
    fn alike(
        &self,
        block: usize,
        places: std::ops::Range<usize>,
    ) -> impl DoubleEndedIterator<Item = usize> {
        places.filter(move |&other| self.blocks[other].extension == self.blocks[block].extension)
    }

    /// The names that a block takes from others.
    fn needs(&self, block: usize) -> BTreeSet<&String> {
        let is_own =
            |id: Id, name: &String| self.ids(block).any(|other| self.may_serve(other, id, name));
        self.ids(block)
            .flat_map(|id| {
                self.at(id)
                    .needs
                    .iter()
                    .filter(move |name| !is_own(id, name))
            })
            .collect()
    }

    /// Whether `source` defines `name` in time for `user`. A function runs later than it stands.
    fn may_serve(&self, source: Id, user: Id, name: &String) -> bool {
        let runs_later = self.at(user).sort == StatementKind::Definition || !self.is_script(user.0);
        self.at(source).defines.contains(name) && (source < user || runs_later)
    }

    /// The later blocks that go on with the work of `game`.
    fn followers(&self, game: usize) -> Vec<usize> {
        let mut chain = vec![game];
        for next in self
            .alike(game, game + 1..self.blocks.len())
            .take(MOST_FOLLOWERS)
        {
            let is_defined = |name: &&String| {
                chain.iter().any(|&block| {
                    self.has(block, |own| {
                        own.sort != StatementKind::Import && own.defines.contains(*name)
                    })
                })
            };
            let is_rival = self.is_game(next) && chain.iter().any(|&block| self.is_game(block));
            let only_strays = !self.has(next, |statement| statement.sort != StatementKind::Stray);
            if !is_rival
                && !only_strays
                && self.blocks[next].topic == self.blocks[game].topic
                && self.needs(next).iter().any(is_defined)
            {
                chain.push(next);
            }
        }
        chain.split_off(1)
    }

    fn with_what_it_needs(&self, mut assembly: Assembly) -> Assembly {
        let mut waiting = Vec::from_iter(assembly.clone());
        while let Some(user) = waiting.pop() {
            for name in &self.at(user).needs {
                if assembly
                    .iter()
                    .any(|&source| self.may_serve(source, user, name))
                {
                    continue;
                }
                let Some(source) = self.source(user, name) else {
                    continue;
                };
                // An import or a function may stand in the block of another problem, of which nothing else is taken.
                let stands_alone = matches!(
                    self.at(source).sort,
                    StatementKind::Import | StatementKind::Definition
                );
                let is_wanted = |&id: &Id| {
                    id == source || !stands_alone && self.at(id).sort != StatementKind::Display
                };
                waiting.extend(
                    self.ids(source.0)
                        .filter(is_wanted)
                        .filter(|&id| assembly.insert(id)),
                );
            }
        }
        assembly
    }

    /// The nearest statement that defines `name`. That of another game comes last, and no work of another problem is taken.
    fn source(&self, user: Id, name: &String) -> Option<Id> {
        let blocks = self
            .alike(user.0, 0..user.0 + 1)
            .rev()
            .chain(self.alike(user.0, user.0 + 1..self.blocks.len()));
        let is_foreign = |id: Id| {
            self.at(id).sort == StatementKind::Action
                && self.blocks[id.0].topic == Naming::OtherProblem
                && self.blocks[user.0].topic != Naming::OtherProblem
        };
        let sources = blocks
            .flat_map(|block| self.ids(block).rev())
            .filter(|&id| self.may_serve(id, user, name) && !is_foreign(id));
        sources.min_by_key(|&id| self.at(id).sort == StatementKind::Action && self.is_game(id.0))
    }

    /// With the blocks before the game that define nothing for it, but work on its values.
    fn with_what_touches_it(&self, assembly: &Assembly, game: usize) -> Assembly {
        let mut more = assembly.clone();
        let first = self
            .working_blocks(assembly)
            .first()
            .copied()
            .unwrap_or(game);
        for block in self.alike(game, first..game) {
            let is_value_of_it = |name: &&String| {
                more.iter().any(|&id| {
                    id.0 < block
                        && self.at(id).sort != StatementKind::Import
                        && self.at(id).defines.contains(*name)
                })
            };
            let acts = self.has(block, |statement| statement.sort == StatementKind::Action)
                && !self.is_game(block);
            if acts
                && self.blocks[block].topic == self.blocks[game].topic
                && self.needs(block).iter().any(is_value_of_it)
            {
                more.extend(
                    self.ids(block)
                        .filter(|&id| self.at(id).sort != StatementKind::Display),
                );
            }
        }
        self.with_what_it_needs(more)
    }

    /// With all the earlier wildcards, without each in turn, and with none. No name says which it needs.
    fn with_wildcards(&self, assembly: &Assembly, game: usize) -> Vec<Assembly> {
        let last = assembly.last().map_or(game, |id| id.0);
        let ids = self
            .alike(game, 0..last + 1)
            .flat_map(|block| self.ids(block));

        let is_open = |id: &Id| {
            self.at(*id).sort == StatementKind::Wildcard
                && (!assembly.contains(id) || self.is_script(game))
        };
        let wildcards: Assembly = ids.filter(is_open).collect();
        let (all, none) = (assembly | &wildcards, assembly - &wildcards);
        let but_one = wildcards.iter().map(|&one| &all - &Assembly::from([one]));
        // A block with its own headers or imports is likely to have all that it needs.
        let has_its_own = self.has(game, |statement| {
            matches!(
                statement.sort,
                StatementKind::Import | StatementKind::Wildcard
            )
        }) && !self.blocks[game].shows_last_value;
        let mut assemblies = Vec::from_iter(has_its_own.then(|| assembly.clone()));
        assemblies.extend(
            [all.clone()]
                .into_iter()
                .chain(but_one.take(3))
                .chain([none]),
        );
        let complete = |assembly: Assembly| {
            &self.with_what_it_needs(assembly.clone()) - &(&wildcards - &assembly)
        };
        assemblies.into_iter().map(complete).collect()
    }

    /// The code of a block on its own lines, without what the assembly leaves out and the imports that nothing uses.
    pub fn code(&self, block: usize, assembly: &Assembly) -> String {
        let code = &self.blocks[block].code;
        let line_ends =
            |span: &std::ops::Range<usize>| "\n".repeat(code[span.clone()].matches('\n').count());
        let mut splices = Vec::new();
        for id in self.ids(block) {
            let Statement {
                span,
                sort,
                imports,
                ..
            } = self.at(id);
            let is_used = |name: &String| self.any(assembly, |other| other.needs.contains(name));
            let used: Vec<&str> = imports
                .iter()
                .filter(|(name, _)| is_used(name))
                .map(|(_, listed)| &code[listed.clone()])
                .collect();
            if !assembly.contains(&id)
                || *sort == StatementKind::Stray
                || *sort == StatementKind::Import && used.is_empty()
            {
                // Something must stand before a `;` on the same line.
                let stand_in = if code[span.end..].trim_start_matches(' ').starts_with(';')
                    && self.blocks[block].extension == "py"
                {
                    "pass"
                } else {
                    ""
                };
                splices.push(Splice::new(
                    span.clone(),
                    stand_in.to_owned() + &line_ends(span),
                ));
            } else if let [first, .., last] = &imports[..]
                && used.len() < imports.len()
            {
                let list = first.1.start..last.1.end;
                splices.push(Splice::new(
                    list.clone(),
                    used.join(", ") + &line_ends(&list),
                ));
            }
        }
        spliced(code, 0..code.len(), &splices)
    }
}
