//! Repairs a prepared source that does not compile because of how it was saved: with unusual spaces, or without a
//! header that it includes. `build` tries a repair only after the compiler has failed, so that a note is never about
//! something that the judge accepts.

use super::{File, PreparedSource, c_like, literals, read_text};
use crate::text::pattern;
use crate::words::SourceNote;

impl PreparedSource {
    /// Makes one more repair. Returns false if there is none left to make.
    pub fn repair(&mut self, complaint: &str) -> bool {
        self.plain_spaces() || self.supply_header(complaint)
    }

    /// Replaces non-ASCII spaces and removes invisible characters, if the code has any outside comments and literals.
    /// Returns whether it did.
    fn plain_spaces(&mut self) -> bool {
        let is_odd = |c: char| c.is_whitespace() && !c.is_ascii();
        let is_invisible = |c: char| matches!(c, '\u{200b}' | '\u{feff}');
        if !literals::code_only(&self.source).contains(|c| is_odd(c) || is_invisible(c)) {
            return false;
        }
        self.source.text = self
            .source
            .text
            .replace(is_odd, " ")
            .replace(is_invisible, "");
        self.notes.push(SourceNote::OddSpaces.into());
        true
    }

    /// Supplies the header that `complaint` says is missing, and returns whether it did. It is a substitute for
    /// `bits/stdc++.h`, a copy of the header beside the source, or else an empty file, as for `pch.h`.
    fn supply_header(&mut self, complaint: &str) -> bool {
        let missing = pattern!(r"fatal error: (?:(.+): No such file|'(.+)' file not found)")
            .captures(complaint);
        let Some(header) = missing
            .and_then(|found| found.get(1).or(found.get(2)))
            .map(|name| name.as_str())
        else {
            return false;
        };
        if header == "bits/stdc++.h" && self.files().all(|file| file.name != header) {
            self.companions.push(File {
                name: header.into(),
                text: c_like::all_standard_headers(),
            });
            return true;
        }
        let quoted = format!("\"{header}\"");
        if !self.files().any(|file| file.text.contains(&quoted)) {
            return false;
        }
        let name = format!("header{}.h", self.companions.len());
        // Visual Studio's own headers pull in Windows, and add nothing that a solution needs.
        let is_precompiled = ["pch.h", "stdafx.h"].contains(&header.to_lowercase().as_str());
        let text = read_text(&self.user_folder().join(header))
            .ok()
            .filter(|text| !(is_precompiled && text.contains("targetver.h")));
        self.companions.push(File {
            name: name.clone(),
            text: text.unwrap_or_default(),
        });
        for file in self.files_mut() {
            file.text = file.text.replace(&quoted, &format!("\"{name}\""));
        }
        self.notes
            .push(SourceNote::MissingHeader(header.into()).into());
        true
    }
}
