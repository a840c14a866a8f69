//! Reading the input, and writing the output so that a failure never loses a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Place, Source};
use crate::ir::Name;
use crate::ir::limits::MAX_SOURCE_LENGTH;

/// How MLIR's bytecode starts.
const BYTECODE_MAGIC: &[u8] = b"ML\xEFR";

/// Reads a file, or standard input for `-`.
pub(super) fn read(path: &Path) -> Result<Source, Diagnostic> {
    // One byte past the limit is enough for the reader to refuse the text, and an endless stream ends there.
    let (most, mut bytes) = (MAX_SOURCE_LENGTH as u64 + 1, Vec::new());
    let (name, result) = match path.to_str() {
        Some("-") => ("<stdin>".into(), io::stdin().take(most).read_to_end(&mut bytes)),
        _ => {
            let read_all = |file: File| {
                bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize + 1)?;
                file.take(most).read_to_end(&mut bytes)
            };
            (path.to_string_lossy(), File::open(path).and_then(read_all))
        }
    };
    result.map_err(|error| Diagnostic::error(Place::Unknown, format_args!("cannot read '{name}': {error}")))?;
    if bytes.starts_with(BYTECODE_MAGIC) {
        let message = format!("'{name}' is MLIR bytecode; convert it to text with 'mlir-opt --mlir-print-op-generic'");
        return Err(Diagnostic::error(Place::Unknown, message));
    }
    String::from_utf8(bytes).map(|text| Source::new(&name, text)).map_err(|error| {
        let valid = Source::new(&name, String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]));
        let place = Place::File(Name::new(&name).as_str(), valid.line_and_column(valid.text().len()));
        Diagnostic::error(place, "the text is not UTF-8")
    })
}

/// Has `write_to` write to a file, or to standard output.
pub(super) fn write(
    path: Option<&Path>,
    write_to: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 18, out);
        write_to(&mut out).and_then(|()| out.flush())
    };
    let result = match path {
        None => buffered(&mut io::stdout().lock()),
        Some(path) => replace(path, buffered),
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
fn replace(path: &Path, write_to: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let Some(old) = fs::metadata(path).ok().filter(|old| old.is_file()) else {
        let is_new = fs::symlink_metadata(path).is_err();
        // Half a result would look like a whole one to `make`.
        return write_to(&mut File::create(path)?).inspect_err(|_| _ = is_new.then(|| fs::remove_file(path)));
    };
    // Renaming would also replace a file that the user has protected.
    File::options().write(true).open(path)?;
    let target = fs::canonicalize(path)?;
    let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(Path::new(".")))?;
    write_to(file.as_file_mut())?;
    file.as_file().set_permissions(old.permissions())?;
    file.persist(target).map(drop).map_err(|error| error.error)
}
