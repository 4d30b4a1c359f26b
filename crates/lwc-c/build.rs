//! Turns the variables `LWC_CIPHER`, `LWC_ORDER`, `LWC_MODE` and `LWC_TAG_BYTES` into types.
//!
//! It keeps no list of variants. The compiler looks the name up in its family's crate.

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rustc-check-cfg=cfg(wide_block)");
    match suite() {
        Ok(code) => {
            let folder = env::var_os("OUT_DIR").expect("Cargo sets it for every build script");
            fs::write(Path::new(&folder).join("suite.rs"), code).expect("OUT_DIR is writable");
        }
        Err(cause) => println!("cargo::error={cause}"),
    }
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).map(|value| value.to_string_lossy().into_owned())
}

fn suite() -> Result<String, String> {
    let cipher = setting("LWC_CIPHER").unwrap_or("Speck128_128".into());
    let (family, block_bytes) = family_and_block(&cipher)?;
    let is_wide = block_bytes == 16;
    if is_wide {
        println!("cargo::rustc-cfg=wide_block");
    }
    let module = match setting("LWC_ORDER").as_deref() {
        None => "",
        Some(_) if family == "twine" => Err("TWINE has one byte order: leave LWC_ORDER unset")?,
        Some("le") => "::le",
        Some("be") => "::be",
        Some(other) => Err(format!("LWC_ORDER is le or be, not `{other}`"))?,
    };
    let (mode, nonce_bytes) = match setting("LWC_MODE").map(|m| m.to_lowercase()).as_deref() {
        None | Some("ocb") if is_wide => ("Ocb", 12),
        None | Some("eax") => ("Eax", block_bytes),
        Some("ocb") => Err(format!("OCB needs a 128-bit block: use LWC_MODE=eax with {cipher}"))?,
        Some(other) => Err(format!("LWC_MODE is ocb or eax, not `{other}`"))?,
    };
    let tag_bytes = setting("LWC_TAG_BYTES")
        .map_or(Some(block_bytes), |digits| digits.parse().ok())
        .filter(|bytes| (4..=block_bytes).contains(bytes))
        .ok_or(format!("LWC_TAG_BYTES is from 4 to {block_bytes} with {cipher}"))?;
    // EAX opens without ever decrypting a block.
    let opening_cipher = if mode == "Eax" { "Encrypter" } else { "Cipher" };

    let name = |order| format!("{cipher} {order} {} {tag_bytes}", mode.to_lowercase());
    let (little, big) = (name("le"), name("be"));
    Ok(format!(
        "pub type Cipher = lwc_{family}{module}::{cipher};
        type Mode<C> = lwc_modes::{mode}<C, consts::U{nonce_bytes}, consts::U{tag_bytes}>;
        pub type OpeningMode = Mode<{opening_cipher}>;
        const NAME_IF_LITTLE: &CStr = c{little:?};
        const NAME_IF_BIG: &CStr = c{big:?};"
    ))
}

/// Reads the family's feature, and the bytes in a block, from a variant's name.
fn family_and_block(cipher: &str) -> Result<(String, usize), String> {
    let sizes = cipher.trim_start_matches(char::is_alphabetic);
    let family = cipher[..cipher.len() - sizes.len()].to_lowercase();
    if sizes.is_empty() || !sizes.chars().all(|c| c.is_ascii_digit() || c == '_') {
        return Err(format!("LWC_CIPHER is a name such as Speck128_128, not `{cipher}`"));
    }
    if env::var_os(format!("CARGO_FEATURE_{}", family.to_uppercase())).is_none() {
        return Err(format!("{cipher} needs `--features {family}`, if lwc has such a family"));
    }
    match sizes.split_once('_') {
        Some(("128", _)) => Ok((family, 16)),
        // TWINE's names give only the size of the key.
        Some(("64", _)) | None => Ok((family, 8)),
        Some(_) => Err(format!("a link needs a 64- or 128-bit block, which {cipher} lacks")),
    }
}
