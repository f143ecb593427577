//! Passes the compiler and its flags on to the program, which records them in every run.

use std::env;
use std::process::Command;

fn main() {
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let version = Command::new(variable("RUSTC")).arg("--version").output();
    let version = version.map(|output| output.stdout).unwrap_or_default();
    println!("cargo::rustc-env=BUILD_RUSTC={}", String::from_utf8_lossy(&version).trim());
    println!(
        "cargo::rustc-env=BUILD_FLAGS={}",
        variable("CARGO_ENCODED_RUSTFLAGS").replace('\x1f', " ")
    );
    for name in ["TARGET", "OPT_LEVEL"] {
        println!("cargo::rustc-env=BUILD_{name}={}", variable(name));
    }
    println!("cargo::rerun-if-changed=build.rs");
}
