//! Moves up to 16 bytes between memory and an integer, without touching a byte past the slice.

use super::unroll::unroll;

/// Reads the first 16 bytes, or as many as there are, as a little-endian number.
#[inline(always)]
pub fn read(bytes: &[u8]) -> u128 {
    if let Some(whole) = bytes.first_chunk() {
        return u128::from_le_bytes(*whole);
    }
    match bytes.split_first_chunk() {
        Some((low, rest)) => {
            u128::from(u64::from_le_bytes(*low)) | u128::from(read_under_8(rest)) << 64
        }
        None => read_under_8(bytes).into(),
    }
}

/// Writes the low bytes of `value` over the first 16 bytes, or as many as there are.
#[inline(always)]
pub fn write(bytes: &mut [u8], value: u128) {
    if let Some(whole) = bytes.first_chunk_mut() {
        *whole = value.to_le_bytes();
    } else if let Some((low, rest)) = bytes.split_first_chunk_mut() {
        *low = (value as u64).to_le_bytes();
        write_under_8(rest, (value >> 64) as u64);
    } else {
        write_under_8(bytes, value as u64);
    }
}

#[inline(always)]
fn read_under_8(mut bytes: &[u8]) -> u64 {
    let (mut value, mut shift) = (0, 0);
    unroll!(i < 3 => if let Some((piece, rest)) = bytes.split_at_checked(4 >> i) {
        let mut padded = [0; 4];
        padded[..4 >> i].copy_from_slice(piece);
        value |= u64::from(u32::from_le_bytes(padded)) << shift;
        (bytes, shift) = (rest, shift + (32 >> i));
    });
    value
}

#[inline(always)]
fn write_under_8(bytes: &mut [u8], mut value: u64) {
    let mut start = 0;
    unroll!(i < 3 => if let Some(piece) = bytes.get_mut(start..start + (4 >> i)) {
        piece.copy_from_slice(&value.to_le_bytes()[..4 >> i]);
        (start, value) = (start + (4 >> i), value >> (32 >> i));
    });
}
