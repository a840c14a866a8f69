//! The `Syntax` of an op: its format as directives, with the spaces that MLIR would print.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Emitted, definition, number, traits};
use crate::model::{Element, Format, Model, Modelled, Op, Place, Typed};

/// Decides where spaces go. Each method says whether one comes before its element.
pub(super) struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Default for Spacing {
    fn default() -> Self {
        Self { wants_space: true, after_punctuation: false }
    }
}

impl Spacing {
    pub fn literal(&mut self, text: &str) -> bool {
        let clings = text.len() == 1 && if self.after_punctuation { ">)}]," } else { "<>(){}[]," }.contains(text);
        let space = self.wants_space && !clings;
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.after_punctuation = !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        space
    }

    pub fn whitespace(&mut self, text: &str) -> bool {
        (self.wants_space, self.after_punctuation) = (false, text != " ");
        text == " "
    }

    pub fn value(&mut self) -> bool {
        let space = self.wants_space || !self.after_punctuation;
        *self = Self::default();
        space
    }
}

/// The name that the runtime's enums give to the kind of a member, and its position.
pub(super) fn place(place: Place) -> (TokenStream, Literal) {
    match place {
        Place::Operand(index) => (quote!(Operand), number(index)),
        Place::Attribute(index) => (quote!(Attribute), number(index)),
        Place::Result(index) => (quote!(Result), number(index)),
        Place::Region(index) => (quote!(Region), number(index)),
        Place::Successor(index) => (quote!(Successor), number(index)),
    }
}

fn type_place(typed: Typed) -> TokenStream {
    match typed {
        Typed::Operands => quote!(text::TypePlace::Operands),
        Typed::Results => quote!(text::TypePlace::Results),
        Typed::Member(member) => {
            let (kind, index) = place(member);
            quote!(text::TypePlace::#kind(#index))
        }
    }
}

pub(super) fn syntax(model: &Model, op: &Op) -> Modelled<Option<TokenStream>> {
    let rust = &op.rust;
    let Some(format) = &op.format else {
        let custom = quote!(text::Syntax::Custom {
            parse: <#rust as text::CustomSyntax>::parse,
            print: |printer, op| text::CustomSyntax::print(#rust(op), printer),
        });
        return Ok(op.def.field("hasCustomAssemblyFormat").is_true().then_some(custom));
    };
    let directives = Directives { model, op, format, spacing: Spacing::default() }.list(&format.elements, None)?;
    let inferred = format.inferred.iter().map(|rule| {
        let (target, inference) = (type_place(Typed::Member(rule.target)), definition::inference(rule)?);
        Ok(quote!((#target, #inference)))
    });
    let inferred = inferred.collect::<Modelled<Vec<_>>>()?;
    Ok(Some(quote!(text::Syntax::Format(&text::Format { directives: #directives, inferred: &[#(#inferred),*] }))))
}

struct Directives<'a, 'r> {
    model: &'a Model<'r>,
    op: &'a Op<'r>,
    format: &'a Format<'r>,
    spacing: Spacing,
}

impl Directives<'_, '_> {
    /// `flag` is a unit attribute that the other elements stand for.
    fn list(&mut self, elements: &[Element], flag: Option<usize>) -> Emitted {
        let mut directives = Vec::new();
        for element in elements {
            let (needs_space, directive) = match *element {
                Element::Literal(text @ ("" | " ")) => (self.spacing.whitespace(text), None),
                Element::Literal(text @ ("\\n" | "\n")) => (self.spacing.whitespace(text), Some(quote!(Newline))),
                Element::Literal(text) => (self.spacing.literal(text), Some(quote!(Literal(#text)))),
                Element::Member(Place::Attribute(slot)) if flag == Some(slot) => {
                    (false, Some(number(slot)).map(|slot| quote!(Flag(#slot))))
                }
                Element::Dictionary { keyword } => (false, Some(self.dictionary(keyword))),
                Element::Optional { anchor, ref then, ref otherwise } => {
                    (false, Some(self.optional(anchor, then, otherwise)?))
                }
                _ => (self.spacing.value(), Some(self.value(element, false)?)),
            };
            directives.extend(needs_space.then(|| quote!(Space)).into_iter().chain(directive));
        }
        Ok(quote!(&[#(text::Directive::#directives),*]))
    }

    fn dictionary(&mut self, keyword: bool) -> TokenStream {
        self.spacing.after_punctuation = false;
        let shown =
            self.op.attributes.iter().enumerate().filter(|&(slot, _)| self.format.shows(Place::Attribute(slot)) > 0);
        let elided = shown.map(|(_, member)| member.name).chain(self.op.segment_attributes().map(|name| name as &str));
        quote!(Dictionary { keyword: #keyword, elided: &[#(#elided),*] })
    }

    fn optional(&mut self, anchor: Place, then: &[Element], otherwise: &[Element]) -> Emitted {
        let flag = match anchor {
            Place::Attribute(slot) if self.op.attributes[slot].is_unit() && then.len() > 1 => Some(slot),
            _ => None,
        };
        let ((kind, index), then, otherwise) = (place(anchor), self.list(then, flag)?, self.list(otherwise, None)?);
        Ok(quote!(Optional { when: text::When::#kind(#index), then: #then, otherwise: #otherwise }))
    }

    fn terminator(&self) -> Emitted {
        let Some(def) = self.op.traits.of_class("SingleBlockImplicitTerminator").next() else {
            return Ok(quote!(None));
        };
        let rust = &traits::named_op(self.model, self.op, def.field("terminatorOp"))?.rust;
        Ok(quote!(Some(#rust::DEFINITION)))
    }

    fn value(&self, element: &Element, is_qualified: bool) -> Emitted {
        Ok(match *element {
            Element::Qualified(ref inner) => self.value(inner, true)?,
            Element::Member(member) => match (member, place(member)) {
                (Place::Attribute(_), (_, slot)) if is_qualified => quote!(QualifiedAttribute(#slot)),
                (Place::Region(_), (_, index)) => {
                    self.terminator().map(|terminator| quote!(Region(#index, #terminator)))?
                }
                (_, (kind, index)) => quote!(#kind(#index)),
            },
            Element::Regions => self.terminator().map(|terminator| quote!(Regions(#terminator)))?,
            Element::Successors => quote!(Successors),
            Element::Type(typed) => {
                let constraint =
                    if let Typed::Member(member) = typed { Some(self.op.member(member).constraint) } else { None };
                let stripped = match constraint.filter(|def| def.is_a("TypeDef") && !is_qualified) {
                    Some(def) => self
                        .model
                        .owners
                        .item(def, def.field("cppClassName").text())
                        .map(|rust| quote!(Some(#rust::DEFINITION)))?,
                    None => quote!(None),
                };
                let place = type_place(typed);
                quote!(Type(#place, #stripped))
            }
            Element::FunctionalType(inputs, results) => {
                let (inputs, results) = (type_place(inputs), type_place(results));
                quote!(FunctionalType(#inputs, #results))
            }
            Element::Operands => quote!(Operands),
            _ => {
                return Err(foldry_dsl::Diagnostic::error(
                    self.format.span,
                    "only a type or an attribute can be qualified",
                ));
            }
        })
    }
}
