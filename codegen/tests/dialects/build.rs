//! Generates one dialect from each folder of `src`.

use foldry_codegen::{Builder, Error};

fn main() -> Result<(), Error> {
    for dialect in ["constraints", "control", "formats", "interfaces", "names", "properties", "text", "types"] {
        Builder::new().file(format!("src/{dialect}/ops.td")).generate(dialect)?;
    }
    Builder::new().file("src/names/wrong.td").generate("wrong")
}
