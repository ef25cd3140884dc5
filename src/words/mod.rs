//! Every sentence that a person reads, in English and in Korean.
//!
//! The rest of the code makes typed values and never looks at their words. A value becomes text only when it
//! is printed, and the macro `sentences!` does not compile with one language missing.
//!
//! A Korean particle depends on the sound before it, so none that changes may follow a placeholder. Write a
//! noun between them, as in `{cell} 칸을`. A test checks this, and that both languages have the same placeholders.

/// Gives each value of a type its words: `value => "English", "Korean";`.
///
/// The first form declares an enum. The second serves a type that exists, with a pattern and then the names
/// that the words use. `{count:#}` is the English plural's `s`.
#[doc(hidden)]
#[macro_export]
macro_rules! sentences {
    ($(
        $(#[$about:meta])*
        pub enum $name:ident {
            $($(#[$note:meta])* $variant:ident $(($($field:ident: $type:ty),*))? => $english:literal, $korean:literal;)*
        }
    )*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$note])* $variant $(($($type),*))?,)* }

        sentences! { impl $name { $(Self::$variant $(($($field),*))? $($(, $field)*)? => $english, $korean;)* } }
    )*};
    ($(
        impl $name:ident {
            $($value:pat $(if $guard:expr)? $(, $field:ident $(= $content:expr)?)* => $english:literal, $korean:literal;)*
        }
    )*) => {$(
        impl $crate::internal::Say for $name {
            fn say(&self, locale: $crate::internal::Locale) -> String {
                match self {$(
                    $value $(if $guard)? => {
                        $($(let $field = $content;)? let $field = $crate::internal::Placeholder(&$field, locale);)*
                        match locale {
                            $crate::internal::Locale::English => format!($english),
                            $crate::internal::Locale::Korean => format!($korean),
                        }
                    }
                )*}
            }
        }

        impl From<$name> for $crate::internal::Message {
            fn from(value: $name) -> Self {
                Self::new(value)
            }
        }
    )*};
}

mod cases;
mod games;
mod message;
mod mistakes;
mod reports;

pub use cases::*;
pub use games::*;
pub use message::{Count, Locale, Message, Placeholder, Say};
pub use mistakes::*;
pub use reports::*;
