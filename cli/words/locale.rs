//! Which language the reader wants.

use std::sync::OnceLock;

use super::{Locale, Say};

static CHOSEN: OnceLock<Locale> = OnceLock::new();

/// Of a name such as `ko`, `ko-KR` or `ko_KR.UTF-8`. Any other language gets English.
pub fn locale_named(name: &str) -> Locale {
    let language = name.split(['_', '-', '.', '@']).next().unwrap_or_default();
    if language.eq_ignore_ascii_case("ko") {
        Locale::Korean
    } else {
        Locale::English
    }
}

/// The variables come first on Windows and macOS too, where the system itself ignores them.
pub fn locale_of_system() -> Locale {
    let set = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
    let name = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(set)
        .or_else(sys_locale::get_locale);
    locale_named(&name.unwrap_or_default())
}

/// Makes this the language of all that the process prints for a person.
pub fn choose_locale(locale: Locale) {
    CHOSEN.get_or_init(|| locale);
}

pub fn chosen_locale() -> Locale {
    CHOSEN.get().copied().unwrap_or(Locale::English)
}

pub trait Localise: Say {
    /// Its words for the person who runs the command.
    fn localised(&self) -> String {
        self.say(chosen_locale())
    }
}

impl<T: Say + ?Sized> Localise for T {}
