//! What the shared library needs of the linker on some systems.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let argument = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        // Or programs would look for it in the folder where it was built.
        Ok("macos" | "ios") => "-install_name,@rpath/libsurefoot_c.dylib",
        // Devices with pages of 16 KB load no library that is aligned for less.
        Ok("android") => "-z,max-page-size=16384",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{argument}");
}
