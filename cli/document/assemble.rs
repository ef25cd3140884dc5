//! Decides which statements of a document make up each version of the solution, for `document::versions`. It only reads
//! the code, since running a document's other statements could do anything.
//!
//! An *assembly* is a set of top-level statements that may form a program: it starts from the block with the game, and
//! grows by the statements that define the names it uses. A *follower* is a later block that continues the game's work,
//! for example by printing the answer.
//!
//! Each statement has a [`StatementKind`]. An *action* does something when it runs, unlike a definition. A *wildcard*,
//! such as `import *` or `#include`, brings in names that it does not list.

use std::collections::BTreeSet;

use super::Block;
use super::naming::Naming;
use super::outline::{Statement, StatementKind, outline};
use crate::syntax::{Splice, spliced};
use crate::text::pattern;

/// How many blocks after the game's block are considered as followers.
const MAX_FOLLOWERS: usize = 8;
/// The most assemblies that are kept from the search for one version.
const MAX_ASSEMBLIES: usize = 12;

/// Identifies a statement by the index of its block and its index in that block.
type Id = (usize, usize);
/// A set of statements that may form a program, in document order.
pub type Assembly = BTreeSet<Id>;

/// Finds the assemblies among the blocks of one document.
pub struct Assembler<'a> {
    blocks: &'a [Block],
    /// The top-level statements of each block.
    outlines: Vec<Vec<Statement>>,
}

impl<'a> Assembler<'a> {
    pub fn new(blocks: &'a [Block]) -> Self {
        Self {
            blocks,
            outlines: blocks.iter().map(outline).collect(),
        }
    }

    /// Returns the assemblies of each version, the likeliest first. If no block is clearly a solution, the best of the
    /// doubtful ones is returned as the only version.
    pub fn versions(&self) -> Vec<Vec<Assembly>> {
        let (mut sure, mut doubtful, mut taken) = (Vec::new(), Vec::new(), Assembly::new());
        // The blocks are visited last to first, so that a helper is claimed by the block that uses it before it can be
        // mistaken for a version.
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
                // In a compiled language, a name that seems to come from another block may be the standard library's.
                // So the block is first tried alone, and the compiler shows whether anything is missing.
                let alone: Assembly = self.ids(block).collect();
                if !self.is_interpreted(block) && self.is_complete(&alone) && assemblies[0] != alone
                {
                    assemblies.insert(0, alone);
                }
                sure.insert(0, assemblies);
            } else if has_letter || self.blocks.len() == 1 {
                doubtful.push(assemblies);
            }
        }
        if sure.is_empty() {
            // A user who names a document wants something in it tested, so the likeliest candidate is taken.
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

    /// Whether the assembly reads input, does some work, and prints or shows a result.
    fn is_complete(&self, assembly: &Assembly) -> bool {
        self.any(assembly, |statement| statement.reads)
            && self.any(assembly, |statement| {
                statement.kind == StatementKind::Action
            })
            && (self.any(assembly, |statement| statement.prints)
                || self.last_value(assembly).is_some())
    }

    /// Whether a block by itself reads a case, plays the game and then prints. Such a block can be a version even if
    /// another version borrows from it.
    fn is_whole_program(&self, block: usize) -> bool {
        let alone: Assembly = self.ids(block).collect();
        self.is_complete(&alone)
            && self.has(block, Statement::has_turn_letter)
            && self.has(block, |statement| statement.has_open_loop)
            && self.outlines[block]
                .last()
                .is_some_and(|last| last.prints && last.kind != StatementKind::Definition)
    }

    /// Whether something prints once the block `game` has run. A block with a quick experiment may use the values of a
    /// whole program above it, but the answer that that program prints does not count for the block.
    fn gives_its_own_answer(&self, game: usize, assembly: &Assembly) -> bool {
        let prints_in_time = |&id: &Id| {
            self.at(id).prints
                && (id.0 >= game
                    || self.at(id).kind == StatementKind::Definition
                    || !self.is_interpreted(game))
        };
        assembly.iter().any(prints_in_time) || self.last_value(assembly).is_some()
    }

    /// Whether the assembly quotes no single capital letter other than `D` and `L`.
    fn has_only_turn_letters(&self, assembly: &Assembly) -> bool {
        !self.any(assembly, |statement| {
            statement
                .letters
                .iter()
                .any(|letter| !"DL".contains(*letter))
        })
    }

    /// Whether the assembly seems to solve this problem. The less the block's topic says so, the more the code must.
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

    /// Returns the assembly's last statement and the index of its block, if a notebook would show its value.
    pub fn last_value(&self, assembly: &Assembly) -> Option<(usize, &Statement)> {
        let &(block, place) = assembly.last()?;
        let last = self.at((block, place));
        let is_shown =
            self.blocks[block].shows_last_value && place + 1 == self.outlines[block].len();
        (is_shown && last.is_value && !last.prints).then_some((block, last))
    }

    /// The indices of the blocks that give the assembly more than imports and wildcards.
    pub fn working_blocks(&self, assembly: &Assembly) -> BTreeSet<usize> {
        let works = |id: &&Id| {
            ![StatementKind::Import, StatementKind::Wildcard].contains(&self.at(**id).kind)
        };
        assembly.iter().filter(works).map(|id| id.0).collect()
    }

    /// Whether the assembly's work is all in one block, which its author wrote as a whole program with no followers.
    pub fn is_as_written(&self, assembly: &Assembly) -> bool {
        match Vec::from_iter(self.working_blocks(assembly))[..] {
            [block] => {
                self.blocks.len() == 1 && !self.blocks[0].shows_last_value
                    || self.is_complete(assembly) && self.followers(block).is_empty()
            }
            _ => false,
        }
    }

    /// Returns the assemblies that can be built around the block `game`, complete ones first. The list is never empty.
    fn assemblies(&self, game: usize) -> Vec<Assembly> {
        let followers = self.followers(game);
        let mut assemblies = Vec::new();
        for count in 0..=followers.len() {
            // A follower that only displays values is left out, unless it comes last and so may show the answer.
            let is_wanted = |(at, &block): (usize, &usize)| {
                (at + 1 == count || !self.only_displays(block)).then_some(block)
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
        assemblies.truncate(MAX_ASSEMBLIES);
        assemblies
    }

    /// Whether the block is in Python or JavaScript, whose top-level statements run in order.
    fn is_interpreted(&self, block: usize) -> bool {
        ["py", "js"].contains(&self.blocks[block].extension)
    }

    fn only_displays(&self, block: usize) -> bool {
        !self.has(block, |statement| statement.kind != StatementKind::Display)
    }

    /// Whether the block runs an open-ended loop, as a game does, and does not merely define a function with one.
    fn is_game(&self, block: usize) -> bool {
        self.has(block, |statement| {
            statement.has_open_loop && statement.kind == StatementKind::Action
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

    /// The names that a block uses and must get from other blocks.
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

    /// Whether the statement `source` defines `name` in time for the statement `user`. A function's body runs after its
    /// definition, so it may use a name that is defined further down.
    fn may_serve(&self, source: Id, user: Id, name: &String) -> bool {
        let runs_later =
            self.at(user).kind == StatementKind::Definition || !self.is_interpreted(user.0);
        self.at(source).defines.contains(name) && (source < user || runs_later)
    }

    /// The followers of `game`: later blocks on the same topic that use a name which it or an earlier follower defines.
    /// A second game is not a follower.
    fn followers(&self, game: usize) -> Vec<usize> {
        let mut chain = vec![game];
        for next in self
            .alike(game, game + 1..self.blocks.len())
            .take(MAX_FOLLOWERS)
        {
            let is_defined = |name: &&String| {
                chain.iter().any(|&block| {
                    self.has(block, |own| {
                        own.kind != StatementKind::Import && own.defines.contains(*name)
                    })
                })
            };
            let is_rival = self.is_game(next) && chain.iter().any(|&block| self.is_game(block));
            let only_strays = !self.has(next, |statement| statement.kind != StatementKind::Stray);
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

    /// Adds the statements that define the names which `assembly` uses, until no more can be found.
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
                // An import or a definition is taken alone, since its block may belong to another problem. Any other
                // statement brings the rest of its block, except what only displays values.
                let stands_alone = matches!(
                    self.at(source).kind,
                    StatementKind::Import | StatementKind::Definition
                );
                let is_wanted = |&id: &Id| {
                    id == source || !stands_alone && self.at(id).kind != StatementKind::Display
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

    /// Finds the nearest statement that defines `name` for `user`, looking backwards first. An action in a game's block
    /// is the last resort, and an action of another problem is never taken.
    fn source(&self, user: Id, name: &String) -> Option<Id> {
        let blocks = self
            .alike(user.0, 0..user.0 + 1)
            .rev()
            .chain(self.alike(user.0, user.0 + 1..self.blocks.len()));
        let is_foreign = |id: Id| {
            self.at(id).kind == StatementKind::Action
                && self.blocks[id.0].topic == Naming::OtherProblem
                && self.blocks[user.0].topic != Naming::OtherProblem
        };
        let sources = blocks
            .flat_map(|block| self.ids(block).rev())
            .filter(|&id| self.may_serve(id, user, name) && !is_foreign(id));
        sources.min_by_key(|&id| self.at(id).kind == StatementKind::Action && self.is_game(id.0))
    }

    /// Adds the blocks before the game that define nothing which the assembly needs, but may change its values, as
    /// `board[0][0] = 1` does.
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
                        && self.at(id).kind != StatementKind::Import
                        && self.at(id).defines.contains(*name)
                })
            };
            let acts = self.has(block, |statement| statement.kind == StatementKind::Action)
                && !self.is_game(block);
            if acts
                && self.blocks[block].topic == self.blocks[game].topic
                && self.needs(block).iter().any(is_value_of_it)
            {
                more.extend(
                    self.ids(block)
                        .filter(|&id| self.at(id).kind != StatementKind::Display),
                );
            }
        }
        self.with_what_it_needs(more)
    }

    /// Returns variants of `assembly` with all the earlier wildcards, without each of the first three in turn, and with
    /// none. Several are needed because no name shows which wildcards the code depends on.
    fn with_wildcards(&self, assembly: &Assembly, game: usize) -> Vec<Assembly> {
        let last = assembly.last().map_or(game, |id| id.0);
        let ids = self
            .alike(game, 0..last + 1)
            .flat_map(|block| self.ids(block));

        let is_open = |id: &Id| {
            self.at(*id).kind == StatementKind::Wildcard
                && (!assembly.contains(id) || self.is_interpreted(game))
        };
        let wildcards: Assembly = ids.filter(is_open).collect();
        let (all, none) = (assembly | &wildcards, assembly - &wildcards);
        let but_one = wildcards.iter().map(|&one| &all - &Assembly::from([one]));
        // A block with its own headers or imports is likely to have all that it needs.
        let has_its_own = self.has(game, |statement| {
            matches!(
                statement.kind,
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

    /// Returns a block's code without the statements that `assembly` leaves out and the imports that nothing uses.
    /// Every remaining line keeps its position.
    pub fn code(&self, block: usize, assembly: &Assembly) -> String {
        let code = &self.blocks[block].code;
        let line_ends =
            |span: &std::ops::Range<usize>| "\n".repeat(code[span.clone()].matches('\n').count());
        let mut splices = Vec::new();
        for id in self.ids(block) {
            let Statement {
                span,
                kind,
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
                || *kind == StatementKind::Stray
                || *kind == StatementKind::Import && used.is_empty()
            {
                // Python needs a statement before a `;`, so `pass` replaces the one that is removed.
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
