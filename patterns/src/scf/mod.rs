//! `scf`: structured control flow.

foldry::include_generated!("scf");
