//! Tells the crate what no built-in `cfg` does: how far it is optimised, and which kind of Arm it is for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(opt_level, values("0", "1", "2", "3", "s", "z"))"#);
    let level = std::env::var("OPT_LEVEL").expect("Cargo sets it for every build script");
    println!(r#"cargo::rustc-cfg=opt_level="{level}""#);

    // Every 32-bit Arm but the smallest can shift an instruction's operand for free.
    println!("cargo::rustc-check-cfg=cfg(shifts_operands)");
    let variable = |name| std::env::var(name).expect("Cargo sets it for every build script");
    let is_small = ["thumbv4", "thumbv5", "thumbv6", "thumbv8m.base"]
        .iter()
        .any(|name| variable("TARGET").starts_with(name));
    if variable("CARGO_CFG_TARGET_ARCH") == "arm" && !is_small {
        println!("cargo::rustc-cfg=shifts_operands");
    }
}
