//! A dialect whose rules use each part of the rule language.

foldry::include_generated!("rules");

#[cfg(test)]
mod tests;
