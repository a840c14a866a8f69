//! The files that have been read, and places in them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One file of a [`Sources`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug, Default)]
pub struct FileId(u32);

/// A run of bytes in a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug, Default)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// From the start of this to the end of `last`, if that is in the same file.
    pub(crate) fn to(self, last: Span) -> Span {
        if last.file == self.file && last.end >= self.start { Span { end: last.end, ..self } } else { self }
    }

    pub(crate) fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// Every file that has been read.
#[derive(Clone, Default, Debug)]
pub struct Sources {
    files: Vec<File>,
}

#[derive(Clone, Debug)]
struct File {
    path: PathBuf,
    text: Arc<String>,
    line_starts: std::cell::OnceCell<Vec<u32>>,
    is_embedded: bool,
    included_at: Option<Span>,
}

impl Sources {
    /// Adds a text under a path. A byte-order mark is dropped, and each kind of line end becomes LF.
    pub fn add(&mut self, path: impl Into<PathBuf>, text: &str) -> FileId {
        self.add_owned(path.into(), text.into())
    }

    fn add_owned(&mut self, path: PathBuf, mut text: String) -> FileId {
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.files.push(File {
            path,
            text: text.into(),
            line_starts: Default::default(),
            is_embedded: false,
            included_at: None,
        });
        FileId(self.files.len() as u32 - 1)
    }

    /// Reads a file and adds it.
    pub fn read(&mut self, path: &Path) -> std::io::Result<FileId> {
        Ok(self.add_owned(path.into(), std::fs::read_to_string(path)?))
    }

    pub(crate) fn mark_included(&mut self, file: FileId, at: Span, is_embedded: bool) {
        let file = &mut self.files[file.0 as usize];
        (file.included_at, file.is_embedded) = (Some(at), is_embedded);
    }

    fn file(&self, file: FileId) -> &File {
        &self.files[file.0 as usize]
    }

    /// All files, in the order in which they were read.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The path under which a file was found.
    pub fn path(&self, file: FileId) -> &Path {
        &self.file(file).path
    }

    /// The text of a file.
    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).text
    }

    /// The text of a file, to be read while other files are added.
    pub(crate) fn shared_text(&self, file: FileId) -> Arc<String> {
        self.file(file).text.clone()
    }

    /// The text of a span.
    pub fn slice(&self, span: Span) -> &str {
        &self.text(span.file)[span.start as usize..span.end as usize]
    }

    /// Whether a file is one of the loader's embedded files.
    pub fn is_embedded(&self, file: FileId) -> bool {
        self.file(file).is_embedded
    }

    /// The `include` through which a file was first read.
    pub(crate) fn included_at(&self, file: FileId) -> Option<Span> {
        self.file(file).included_at
    }

    fn line_starts(&self, file: FileId) -> &[u32] {
        let File { text, line_starts, .. } = self.file(file);
        line_starts
            .get_or_init(|| [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect())
    }

    /// The line on which a span starts, from one.
    pub(crate) fn line(&self, span: Span) -> u32 {
        self.line_starts(span.file).partition_point(|&start| start <= span.start) as u32
    }

    /// The line and the column at which a span starts, both from one. Columns count characters.
    pub fn line_and_column(&self, span: Span) -> (u32, u32) {
        let line = self.line(span);
        let before = Span { start: self.line_starts(span.file)[line as usize - 1], end: span.start, ..span };
        (line, self.slice(before).chars().count() as u32 + 1)
    }
}
