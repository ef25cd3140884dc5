//! The start and the end of an output stream, however long it grows.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    each_end: usize,
    kept: Vec<u8>,
    total: u64,
}

impl Capture {
    pub fn keeping(each_end: usize) -> Self {
        Self {
            each_end,
            kept: Vec::new(),
            total: 0,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 3 * self.each_end {
            self.kept
                .splice(self.each_end..self.kept.len() - self.each_end, *b"\n...\n");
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

impl std::io::Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
