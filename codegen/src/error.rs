//! Why a build fails.

use std::fmt;
use std::path::PathBuf;

/// Why nothing was generated. It reads well when `main` returns it.
#[non_exhaustive]
pub enum Error {
    /// The `.td` files have mistakes. This is the report of all of them, with their source.
    Mistakes(String),
    /// A file cannot be read or written.
    File(PathBuf, std::io::Error),
    /// [`Builder::generate`](crate::Builder::generate) was not called by a build script.
    NoBuildScript,
    /// What was given as the path of a Rust module is none.
    ModulePath(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mistakes(report) => formatter.write_str(report),
            Self::File(path, error) => write!(formatter, "error: cannot use '{}': {error}", path.display()),
            Self::NoBuildScript => {
                formatter.write_str("error: OUT_DIR is not set; call `generate` from a build script")
            }
            Self::ModulePath(path) => write!(formatter, "error: '{path}' is not the path of a Rust module"),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Error {}
