//! The [`Say`] trait for values that have text in both languages, and [`Message`], which holds any such value. The rest
//! of the command passes messages around, so that the language is chosen only when one is printed. The macros use
//! [`Placeholder`] to put one value into another's sentence.

use std::fmt;
use std::sync::Arc;

use snakediff::internal::with_commas;
use snakediff::{Cell, Side};

/// A language that the command can print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locale {
    English,
    Korean,
}

/// A value that has text in every language.
pub trait Say {
    /// Returns the value's text in `locale`.
    fn say(&self, locale: Locale) -> String;

    /// Returns the English text. JSON and the library use it, since they are the same in every locale.
    fn english(&self) -> String {
        self.say(Locale::English)
    }

    /// Whether an English noun that this value counts is singular.
    fn is_one(&self) -> bool {
        false
    }
}

/// Any value that implements [`Say`]. `Display`, `Debug` and equality all use its English text.
#[derive(Clone)]
pub struct Message(Arc<dyn Say + Send + Sync>);

impl Message {
    pub fn new(value: impl Say + Send + Sync + 'static) -> Self {
        Self(Arc::new(value))
    }

    /// Wraps text that is not translated: a path, a name, or what another program printed.
    pub fn quoting(text: impl ToString) -> Self {
        Self::new(text.to_string())
    }

    /// Joins the items of a list, or whole sentences, with `separator` between them.
    pub fn joined(
        separator: &'static str,
        items: impl IntoIterator<Item = impl Into<Self>>,
    ) -> Self {
        Self::new(Joined(
            separator,
            items.into_iter().map(Into::into).collect(),
        ))
    }
}

impl Say for Message {
    fn say(&self, locale: Locale) -> String {
        self.0.say(locale)
    }

    fn is_one(&self) -> bool {
        self.0.is_one()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.english())
    }
}

impl std::error::Error for Message {}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.english().fmt(f)
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.english() == other.english()
    }
}

impl Eq for Message {}

/// A separator, and the messages that it goes between.
struct Joined(&'static str, Vec<Message>);

impl Say for Joined {
    fn say(&self, locale: Locale) -> String {
        self.1
            .iter()
            .map(|item| item.say(locale))
            .collect::<Vec<_>>()
            .join(self.0)
    }

    fn is_one(&self) -> bool {
        self.1.len() == 1
    }
}

/// A number of things, written as `1,234,567`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count(pub u64);

impl Count {
    pub fn of<T>(items: &[T]) -> Self {
        Self(items.len() as u64)
    }
}

impl Say for Count {
    fn say(&self, _: Locale) -> String {
        with_commas(self.0)
    }

    fn is_one(&self) -> bool {
        self.0 == 1
    }
}

/// Formats a value inside a sentence of the given language. `{value}` prints its text, and `{value:#}` prints the
/// English plural ending: `s`, or nothing if the value is one.
pub struct Placeholder<'a>(pub &'a dyn Say, pub Locale);

impl fmt::Display for Placeholder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural_ending = if self.0.is_one() { "" } else { "s" };
        if f.alternate() {
            f.write_str(plural_ending)
        } else {
            f.write_str(&self.0.say(self.1))
        }
    }
}

impl<T: Say + ?Sized> Say for &T {
    fn say(&self, locale: Locale) -> String {
        (**self).say(locale)
    }

    fn is_one(&self) -> bool {
        (**self).is_one()
    }
}

impl<T: Say> Say for Box<T> {
    fn say(&self, locale: Locale) -> String {
        (**self).say(locale)
    }
}

/// Implements `Say` through `Display`, for types whose text needs no translation.
macro_rules! the_same_in_any_language {
    ($($type:ty),*) => {$(
        impl Say for $type {
            fn say(&self, _: Locale) -> String {
                self.to_string()
            }
        }
    )*};
}

the_same_in_any_language!(
    str, String, char, u8, u16, u32, u64, usize, i32, i64, Cell, Side
);

impl Say for std::path::PathBuf {
    fn say(&self, _: Locale) -> String {
        self.display().to_string()
    }
}
