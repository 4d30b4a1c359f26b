//! Tells the crate how far it is optimised, which no built-in `cfg` does.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(opt_level, values("0", "1", "2", "3", "s", "z"))"#);
    let level = std::env::var("OPT_LEVEL").expect("Cargo sets it for every build script");
    println!(r#"cargo::rustc-cfg=opt_level="{level}""#);
}
