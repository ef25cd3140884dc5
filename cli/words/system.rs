//! Turns an `io::Error` into a [`Message`], with Korean for the operating system's common errors. Any module that shows
//! such an error to the user calls [`system_error`].

use std::io::{self, ErrorKind};

use crate::words::{Locale, Message, Say};

/// Converts `error` into a message. If it only wraps one of our own messages, that message is returned.
pub fn system_error(error: &io::Error) -> Message {
    match error
        .get_ref()
        .and_then(|inner| inner.downcast_ref::<Message>())
    {
        Some(message) => message.clone(),
        None => Message::new(SystemError {
            kind: error.kind(),
            code: error.raw_os_error(),
            text: error.to_string(),
        }),
    }
}

/// The parts of an `io::Error` that its text is made from.
struct SystemError {
    kind: ErrorKind,
    code: Option<i32>,
    text: String,
}

/// The English text is the operating system's own.
impl Say for SystemError {
    fn say(&self, locale: Locale) -> String {
        match (self.kind, self.code) {
            _ if locale == Locale::English => self.text.clone(),
            (ErrorKind::NotFound, _) => "그런 파일이나 폴더가 없습니다".into(),
            (ErrorKind::PermissionDenied, _) => "권한이 없습니다".into(),
            (ErrorKind::AlreadyExists, _) => "같은 이름의 파일이 이미 있습니다".into(),
            (ErrorKind::NotADirectory, _) => "경로 중간에 폴더가 아닌 것이 있습니다".into(),
            (ErrorKind::IsADirectory, _) => "파일이 아니라 폴더입니다".into(),
            (ErrorKind::StorageFull | ErrorKind::QuotaExceeded, _) => {
                "디스크에 남은 공간이 없습니다".into()
            }
            (ErrorKind::FileTooLarge, _) => "파일이 허용된 크기를 넘습니다".into(),
            (ErrorKind::ReadOnlyFilesystem, _) => "읽기 전용 디스크입니다".into(),
            (ErrorKind::InvalidFilename, _) => "파일 이름이 너무 길거나 올바르지 않습니다".into(),
            (ErrorKind::OutOfMemory, _) => "메모리가 부족합니다".into(),
            (_, Some(code)) => format!("운영체제 오류 {code}번"),
            (_, None) => self.text.clone(),
        }
    }
}
