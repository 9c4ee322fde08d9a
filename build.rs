fn main() {
    // `include_dir` would not notice a new file in the built-in corpus.
    println!("cargo:rerun-if-changed=corpus");
}
