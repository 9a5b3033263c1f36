//! Packs the binary's relocations where the C library can read them so. Unpacked, they are over a
//! MiB that every run loads.

use std::{env, process::Command};

const FIRST_GLIBC_WITH_PACKING: (u32, u32) = (2, 36);

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // When cross-compiling, this machine's C library says nothing about the target's.
    if env::var("HOST") == env::var("TARGET") && glibc_version() >= Some(FIRST_GLIBC_WITH_PACKING) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn glibc_version() -> Option<(u32, u32)> {
    let output = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    let mut numbers = text.trim().strip_prefix("glibc ")?.split('.').map(|number| number.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}
