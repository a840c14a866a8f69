//! Writing many pieces of text without joining them first.

use std::io::{self, IoSlice, Write};

/// For longer writes Linux takes huge pages, which can cost a virtual machine ten times as much as the write.
const BYTES_AT_ONCE: usize = 1 << 20;

/// A buffered file copies a few short pieces, and takes others as they lie.
pub(super) fn write_pieces<'a>(out: &mut dyn Write, pieces: impl IntoIterator<Item = &'a [u8]>) -> io::Result<()> {
    let mut slices: Vec<_> =
        pieces.into_iter().flat_map(|piece| piece.chunks(BYTES_AT_ONCE)).map(IoSlice::new).collect();
    let mut rest = &mut slices[..];
    while !rest.is_empty() {
        let mut length = 0;
        let fitting = rest.iter().take_while(|slice| {
            length += slice.len();
            length <= BYTES_AT_ONCE
        });
        match out.write_vectored(&rest[..fitting.count()]) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(length) => IoSlice::advance_slices(&mut rest, length),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
