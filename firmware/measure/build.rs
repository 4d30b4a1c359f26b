//! Writes out the cipher that `VARIANT` names, with its paper's vector in that type's byte order.

#[path = "../../src/published.rs"]
mod published;

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=VARIANT");
    let name = env::var("VARIANT").unwrap_or("Speck64/128".into());
    let vector = published::PUBLISHED.iter().find(|vector| vector.name == name);
    let vector = vector.ok_or(format!("VARIANT is `{name}`, not a name such as Speck64/128"))?;

    let family = name.trim_end_matches(|c: char| !c.is_ascii_alphabetic()).to_lowercase();
    let mut source = format!("pub type Stored = lwc_{family}::{};\n", name.replace('/', "_"));
    let constants =
        [("KEY", vector.key), ("PLAINTEXT", vector.plaintext), ("CIPHERTEXT", vector.ciphertext)];
    for (constant, bytes) in constants {
        let mut bytes = bytes.to_vec();
        if family == "speck" || family == "simon" {
            bytes.reverse();
        }
        source += &format!("pub const {constant}: [u8; {}] = {bytes:?};\n", bytes.len());
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("variant.rs"), source)?;

    println!("cargo::rustc-check-cfg=cfg(cortex_m0, has_eax, has_ocb)");
    if matches!(vector.plaintext.len(), 8 | 16) {
        println!("cargo::rustc-cfg=has_eax");
    }
    if vector.plaintext.len() == 16 {
        println!("cargo::rustc-cfg=has_ocb");
    }
    if env::var("TARGET")?.starts_with("thumbv6m") {
        println!("cargo::rustc-cfg=cortex_m0");
    }
    let script = match &*env::var("CARGO_CFG_TARGET_ARCH")? {
        "arm" => "cortex-m.ld",
        "riscv32" => "rv32.ld",
        _ => return Ok(()),
    };
    println!("cargo::rerun-if-changed={script}");
    println!("cargo::rustc-link-arg=-T{}/{script}", env!("CARGO_MANIFEST_DIR"));
    Ok(())
}
