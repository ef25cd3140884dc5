//! Chooses the language of the output and remembers it. `commands::locale` sets it once at start-up, from `--lang` or
//! the system's setting. The choice is process-wide because clap's derived code builds the help text, and offers no way
//! to pass it a locale.

use std::sync::OnceLock;

use super::{Locale, Say};

/// The language of the output, once it has been chosen.
static CHOSEN: OnceLock<Locale> = OnceLock::new();

/// Returns the locale for a name such as `ko`, `ko-KR` or `ko_KR.UTF-8`. Every language but Korean gets English.
pub fn locale_named(name: &str) -> Locale {
    let language = name.split(['_', '-', '.', '@']).next().unwrap_or_default();
    if language.eq_ignore_ascii_case("ko") {
        Locale::Korean
    } else {
        Locale::English
    }
}

/// Returns the locale that the user's system asks for. `LC_ALL`, `LC_MESSAGES` and `LANG` take priority even on Windows
/// and macOS, where the system itself ignores them.
pub fn locale_of_system() -> Locale {
    let set = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
    let name = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(set)
        .or_else(sys_locale::get_locale);
    locale_named(&name.unwrap_or_default())
}

/// Sets the language of everything that the process prints for a person. Only the first call has an effect.
pub fn choose_locale(locale: Locale) {
    CHOSEN.get_or_init(|| locale);
}

/// Returns the language that `choose_locale` set, or English if it has not been called.
pub fn chosen_locale() -> Locale {
    CHOSEN.get().copied().unwrap_or(Locale::English)
}

/// Adds `localised` to every type that implements [`Say`].
pub trait Localise: Say {
    /// Returns the value's text in the chosen language.
    fn localised(&self) -> String {
        self.say(chosen_locale())
    }
}

impl<T: Say + ?Sized> Localise for T {}
