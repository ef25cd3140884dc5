//! Which language the reader wants.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locale {
    English,
    /// The library speaks English alone, and so stays small.
    #[cfg(feature = "cli")]
    Korean,
}

#[cfg(feature = "cli")]
static CHOSEN: std::sync::OnceLock<Locale> = std::sync::OnceLock::new();

#[cfg(feature = "cli")]
impl Locale {
    /// Of a name such as `ko`, `ko-KR` or `ko_KR.UTF-8`. Any other language gets English.
    pub fn named(name: &str) -> Self {
        let language = name.split(['_', '-', '.', '@']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("ko") { Self::Korean } else { Self::English }
    }

    /// The variables come first on Windows and macOS too, where the system itself ignores them.
    pub fn of_system() -> Self {
        let set = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
        let name =
            ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set).or_else(sys_locale::get_locale);
        Self::named(&name.unwrap_or_default())
    }

    /// Makes this the language of all that the process prints for a person.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    pub fn chosen() -> Self {
        CHOSEN.get().copied().unwrap_or(Self::English)
    }
}
