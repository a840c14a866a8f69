//! The `.td` files that every build can include, under the paths that MLIR gives them.

macro_rules! embed {
    ($($path:literal),*) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/prelude/", $path)))),*]
    };
}

pub(crate) const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));
