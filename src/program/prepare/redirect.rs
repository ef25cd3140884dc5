//! For programs that read a file where the judge gives standard input.

use super::lexer::{self, Literal};
use super::{Draft, line_of};
use crate::program::pattern;

impl Draft {
    /// This draft with the standard streams in place of the files that it names, if it names any.
    pub fn redirected(&self) -> Option<Self> {
        let mut draft = self.clone();
        let mut notes = Vec::new();
        for file in draft.files_mut() {
            let mut changes = Vec::new();
            for literal in lexer::literals(file).filter(names_a_file) {
                let (verb, stream, device) = match is_written(&literal) {
                    true => ("writes", "reads standard output", "/dev/stdout"),
                    false => ("reads", "gives standard input", "/dev/stdin"),
                };
                let place = match file.name == self.source.name {
                    true => format!("Line {}", line_of(&file.text, literal.range.start)),
                    false => "A module".to_owned(),
                };
                notes.push(format!(
                    "{place} {verb} {}, but the judge {stream}: change that before you submit.",
                    literal.content
                ));
                changes.push((literal.range, device.to_owned()));
            }
            lexer::replace(&mut file.text, changes);
            // The script's own folder would otherwise stand before the device's name.
            file.text = file.text.replace("__dirname", "\"\"");
        }
        let any = !notes.is_empty();
        draft.notes.extend(notes);
        any.then_some(draft)
    }
}

fn names_a_file(literal: &Literal<'_>) -> bool {
    let opens = pattern!(
        r"(open|File|FileInputStream|FileReader|FileWriter|FileOutputStream|Paths\.get|Path\.of|readFileSync|createReadStream|read_to_string|fstream(\s+\w+)?)\s*[({]\s*r?$"
    );
    let looks_like_data = pattern!(r"(?i)\.(txt|in|inp|input|dat|out)$").is_match(literal.content);
    !literal.content.starts_with("/dev/") && (looks_like_data || opens.is_match(literal.before))
}

fn is_written(literal: &Literal<'_>) -> bool {
    pattern!(r#"^\s*,\s*(mode\s*=\s*)?["'][wa]"#).is_match(literal.after)
        || pattern!(r"Writer|OutputStream|PrintStream|ofstream|writeFile|File::create")
            .is_match(literal.before)
        || pattern!(r"(?i)out(put)?(\.txt)?$").is_match(literal.content)
}
