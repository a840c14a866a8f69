//! Reading the input, and writing the output so that a failure never loses a file.

use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Place, Source};

/// Reads a file, or standard input for `-`.
pub(super) fn read(path: &Path) -> Result<Source, Diagnostic> {
    let (name, text) = match path.to_str() {
        Some("-") => ("<stdin>".into(), io::read_to_string(io::stdin())),
        _ => (path.to_string_lossy(), std::fs::read_to_string(path)),
    };
    let text =
        text.map_err(|error| Diagnostic::error(Place::Unknown, format_args!("cannot read '{name}': {error}")))?;
    Ok(Source::new(&name, text))
}

/// Writes the pieces to a file, or to standard output.
pub(super) fn write(path: Option<&Path>, pieces: &[String]) -> Result<(), Diagnostic> {
    let write_to = |out: &mut dyn Write| {
        pieces.iter().try_for_each(|piece| out.write_all(piece.as_bytes())).and_then(|()| out.flush())
    };
    let result = match path {
        None => write_to(&mut io::stdout().lock()),
        Some(path) => replace(path, write_to),
    };
    result.or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => {
            let name = path.map_or("<stdout>".into(), Path::to_string_lossy);
            Err(Diagnostic::error(Place::Unknown, format_args!("cannot write '{name}': {error}")))
        }
    })
}

/// A regular file is replaced in one step, behind any symlink. Anything else is written to as it is.
fn replace(path: &Path, write_to: impl Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let Some(old) = std::fs::metadata(path).ok().filter(|old| old.is_file()) else {
        return write_to(&mut std::fs::File::create(path)?);
    };
    let target = std::fs::canonicalize(path)?;
    let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(Path::new(".")))?;
    write_to(&mut file)?;
    file.as_file().set_permissions(old.permissions())?;
    file.persist(target).map(drop).map_err(|error| error.error)
}
