//! Where the text of a format has spaces, as MLIR prints it.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::Blank;

/// Follows a format from left to right. Each method gives the `Space` directive if one comes before its element.
pub(super) struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Default for Spacing {
    fn default() -> Self {
        Self { wants_space: true, after_punctuation: false }
    }
}

fn space(is_needed: bool) -> Option<TokenStream> {
    is_needed.then(|| quote!(Space))
}

impl Spacing {
    pub fn literal(&mut self, text: &str) -> Option<TokenStream> {
        let clings = text.len() == 1 && if self.after_punctuation { ">)}]," } else { "<>(){}[]," }.contains(text);
        let is_needed = self.wants_space && !clings;
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation = !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        space(is_needed)
    }

    pub fn blank(&mut self, blank: Blank) -> Option<TokenStream> {
        if blank == Blank::Newline {
            return Some(quote!(Newline));
        }
        (self.wants_space, self.after_punctuation) = (false, blank == Blank::Nothing);
        space(blank == Blank::Space)
    }

    pub fn value(&mut self) -> Option<TokenStream> {
        let is_needed = self.wants_space || !self.after_punctuation;
        *self = Self::default();
        space(is_needed)
    }

    /// A dictionary brings its own space.
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }
}
