//! The way from files to Rust, for build scripts and for `foldry-tblgen`.

use std::path::{Path, PathBuf};

use foldry_dsl::{Diagnostic, FileId, Loader, Records, Severity, Sources};

use crate::exports::{self, Export};
use crate::layout::Layout;
use crate::model::{Model, Owners};
use crate::{Error, check, emit, prelude, reference};

/// What to generate from.
#[derive(Clone, Default, Debug)]
pub struct Builder {
    inputs: Vec<Input>,
    include_directories: Vec<PathBuf>,
    macros: Vec<String>,
    externals: Vec<Export>,
    exports: Vec<Export>,
}

#[derive(Clone, Debug)]
enum Input {
    File(PathBuf),
    Text(PathBuf, String),
}

impl Builder {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a `.td` file. What it includes is generated too, unless another crate or module owns that.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(Input::File(path.into()));
        self
    }

    /// Adds TableGen text, as if it were a file at `path`.
    pub fn text(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.inputs.push(Input::Text(path.into(), text.into()));
        self
    }

    /// Adds a directory in which to look for includes.
    pub fn include(mut self, directory: impl Into<PathBuf>) -> Self {
        self.include_directories.push(directory.into());
        self
    }

    /// Defines a macro of the preprocessor.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Says that the records of the files under `directory` are generated in the Rust module `module`, so they are
    /// referred to and not generated again. The directory is also searched for includes.
    pub fn external(mut self, directory: impl Into<PathBuf>, module: impl Into<String>) -> Self {
        self.externals.push(Export { directory: directory.into(), module: module.into() });
        self
    }

    /// Makes `directory` and `module` an [external](Builder::external) of every crate that depends on this one.
    /// `module` starts with the name of this crate, whose manifest needs a `links` key.
    pub fn export(mut self, directory: impl Into<PathBuf>, module: impl Into<String>) -> Self {
        self.exports.push(Export { directory: directory.into(), module: module.into() });
        self
    }

    /// Generates what `foldry::include_generated!(name)` includes. It tells cargo which files it read, and writes
    /// only what has changed.
    pub fn generate(mut self, name: &str) -> Result<(), Error> {
        let directory = PathBuf::from(std::env::var_os("OUT_DIR").ok_or(Error::NoBuildScript)?);
        let inherited = exports::inherited();
        let mut reexports = None;
        if let Some(own) = self.own_export() {
            let passed_on: Vec<Export> = inherited.iter().map(|export| export.passed_on(own)).collect();
            exports::publish(self.exports.iter().chain(&passed_on))?;
            reexports = (!inherited.is_empty()).then(|| exports::reexports(&inherited));
        }
        self.externals.extend(inherited);
        let compilation = self.load()?;
        for path in compilation.files() {
            // A line break would end the instruction. Cargo then finds no such file, and always runs the script.
            println!("cargo::rerun-if-changed={}", path.to_string_lossy().replace(['\n', '\r'], "?"));
        }
        let (emitted, snippets) = emit::with_snippet_files(&compilation.sources, name, || compilation.emit());
        let (mut rust, warnings) = emitted?;
        rust.add(reexports.unwrap_or_default());
        warnings.lines().for_each(|line| println!("cargo::warning={line}"));
        snippets.iter().try_for_each(|file| write_if_changed(&directory.join(&file.name), &file.text))?;
        write_if_changed(&directory.join(format!("{name}.rs")), &rust.into_text())
    }

    /// The export that names the module of this build: the one with the innermost directory around its files.
    fn own_export(&self) -> Option<&Export> {
        let holds = |export: &&Export| {
            self.inputs.iter().any(|(Input::File(path) | Input::Text(path, _))| path.starts_with(&export.directory))
        };
        self.exports
            .iter()
            .filter(holds)
            .max_by_key(|export| export.directory.as_os_str().len())
            .or(self.exports.first())
    }

    /// Reads and evaluates the files.
    pub fn load(&self) -> Result<Compilation, Error> {
        let mut sources = Sources::default();
        let add = |input: &Input| match input {
            Input::File(path) => sources.read(path).map_err(|error| Error::File(path.clone(), error)),
            Input::Text(path, text) => Ok(sources.add(path, text)),
        };
        let files = self.inputs.iter().map(add).collect::<Result<Vec<FileId>, _>>()?;
        let external_directories = self.externals.iter().map(|external| external.directory.clone());
        let loader = Loader {
            include_directories: self.include_directories.iter().cloned().chain(external_directories).collect(),
            embedded_files: prelude::FILES,
            macros: self.macros.clone(),
        };
        let records = loader.load(&mut sources, &files).map_err(|error| Error::Mistakes(error.render(&sources)))?;
        let owners = Owners::new(&sources, &self.externals)?;
        Ok(Compilation { sources, records, owners })
    }
}

fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    if std::fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    std::fs::write(path, text).map_err(|error| Error::File(path.into(), error))
}

/// Evaluated `.td` files.
pub struct Compilation {
    sources: Sources,
    records: Records,
    owners: Owners,
}

impl Compilation {
    /// The records.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// The files on disk that were read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.files().filter(|&file| !self.sources.is_embedded(file)).map(|file| self.sources.path(file))
    }

    /// Checks the definitions and rules, and gives their Rust and the report of any warnings.
    pub fn rust(&self) -> Result<(String, String), Error> {
        self.emit().map(|(rust, warnings)| (rust.into_text(), warnings))
    }

    /// Finds every mistake that [`Compilation::rust`] would, and gives the report of any warnings.
    pub fn check(&self) -> Result<String, Error> {
        self.emit().map(|(_, warnings)| warnings)
    }

    /// The rules, and the ops that they match and create, as a graph in DOT. Rules that never end are drawn too.
    pub fn rule_graph(&self) -> Result<String, Error> {
        self.valid_model().map(|model| check::rule_graph(&model))
    }

    /// The reference of the dialects that this build generates, in Markdown.
    pub fn dialect_doc(&self) -> Result<String, Error> {
        self.valid_model().map(|model| reference::markdown(&model))
    }

    fn valid_model(&self) -> Result<Model<'_>, Error> {
        let (model, diagnostics) = Model::new(&self.records, &self.sources, &self.owners);
        self.report(diagnostics).map(|_| model)
    }

    fn emit(&self) -> Result<(Layout, String), Error> {
        let (model, mut diagnostics) = Model::new(&self.records, &self.sources, &self.owners);
        diagnostics.extend(check::check(&model));
        let mut rust = Layout::new("// Generated by foldry-codegen. Edit the .td files instead.");
        diagnostics.extend(emit::emit(&model, &mut rust));
        Ok((rust, self.report(diagnostics)?))
    }

    /// The text of the diagnostics in the order of the source: as an error if one of them is.
    fn report(&self, mut diagnostics: Vec<Diagnostic>) -> Result<String, Error> {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics.dedup();
        let report =
            diagnostics.iter().map(|diagnostic| diagnostic.render(&self.sources)).collect::<Vec<_>>().join("\n\n");
        if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
            Err(Error::Mistakes(report))
        } else {
            Ok(report)
        }
    }
}
