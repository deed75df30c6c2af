//! Gives the worker a stack for deep programs, and caps its memory at 1 GiB.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
        println!("cargo::rustc-link-arg=--max-memory={}", 1 << 30);
    }
}
