//! Hex, as people paste it. No message quotes the text, which may be a key.

use anyhow::{Result, anyhow, bail, ensure};
use std::{fmt, str::FromStr};
use zeroize::Zeroizing;

/// Bytes that are not secret, as an argument.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hex(pub Vec<u8>);

impl FromStr for Hex {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(decode(text)?.to_vec()))
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&base16ct::lower::encode_string(&self.0))
    }
}

/// Reads hex in either case, with spaces, colons, commas or hyphens, or an array of bytes from a program.
pub fn decode(text: &str) -> Result<Zeroizing<Vec<u8>>> {
    let text = without_comments(text.trim_start_matches('\u{feff}'));
    let array = inside(&text, '{', '}').or_else(|| inside(&text, '[', ']'));
    let is_separator = |c: char| c.is_whitespace() || ",:;-_\\\"'".contains(c);
    // It never grows, since that would free a copy of the key unwiped.
    let mut bytes = Zeroizing::new(Vec::with_capacity(text.len()));
    for word in array.unwrap_or(&text).split(is_separator).filter(|word| !word.is_empty()) {
        let padded;
        let digits = match (word.as_bytes(), after_prefix(word.as_bytes())) {
            (_, Some(&[digit])) => {
                padded = [b'0', digit];
                &padded[..]
            }
            (_, Some(digits @ [_, _])) => digits,
            (_, Some([_, _, _, ..])) => bail!(
                "a 0x number of more than one byte does not say which byte comes first: \
                 write the bytes in order, as in `00 01 02` or `0x00, 0x01, 0x02`"
            ),
            (b"0", _) if array.is_some() => b"00",
            _ if array.is_some() => {
                bail!("each byte of an array needs its 0x, or it might be decimal")
            }
            (digits, _) => digits,
        };
        let (start, pairs) = (bytes.len(), digits.len() / 2);
        bytes.resize(start + pairs, 0);
        let not_hex = |_| {
            anyhow!("this is not hex: after byte {start} comes something other than 0-9 and a-f")
        };
        base16ct::mixed::decode(&digits[..2 * pairs], &mut bytes[start..]).map_err(not_hex)?;
        ensure!(
            digits.len() % 2 == 0,
            "this is not hex: byte {} lacks its second digit",
            bytes.len() + 1
        );
    }
    Ok(bytes)
}

/// What follows `0x`, or the `x` of `\x`. It looks for the `x` first, so that no branch depends on a digit.
fn after_prefix(word: &[u8]) -> Option<&[u8]> {
    let x = word.iter().take(2).position(|byte| byte | 0x20 == b'x')?;
    (x == 0 || word[0] == b'0').then_some(&word[x + 1..])
}

/// What the last pair of these brackets holds. Earlier ones belong to a declaration.
fn inside(text: &str, open: char, close: char) -> Option<&str> {
    Some(text.rsplit_once(open)?.1.split_once(close)?.0)
}

/// Leaves out `/* these */`, and whatever follows `//` or `#` on a line.
fn without_comments(mut text: &str) -> Zeroizing<String> {
    let mut kept = Zeroizing::new(String::with_capacity(text.len()));
    let first_comment = |text: &str| {
        let kinds = [("/*", "*/"), ("//", "\n"), ("#", "\n")];
        kinds.into_iter().filter_map(|(start, end)| Some((text.find(start)?, end))).min()
    };
    while let Some((start, end)) = first_comment(text) {
        kept.extend([&text[..start], " "]);
        text = text[start..].split_once(end).map_or("", |(_, rest)| rest);
    }
    kept.push_str(text);
    kept
}
