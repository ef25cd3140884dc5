//! The two macros with which the other files of `words` write their sentences. Both turn a table of patterns and format
//! strings into an implementation of `Say`, and a conversion into `Message`.

/// Gives each value of one of the command's types its text, in lines of the form `value => "English", "Korean";`.
///
/// The first form also declares the enum. The second is for a type that already exists: each line has a pattern, and
/// then the names that the text uses, each either bound by the pattern or defined as `name = expression`. `{count:#}`
/// prints the `s` of an English plural, or nothing if the count is one.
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
        impl $crate::words::Say for $name {
            fn say(&self, locale: $crate::words::Locale) -> String {
                match self {$(
                    $value $(if $guard)? => {
                        $($(let $field = $content;)? let $field = $crate::words::Placeholder(&$field, locale);)*
                        match locale {
                            $crate::words::Locale::English => format!($english),
                            $crate::words::Locale::Korean => format!($korean),
                        }
                    }
                )*}
            }
        }

        impl From<$name> for $crate::words::Message {
            fn from(value: $name) -> Self {
                Self::new(value)
            }
        }
    )*};
}

/// Gives each value of one of the library's types its Korean text. The English is the value's own `Display`.
///
/// The lines are written as in the second form of `sentences!`, without the English.
macro_rules! korean {
    ($(
        impl $name:ident {
            $($value:pat $(if $guard:expr)? $(, $field:ident $(= $content:expr)?)* => $korean:literal;)*
        }
    )*) => {$(
        impl $crate::words::Say for $name {
            fn say(&self, locale: $crate::words::Locale) -> String {
                match self {
                    _ if locale == $crate::words::Locale::English => self.to_string(),
                    $($value $(if $guard)? => {
                        $($(let $field = $content;)? let $field = $crate::words::Placeholder(&$field, locale);)*
                        format!($korean)
                    })*
                }
            }
        }

        impl From<$name> for $crate::words::Message {
            fn from(value: $name) -> Self {
                Self::new(value)
            }
        }
    )*};
}
