//! Reads the command line in the user's language, which must be known before the help is built.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, Command, CommandFactory, FromArgMatches};

use super::Cli;
use super::exit::Result;
use crate::words::{
    Help, Locale, Message, choose_locale, chosen_locale, korean_help, korean_usage_error,
    locale_named, locale_of_system,
};

const NAMES: [&str; 2] = ["ko", "en"];

pub fn command() -> Command {
    let lang = Arg::new("lang")
        .long("lang")
        .value_name("LANG")
        .value_parser(NAMES);
    Cli::command().arg(
        lang.global(true)
            .display_order(usize::from(u8::MAX))
            .help(Help::Lang),
    )
}

pub fn parse(words: Vec<OsString>) -> Result<Cli> {
    choose_locale(asked_for(&words).unwrap_or_else(locale_of_system));
    let (mut command, is_korean) = (command(), chosen_locale() == Locale::Korean);
    if is_korean {
        command.build();
        command = korean_help(command);
    }
    let parsed = command
        .try_get_matches_from(words)
        .and_then(|matches| Cli::from_arg_matches(&matches));
    parsed.map_err(|error| {
        let is_help = !error.use_stderr()
            || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
        if is_korean && !is_help {
            Message::quoting(korean_usage_error(&error)).into()
        } else {
            error.exit()
        }
    })
}

/// The flag `--lang` as it was given, for a command that the report prints.
pub fn flag() -> Vec<OsString> {
    match asked_for(&Vec::from_iter(std::env::args_os())) {
        Some(Locale::Korean) => vec!["--lang".into(), "ko".into()],
        Some(Locale::English) => vec!["--lang".into(), "en".into()],
        None => Vec::new(),
    }
}

/// What follows `--` belongs to the user's own command.
fn asked_for(words: &[OsString]) -> Option<Locale> {
    let mut ours = words
        .iter()
        .map(|word| word.to_string_lossy())
        .take_while(|word| word != "--");
    let flag = ours.find(|word| word == "--lang" || word.starts_with("--lang="))?;
    let name = flag
        .split_once('=')
        .map(|(_, name)| name.into())
        .or_else(|| ours.next())?;
    NAMES.contains(&&*name).then(|| locale_named(&name))
}
