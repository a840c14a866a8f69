//! The `Syntax` of an op: its format as directives, with the spaces that MLIR would print.

use proc_macro2::TokenStream;
use quote::quote;

use super::members::{inference, place};
use super::spacing::Spacing;
use super::{Emitted, custom, number, snippet};
use crate::model::{Arity, Element, ElementKind, Format, Group, Model, Modelled, Op, Place, Relation, Typed};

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
    let mut directives = Directives { model, op, elided: elided(op, format), spacing: Spacing::default() };
    let directives = directives.list(&format.elements, Context::default())?;
    let inferred = format.inferred.iter().map(|rule| {
        let (target, inference) = (type_place(Typed::Member(rule.target)), inference(rule)?);
        Ok(quote!((#target, #inference)))
    });
    let inferred = inferred.collect::<Modelled<Vec<_>>>()?;
    let ranged = format.ranged.iter().map(ranged).collect::<Modelled<Vec<_>>>()?;
    Ok(Some(quote!(text::Syntax::Format(&text::Format {
        directives: #directives,
        inferred: &[#(#inferred),*],
        ranged: &[#(#ranged),*],
    }))))
}

fn ranged(Relation { source, target, transform }: &Relation) -> Emitted {
    let ((kind, index), target) = (place(*source), type_place(Typed::Member(*target)));
    let types = transform.as_ref().map(|code| snippet::applied(code, "_self", &quote!(ty))).transpose()?;
    let types = types.map_or(quote!(None), |types| quote!(Some(|ty| verify::traits::type_list(#types))));
    Ok(quote!(text::RangedInference {
        origin: ir::Origin::#kind(#index),
        target: #target,
        types: #types,
    }))
}

/// The names of the attributes that the text has outside its dictionaries.
fn elided<'r>(op: &Op<'r>, format: &Format) -> Elided<'r> {
    let flat = format.flattened();
    let mut shown = Vec::new();
    for element in &flat {
        if let ElementKind::Member { place: place @ Place::Attribute(_), .. } = element.kind {
            shown.push(op.member(place).name);
        }
    }
    let in_custom = flat.iter().filter(|element| matches!(element.kind, ElementKind::Custom(..)));
    let in_custom: Vec<_> = in_custom.flat_map(|element| element.flattened()).filter_map(Element::subject).collect();
    let nested = (0..op.operands.len()).map(Place::Operand).filter(|place| !in_custom.contains(place));
    shown.extend(nested.filter_map(|place| op.member(place).nested_sizes()));
    // Where the text has all operands or all results in one list, only the attribute tells their groups apart.
    let is_listed = |name: &&str| {
        flat.iter().any(|element| match element.kind {
            ElementKind::Operands => name.starts_with("operand"),
            ElementKind::Type { of: Typed::Results, .. } | ElementKind::FunctionalType(_, Typed::Results) => {
                name.starts_with("result")
            }
            _ => false,
        })
    };
    shown.extend(op.segment_attributes().map(|name| name as &str).filter(|name| !is_listed(name)));
    let has_properties = flat.iter().any(|element| matches!(element.kind, ElementKind::Properties));
    let declared =
        op.attributes.iter().map(|member| member.name).chain(op.segment_attributes().map(|name| name as &str));
    Elided { from_dictionary: if has_properties { declared.collect() } else { shown.clone() }, from_properties: shown }
}

struct Elided<'r> {
    from_dictionary: Vec<&'r str>,
    from_properties: Vec<&'r str>,
}

/// What a list of elements is part of.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The position of a unit attribute that the other elements stand for.
    flag: Option<usize>,
    /// Whether the first element decides if the list is in the text.
    is_optional: bool,
}

struct Directives<'a, 'r> {
    model: &'a Model<'r>,
    op: &'a Op<'r>,
    elided: Elided<'r>,
    spacing: Spacing,
}

impl Directives<'_, '_> {
    fn list(&mut self, elements: &[Element], context: Context) -> Emitted {
        let first = elements.iter().position(|element| !matches!(element.kind, ElementKind::Blank(_)));
        let mut directives = Vec::new();
        for (position, element) in elements.iter().enumerate() {
            let (space, directive) = match &element.kind {
                &ElementKind::Blank(blank) => (self.spacing.blank(blank), None),
                ElementKind::Literal(text) => (self.spacing.literal(text), Some(quote!(Literal(#text)))),
                &ElementKind::Member { place: Place::Attribute(slot), .. } if context.flag == Some(position) => {
                    (None, Some(number(slot)).map(|slot| quote!(Flag(#slot))))
                }
                ElementKind::Dictionary { keyword } => {
                    self.spacing.dictionary();
                    let elided = &self.elided.from_dictionary;
                    (None, Some(quote!(Dictionary { keyword: #keyword, elided: &[#(#elided),*] })))
                }
                ElementKind::Properties => {
                    self.spacing.dictionary();
                    let elided = &self.elided.from_properties;
                    (Some(quote!(Space)), Some(quote!(Properties { elided: &[#(#elided),*] })))
                }
                ElementKind::Optional(group) => (None, Some(self.optional(group)?)),
                ElementKind::Clauses(clauses) => {
                    let clauses = clauses.iter().map(|clause| self.clause(clause)).collect::<Modelled<Vec<_>>>()?;
                    (None, Some(quote!(AnyOrder(&[#(text::Directive::#clauses),*]))))
                }
                ElementKind::Custom(..) => {
                    let starts_group = context.is_optional && first == Some(position);
                    let directive = custom::directive(self.op, element, starts_group, &self.elided.from_dictionary)?;
                    (self.spacing.value(), Some(directive))
                }
                kind => (self.spacing.value(), self.value(kind)?),
            };
            directives.extend(space.into_iter().chain(directive));
        }
        Ok(quote!(&[#(text::Directive::#directives),*]))
    }

    fn is_unit(&self, element: &Element) -> bool {
        matches!(element.kind, ElementKind::Member { place: place @ Place::Attribute(_), .. } if self.op.member(place).is_unit())
    }

    /// That the op has something for one of these elements.
    fn presence<'a>(&self, elements: impl IntoIterator<Item = &'a Element<'a>>) -> TokenStream {
        let parts: Vec<&Element> = elements.into_iter().flat_map(Element::flattened).collect();
        let is_part = |&place: &Place| parts.iter().any(|part| part.shows(place) || part.shows_type(place));
        let conditions: Vec<_> = self
            .op
            .places()
            .filter(is_part)
            .map(place)
            .map(|(kind, index)| quote!(text::When::#kind(#index)))
            .collect();
        if let [only] = &conditions[..] { only.clone() } else { quote!(text::When::Any(&[#(#conditions),*])) }
    }

    fn optional(&mut self, group: &Group<Element>) -> Emitted {
        let flag = Some(group.anchor).filter(|&at| self.is_unit(group.anchor()) && (at > 0 || group.is_inverted));
        let present = self.presence([group.anchor()]);
        let when = if group.is_inverted { quote!(text::When::Not(&#present)) } else { present };
        let then = self.list(&group.then, Context { flag: flag.filter(|_| !group.is_inverted), is_optional: true })?;
        let otherwise =
            self.list(&group.otherwise, Context { flag: flag.filter(|_| group.is_inverted), is_optional: false })?;
        Ok(quote!(Optional { when: #when, then: #then, otherwise: #otherwise }))
    }

    fn clause(&mut self, clause: &[Element]) -> Emitted {
        let flag = matches!(clause, [_, only] if self.is_unit(only)).then_some(1);
        let (when, then) = (self.presence(clause), self.list(clause, Context { flag, is_optional: true })?);
        Ok(quote!(Optional { when: #when, then: #then, otherwise: &[] }))
    }

    fn terminator(&self) -> Emitted {
        let Some(def) = self.op.traits.of_class("SingleBlockImplicitTerminator").next() else {
            return Ok(quote!(None));
        };
        let name = def.field("terminatorOp");
        let rust = &self.model.op_named(name.text(), name.span(), self.op)?.rust;
        Ok(quote!(Some(<#rust as ir::OpHandle>::DEFINITION)))
    }

    /// The group and the slot of its sizes, for a `VariadicOfVariadic`.
    fn nested(&self, member: Place) -> Option<TokenStream> {
        let ((_, group), slot) = (place(member), number(self.op.nested_sizes_slot(member)?));
        Some(quote!(#group, #slot))
    }

    fn value(&self, kind: &ElementKind) -> Modelled<Option<TokenStream>> {
        Ok(Some(match *kind {
            ElementKind::Member { place: member, is_qualified } => match (member, place(member)) {
                (Place::Attribute(_), (_, slot)) if is_qualified => quote!(QualifiedAttribute(#slot)),
                (Place::Region(_), (_, index)) => {
                    self.terminator().map(|terminator| quote!(Region(#index, #terminator)))?
                }
                _ if let Some(nested) = self.nested(member) => quote!(NestedOperands(#nested)),
                (_, (kind, index)) => quote!(#kind(#index)),
            },
            ElementKind::Operands => quote!(Operands),
            ElementKind::Regions => self.terminator().map(|terminator| quote!(Regions(#terminator)))?,
            ElementKind::Successors => quote!(Successors),
            ElementKind::Type { of: Typed::Member(member), .. } if let Some(nested) = self.nested(member) => {
                quote!(NestedTypes(#nested))
            }
            ElementKind::Type { of, is_qualified } => {
                let member = if let Typed::Member(member) = of { Some(self.op.member(member)) } else { None };
                let single = member.filter(|member| member.arity == Arity::One && !is_qualified);
                let stripped = match single.map(|member| member.constraint).filter(|def| def.is_a("TypeDef")) {
                    Some(def) => {
                        let rust = self.model.owners.item(def, def.field("cppClassName").text())?;
                        quote!(Some(#rust::DEFINITION))
                    }
                    None => quote!(None),
                };
                let place = type_place(of);
                quote!(Type(#place, #stripped))
            }
            ElementKind::FunctionalType(inputs, results) => {
                let (inputs, results) = (type_place(inputs), type_place(results));
                quote!(FunctionalType(#inputs, #results))
            }
            _ => return Ok(None),
        }))
    }
}
