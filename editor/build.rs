//! Rebuilds the editor when a file that it embeds changes.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=maps");
}
