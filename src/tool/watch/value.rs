//! A variable's value, in the few shapes that all the languages share.

use std::fmt;

use serde_json::Value as Json;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Unknown,
    Number(i64),
    Text(String),
    /// Any sequence or set.
    List(Vec<Value>),
    /// Each item is a list of a key and its value.
    Map(Vec<Value>),
    Fields(Vec<(String, Value)>),
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        let all = |items: Vec<Json>| items.into_iter().map(Self::from).collect();
        match json {
            Json::Number(number) => number.as_i64().map_or(Self::Unknown, Self::Number),
            Json::String(text) => Self::Text(text),
            Json::Array(items) => Self::List(all(items)),
            Json::Object(mut fields) => match fields.remove("=") {
                Some(Json::Array(pairs)) => Self::Map(all(pairs)),
                _ => Self::Fields(fields.into_iter().map(|(name, field)| (name, field.into())).collect()),
            },
            Json::Null | Json::Bool(_) => Self::Unknown,
        }
    }
}

impl Value {
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Text(_))
    }

    /// The values directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::List(items) | Self::Map(items) => items.iter().collect(),
            Self::Fields(fields) => fields.iter().map(|(_, field)| field).collect(),
            _ => Vec::new(),
        }
    }

    /// All the numbers in it, in order, those of a text such as `"3,4"` included.
    pub fn numbers(&self) -> Vec<i64> {
        match self {
            Self::Number(number) => vec![*number],
            Self::Text(text) => {
                text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
            }
            _ => self.parts().into_iter().flat_map(Self::numbers).collect(),
        }
    }

    /// Calls `visit` with this value and with each part that may play a role by itself, such as
    /// `head[0]`, `snake.length` or `body[-1].row`.
    pub fn each_named(&self, name: &str, visit: &mut impl FnMut(&str, &Self)) {
        match self {
            Self::Fields(fields) => {
                return fields
                    .iter()
                    .for_each(|(field, value)| value.each_named(&format!("{name}.{field}"), visit));
            }
            Self::List(items) if items.len() <= 4 && items.iter().all(Self::is_scalar) => {
                items.iter().enumerate().for_each(|(at, item)| visit(&format!("{name}[{at}]"), item));
            }
            Self::List(items) if items.len() == 2 && items.iter().any(Self::is_scalar) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(at, item)| item.each_named(&format!("{name}[{at}]"), visit));
            }
            Self::List(items) if name.matches('[').count() == 0 => {
                let ends = items.first().zip(items.last()).filter(|(first, _)| first.parts().len() <= 4);
                for (end, item) in ends.iter().flat_map(|&(first, last)| [("0", first), ("-1", last)]) {
                    item.each_named(&format!("{name}[{end}]"), visit);
                }
            }
            _ => {}
        }
        visit(name, self);
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text:?}"),
            _ => f.write_str("?"),
        }
    }
}
