//! Korean for the text that clap itself prints in English: the headings and built-in flags of `--help`, and errors in a
//! command line. `commands::locale` uses it when the chosen language is Korean.

use std::error::Error;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};

use crate::words::{Locale, Message, Say};

/// Translates clap's own text in the help of `command` and its subcommands. `command` must already have been built, so
/// that clap's own flags and its `help` subcommand exist.
pub fn korean_help(command: Command) -> Command {
    let heading = *command.get_styles().get_usage();
    let frame = format!(
        "{{about-with-newline}}\n{heading}사용법:{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}"
    );
    let command = if command.get_name() == "help" {
        command.about("명령의 도움말을 보여 줍니다")
    } else {
        command
    };
    command
        .help_template(frame)
        .subcommand_help_heading("명령")
        .mut_args(korean_flag)
        .mut_subcommands(korean_help)
}

/// Gives one argument a Korean heading, and replaces clap's notes on default and possible values with Korean ones.
fn korean_flag(flag: Arg) -> Arg {
    let mut help = match flag.get_action() {
        ArgAction::Help => "도움말을 보여 줍니다(-h는 짧게, --help는 자세히)".into(),
        ArgAction::Version => "버전을 보여 줍니다".into(),
        _ => flag.get_help().map(ToString::to_string).unwrap_or_default(),
    };
    let mut described_values = String::new();
    let takes_values = flag.get_action().takes_values();
    if takes_values {
        help.extend(
            flag.get_default_values()
                .iter()
                .map(|value| format!(" [기본값: {}]", value.display())),
        );
        let values =
            Some(flag.get_possible_values()).filter(|_| !flag.is_hide_possible_values_set());
        if let Some(values) = values.filter(|values| !values.is_empty()) {
            let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
            help += &format!(" [가능한 값: {}]", names.join(", "));
            described_values.extend(values.iter().filter_map(|value| {
                Some(format!("\n- {}: {}", value.get_name(), value.get_help()?))
            }));
        }
    }
    let heading = flag
        .get_help_heading()
        .unwrap_or(if flag.is_positional() {
            "인자"
        } else {
            "옵션"
        })
        .to_owned();
    // Under a heading of ours, clap would sort the positional arguments by name.
    let place = flag.get_index().unwrap_or(flag.get_display_order());
    flag.help_heading(heading)
        .display_order(place)
        .long_help(format!("{}{described_values}", help.trim()))
        .help(help.trim().to_owned())
        .hide_default_value(takes_values)
        .hide_possible_values(takes_values)
}

/// Describes a command-line error in Korean, with clap's suggestions.
pub fn korean_usage_error(error: &clap::Error) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (flag, value) = (
        part(ContextKind::InvalidArg),
        part(ContextKind::InvalidValue),
    );
    let mut lines = vec![match error.kind() {
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: '{flag}'"),
        ErrorKind::InvalidSubcommand => {
            format!(
                "그런 명령은 없습니다: '{}'",
                part(ContextKind::InvalidSubcommand)
            )
        }
        ErrorKind::MissingSubcommand => "명령을 적어 주세요".into(),
        ErrorKind::InvalidValue if value.is_empty() => format!("'{flag}'에 값을 적어 주세요"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            format!("'{flag}'에 쓸 수 없는 값입니다: '{value}'")
        }
        ErrorKind::MissingRequiredArgument => format!("꼭 필요한 인자가 빠졌습니다: {flag}"),
        ErrorKind::ArgumentConflict if flag == part(ContextKind::PriorArg) => {
            format!("한 번만 쓸 수 있는 옵션입니다: '{flag}'")
        }
        ErrorKind::ArgumentConflict => {
            format!(
                "함께 쓸 수 없는 인자입니다: {flag}, {}",
                part(ContextKind::PriorArg)
            )
        }
        ErrorKind::InvalidUtf8 => "인자에 UTF-8이 아닌 글자가 있습니다".into(),
        _ => format!("명령줄을 이해하지 못했습니다. {flag}"),
    }];
    if let Some(cause) = error
        .source()
        .and_then(|source| source.downcast_ref::<Message>())
    {
        lines.push(format!("  {}", cause.say(Locale::Korean)));
    }
    let hints = [
        (ContextKind::ValidValue, "가능한 값"),
        (ContextKind::SuggestedArg, "비슷한 옵션"),
        (ContextKind::SuggestedSubcommand, "비슷한 명령"),
        (ContextKind::SuggestedValue, "비슷한 값"),
    ];
    lines.extend(
        hints
            .iter()
            .filter(|hint| !part(hint.0).is_empty())
            .map(|&(kind, label)| format!("  {label}: {}", part(kind))),
    );
    lines.join("\n") + "\n\n자세한 사용법은 '--help'로 볼 수 있습니다."
}
