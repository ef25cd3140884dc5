//! The start and the end of an output stream, however long it grows.

const EACH_END: usize = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Capture {
    kept: Vec<u8>,
    total: u64,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 3 * EACH_END {
            self.kept.splice(EACH_END..self.kept.len() - EACH_END, *b"\n...\n");
        }
    }

    /// Bytes written, those dropped included.
    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept).into_owned()
    }
}
