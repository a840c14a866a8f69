//! Reading the input, and writing the output so that a failure never loses a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Place, Source};
use crate::ir::Name;
use crate::ir::limits::MAX_SOURCE_LENGTH;

/// How MLIR's bytecode starts.
const BYTECODE_MAGIC: &[u8] = b"ML\xEFR";

const BUFFER: usize = 1 << 18;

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

/// Where the result goes.
pub(super) struct Destination<'a> {
    /// `None` for standard output.
    pub path: Option<&'a Path>,
    pub likely_length: usize,
    /// The file that was read, which could not be made again.
    pub input: Option<&'a Path>,
}

impl Destination<'_> {
    pub(super) const STANDARD_OUTPUT: Self = Self { path: None, likely_length: 0, input: None };

    /// Has `write_to` write the result.
    pub(super) fn write(&self, write_to: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(BUFFER, out);
            write_to(&mut out).and_then(|()| out.flush())
        };
        let result = match self.path {
            None => buffered(&mut io::stdout().lock()),
            Some(path) => self.replace(path, |mut file| with_room(file, self.likely_length, || buffered(&mut file))),
        };
        result.or_else(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            _ => {
                let name = self.path.map_or("<stdout>".into(), Path::to_string_lossy);
                Err(Diagnostic::error(Place::Unknown, format_args!("cannot write '{name}': {error}")))
            }
        })
    }

    /// A regular file is replaced in one step, behind any symlink. Anything else is written to as it is.
    fn replace(&self, path: &Path, write_to: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        let Some(old) = fs::metadata(path).ok().filter(|old| old.is_file()) else {
            let is_new = fs::symlink_metadata(path).is_err();
            // Half a result would look like a whole one to `make`.
            return write_to(&File::create(path)?).inspect_err(|_| _ = is_new.then(|| fs::remove_file(path)));
        };
        // Renaming would also replace a file that the user has protected.
        File::options().write(true).open(path)?;
        let target = fs::canonicalize(path)?;
        let file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(Path::new(".")))?;
        write_to(file.as_file())?;
        file.as_file().set_permissions(old.permissions())?;
        if self.input.and_then(|input| fs::canonicalize(input).ok()).is_some_and(|input| input == target) {
            file.as_file().sync_all()?;
        }
        file.persist(target).map(drop).map_err(|error| error.error)
    }
}

/// Runs `write` with the blocks for a long file set aside in one step, which Linux would otherwise take one by one.
fn with_room(file: &File, length: usize, write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if length > BUFFER && file.metadata()?.is_file() {
        _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, length as u64);
        // This gives back the blocks that were not needed.
        return write().and(file.set_len(file.metadata()?.len()));
    }
    _ = (file, length);
    write()
}
