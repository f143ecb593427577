//! Tells the crate its own level of optimisation, which a profile may set apart from the harness's.

fn main() {
    println!("cargo::rustc-env=OPT_LEVEL={}", std::env::var("OPT_LEVEL").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
