//! Finds and reads the files that `include` names.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, nearest};
use crate::sources::{FileId, Sources, Span};

/// Where includes are found, and what the preprocessor starts with.
#[derive(Clone, Default, Debug)]
pub struct Loader {
    /// Searched after the directory of the including file.
    pub include_directories: Vec<PathBuf>,
    /// The paths and texts of files that are not on disk, searched last.
    pub embedded_files: &'static [(&'static str, &'static str)],
    /// The macros that are defined from the start.
    pub macros: Vec<String>,
}

pub(super) struct Includes<'a> {
    loader: &'a Loader,
    by_path: FxHashMap<PathBuf, FileId>,
    by_statement: FxHashMap<Span, FileId>,
    /// Whether there is a file at each path that was tried.
    is_file: FxHashMap<OsString, bool>,
}

impl<'a> Includes<'a> {
    pub fn new(loader: &'a Loader) -> Self {
        Self {
            loader,
            by_path: FxHashMap::default(),
            by_statement: FxHashMap::default(),
            is_file: FxHashMap::default(),
        }
    }

    /// The file that the `include` at `span` names. It is read only once.
    pub fn find(&mut self, name: &str, span: Span, sources: &mut Sources) -> Result<FileId, Diagnostic> {
        if let Some(&file) = self.by_statement.get(&span) {
            return Ok(file);
        }
        let beside = sources.path(span.file).parent().filter(|_| !sources.is_embedded(span.file));
        let given = self.loader.include_directories.iter().map(PathBuf::as_path);
        let directories = beside.into_iter().chain(given).chain([Path::new("")]);
        let is_file = |path: &PathBuf| *self.is_file.entry(path.into()).or_insert_with(|| path.is_file());
        let on_disk = directories.map(|directory| directory.join(name)).find(is_file);
        let path = on_disk.clone().unwrap_or_else(|| name.into());
        let file = match self.by_path.get(&path) {
            Some(&file) => file,
            None => {
                let file =
                    self.read(name, on_disk.as_deref(), sources).map_err(|text| Diagnostic::error(span, text))?;
                sources.mark_included(file, span, on_disk.is_none());
                self.by_path.insert(path, file);
                file
            }
        };
        self.by_statement.insert(span, file);
        Ok(file)
    }

    fn read(&self, name: &str, on_disk: Option<&Path>, sources: &mut Sources) -> Result<FileId, String> {
        if let Some(path) = on_disk {
            return sources.read(path).map_err(|error| format!("cannot read '{name}': {error}"));
        }
        let embedded = self.loader.embedded_files;
        let (_, text) = embedded.iter().find(|&&(path, _)| path == name).ok_or_else(|| {
            format!("could not find include file '{name}'{}", nearest(name, embedded.iter().map(|&(path, _)| path)))
        })?;
        Ok(sources.add(name, text))
    }
}
