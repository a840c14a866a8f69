//! `odd`: names, summaries and strings that must stay text.

foldry::include_generated!("text");
