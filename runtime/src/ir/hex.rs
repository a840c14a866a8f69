//! Bytes as pairs of hexadecimal digits, as dense constants and resources are written.

/// The value of a hexadecimal digit.
#[inline]
pub(crate) fn hex_value(digit: u8) -> u8 {
    (digit & 15) + 9 * (digit >> 6)
}

/// Whether these are pairs of hexadecimal digits.
pub(crate) fn is_hex(digits: &[u8]) -> bool {
    // Without an early exit, the loop is vectorized.
    digits.iter().fold(digits.len().is_multiple_of(2), |is_valid, digit| is_valid & digit.is_ascii_hexdigit())
}

/// The bytes that pairs of hexadecimal digits spell.
pub(crate) fn decode_hex(digits: &[u8]) -> Option<Vec<u8>> {
    is_hex(digits)
        .then(|| digits.as_chunks::<2>().0.iter().map(|&[high, low]| hex_value(high) << 4 | hex_value(low)).collect())
}
