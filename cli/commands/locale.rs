//! Parses the command line, with help and usage errors in the user's language. The language must be known before clap
//! builds the help, so `--lang` is first looked up in the raw arguments. `main` calls [`parse`].

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, Command, CommandFactory, FromArgMatches};

use super::Cli;
use super::exit::Result;
use crate::words::{
    Help, Locale, Message, choose_locale, chosen_locale, korean_help, korean_usage_error,
    locale_named, locale_of_system,
};

/// The values that `--lang` accepts.
const NAMES: [&str; 2] = ["ko", "en"];

/// Returns the clap definition of the whole command line, including `--lang`.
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

/// Chooses the locale and parses the arguments `words`. For help, the version or an English usage error, clap prints
/// and exits. A Korean usage error is returned.
pub fn parse(words: Vec<OsString>) -> Result<Cli> {
    choose_locale(requested_locale(&words).unwrap_or_else(locale_of_system));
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

/// Returns `--lang` and its value if the user gave them, to repeat in a command that a report suggests.
pub fn flag() -> Vec<OsString> {
    match requested_locale(&Vec::from_iter(std::env::args_os())) {
        Some(Locale::Korean) => vec!["--lang".into(), "ko".into()],
        Some(Locale::English) => vec!["--lang".into(), "en".into()],
        None => Vec::new(),
    }
}

/// Returns the locale that `--lang` names. Arguments after `--` are ignored, since they belong to the user's own
/// command.
fn requested_locale(words: &[OsString]) -> Option<Locale> {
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
