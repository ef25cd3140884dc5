//! Keeps the start and the end of an output stream, so that a program that prints for ever cannot exhaust our memory.
//! `watch` fills one capture for standard output and one for standard error.

/// The output of one stream. When it grows too long, its middle is replaced with a line of `...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    each_end: usize,
    kept: Vec<u8>,
    total: u64,
}

impl Capture {
    /// Creates an empty capture that keeps at least the first and the last `each_end` bytes.
    pub fn keeping(each_end: usize) -> Self {
        Self {
            each_end,
            kept: Vec::new(),
            total: 0,
        }
    }

    /// Appends `bytes`, and drops the middle if the capture has grown too long.
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 3 * self.each_end {
            self.kept
                .splice(self.each_end..self.kept.len() - self.each_end, *b"\n...\n");
        }
    }

    /// The number of bytes written, including those that were dropped.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The kept output as text. Invalid UTF-8 becomes the replacement character.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept).into_owned()
    }
}

impl std::io::Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
