//! Reads an op by walking the directives of its format.

mod pieces;

pub use self::pieces::Pieces;
use super::{ParseResult, Parser};
use crate::ir::{Arity, Attribute, AttributeData, OpState, Packed, ParametricDefinition, Traits, Type, TypeData};
use crate::text::{AttributeSyntax, Directive, Format, ImplicitTerminator, TypePlace};

impl<'a> Parser<'a> {
    pub(super) fn formatted_op(&mut self, format: &Format, state: &mut OpState) -> ParseResult {
        let (start, mut pieces) = (self.position, Pieces::new(state.definition));
        self.directives(format.directives, &mut pieces, state)?;
        self.assemble(start, format, &mut pieces, state)
    }

    fn directives(&mut self, directives: &[Directive], pieces: &mut Pieces<'a>, state: &mut OpState) -> ParseResult {
        let definition = state.definition;
        for directive in directives {
            match *directive {
                Directive::Space | Directive::Newline => {}
                Directive::Literal(token) => self.expect(token)?,
                Directive::Operand(group) => {
                    let arity = definition.operands.groups[group].arity;
                    self.repeat(
                        arity,
                        |parser| parser.at("%"),
                        |parser| parser.operand().map(|name| pieces.add_operand(group, name)),
                    )?;
                }
                Directive::NestedOperands(group, slot) => {
                    let sizes =
                        self.nested_lists(|parser| parser.operand().map(|name| pieces.add_operand(group, name)))?;
                    state.attributes[slot] = Some(Attribute::dense_array(32, sizes));
                }
                Directive::NestedTypes(group, _) => {
                    self.nested_lists(|parser| parser.ty().map(|ty| pieces.add_operand_type(group, ty)))?;
                }
                Directive::Operands => pieces.all_operands = Some(self.operand_list()?),
                Directive::Attribute(slot) | Directive::QualifiedAttribute(slot) => {
                    let attribute = &definition.attributes[slot];
                    if !attribute.optional && attribute.default.is_none()
                        || self.at_declared_attribute(attribute.syntax())
                    {
                        state.attributes[slot] = Some(self.declared_attribute(attribute.syntax())?);
                    }
                }
                Directive::Flag(slot) => state.attributes[slot] = Some(Attribute::unit()),
                Directive::Region(index, terminator) => {
                    self.formatted_regions(Some(index), terminator, pieces, state)?
                }
                Directive::Regions(terminator) => self.formatted_regions(None, terminator, pieces, state)?,
                Directive::Successor(index) => {
                    self.formatted_successors(index, definition.successors[index].arity, pieces)?
                }
                Directive::Successors => self.formatted_successors(0, Arity::Variadic, pieces)?,
                Directive::Type(place, stripped) => self.formatted_types(place, stripped, pieces, state)?,
                Directive::FunctionalType(inputs, results) => {
                    let start = self.position;
                    let types = self.ty()?.signature().ok_or_else(|| self.error_at(start, "expected function type"))?;
                    pieces.add_types(inputs, types.0);
                    pieces.add_types(results, types.1);
                }
                Directive::Dictionary { keyword: false, .. } => self.attributes(state)?,
                Directive::Dictionary { keyword: true, .. } => self.attributes_after_keyword(state)?,
                Directive::Properties { .. } => {
                    if self.eat("<") {
                        self.attributes(state)?;
                        self.expect(">")?;
                    }
                }
                Directive::Optional { then, otherwise, .. } => {
                    let mut rest = then.iter();
                    let is_there = match rest.find(|first| !matches!(first, Directive::Space | Directive::Newline)) {
                        Some(&Directive::Literal(token)) => self.eat(token),
                        Some(Directive::Custom { parse, .. }) => parse(self, pieces, state)?,
                        first => {
                            rest = then.iter();
                            first.is_some_and(|first| self.starts(first, state))
                        }
                    };
                    let part = if is_there { rest.as_slice() } else { otherwise };
                    if !part.is_empty() {
                        self.directives(part, pieces, state)?;
                    }
                }
                Directive::AnyOrder(clauses) => self.clauses(clauses, pieces, state)?,
                Directive::Custom { parse, .. } => _ = parse(self, pieces, state)?,
            }
        }
        Ok(())
    }

    /// Reads as many items as `arity` allows and the text has. A comma that no item follows is left.
    #[inline]
    pub(super) fn repeat(
        &mut self,
        arity: Arity,
        comes_next: impl Fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        if arity != Arity::One && !comes_next(self) {
            return Ok(());
        }
        loop {
            item(self)?;
            let end = self.position;
            if arity != Arity::Variadic || !self.eat(",") || !comes_next(self) {
                self.position = end;
                return Ok(());
            }
        }
    }

    /// Takes `(a, b), (), (c)`, and gives the size of each list.
    fn nested_lists(&mut self, mut item: impl FnMut(&mut Self) -> ParseResult) -> ParseResult<Vec<i64>> {
        let mut sizes = Vec::new();
        let list = |parser: &mut Self| {
            parser.delimited::<(), Vec<()>>("(", ")", &mut item).map(|items| sizes.push(items.len() as i64))
        };
        self.repeat(Arity::Variadic, |parser| parser.at("("), list).map(|()| sizes)
    }

    /// Whether the text of a directive comes next.
    fn starts(&self, directive: &Directive, state: &OpState) -> bool {
        match *directive {
            Directive::Literal(token) => self.at(token),
            Directive::Operand(_) | Directive::Operands => self.at("%"),
            Directive::NestedOperands(..) | Directive::NestedTypes(..) => self.at("("),
            Directive::Attribute(slot) | Directive::QualifiedAttribute(slot) => {
                self.at_declared_attribute(state.definition.attributes[slot].syntax())
            }
            Directive::Region(..) | Directive::Regions(_) => self.at("{"),
            Directive::Successor(_) | Directive::Successors => self.at("^"),
            Directive::Type(..) | Directive::FunctionalType(..) => self.at_type(),
            Directive::Optional { then, .. } => then
                .iter()
                .find(|first| !matches!(first, Directive::Space))
                .is_some_and(|first| self.starts(first, state)),
            _ => false,
        }
    }

    fn clauses(&mut self, clauses: &[Directive], pieces: &mut Pieces<'a>, state: &mut OpState) -> ParseResult {
        let mut seen = smallvec::SmallVec::<[usize; 8]>::new();
        while let Some(index) = clauses.iter().position(|clause| self.starts(clause, state)) {
            if seen.contains(&index) {
                let message = format_args!("`{}` clause can appear at most once", self.peek_keyword());
                return Err(self.error_at(self.position, message));
            }
            seen.push(index);
            self.directives(&clauses[index..=index], pieces, state)?;
        }
        Ok(())
    }

    /// Takes the regions of one part of the definition, or of all.
    fn formatted_regions(
        &mut self,
        part: Option<usize>,
        terminator: Option<ImplicitTerminator>,
        pieces: &mut Pieces,
        state: &mut OpState,
    ) -> ParseResult {
        let definition = state.definition;
        let one = |parser: &mut Self| {
            let region = parser.region(state, &[])?;
            pieces.add_region(part.unwrap_or(state.regions.len() - 1), region);
            if let Some(terminator) = terminator {
                parser.ensure_terminator(region, terminator, state.location);
            } else if definition.traits.contains(Traits::SINGLE_BLOCK) {
                parser.ensure_block(region);
            }
            Ok(())
        };
        self.repeat(part.map_or(Arity::Variadic, |part| definition.regions[part].arity), |parser| parser.at("{"), one)
    }

    fn formatted_successors(&mut self, part: usize, arity: Arity, pieces: &mut Pieces) -> ParseResult {
        self.repeat(
            arity,
            |parser| parser.at("^"),
            |parser| parser.successor().map(|block| pieces.add_successor(part, block)),
        )
    }

    #[inline]
    fn formatted_types(
        &mut self,
        place: TypePlace,
        stripped: Option<&'static ParametricDefinition>,
        pieces: &mut Pieces<'a>,
        state: &OpState,
    ) -> ParseResult {
        let arity = match place {
            TypePlace::Operand(group) => state.definition.operands.groups[group].arity,
            TypePlace::Result(group) => {
                pieces.has_result_types = true;
                state.definition.results.groups[group].arity
            }
            TypePlace::Operands | TypePlace::Results => {
                let types = if self.at_type() { self.type_list()? } else { Default::default() };
                pieces.add_types(place, &types);
                return Ok(());
            }
        };
        self.repeat(arity, Self::at_type, |parser| {
            parser.stripped_type(stripped).map(|ty| pieces.add_types(place, &[ty]))
        })
    }

    /// Takes a type. If it has the given definition, the text may leave out its prefix.
    #[inline]
    pub(super) fn stripped_type(&mut self, stripped: Option<&'static ParametricDefinition>) -> ParseResult<Type> {
        let start = self.position;
        match stripped {
            Some(definition) if !self.at("!") => {
                let data = TypeData::Parametric(self.nested(|parser| parser.parametric(definition))?);
                Type::try_new(data).map_err(|error| self.error_at(start, error))
            }
            _ => self.ty(),
        }
    }

    /// Whether the text goes on with an attribute in this spelling.
    pub fn at_declared_attribute(&self, syntax: AttributeSyntax) -> bool {
        match syntax {
            AttributeSyntax::Full => self.at_attribute(),
            AttributeSyntax::Starting(token) => self.at(token) || self.at("#"),
            AttributeSyntax::Type => self.at_type(),
            AttributeSyntax::Typed(_) => {
                self.at_number() || ["\"", "#", "true", "false"].iter().any(|token| self.at(token))
            }
            AttributeSyntax::SymbolName => self.at("@"),
            AttributeSyntax::Keyword(definition, _) => self.at_case_of(definition),
            AttributeSyntax::Stripped(definition) => {
                self.at("#") || self.at_parameters(definition.directives(), definition.parameters)
            }
            AttributeSyntax::List(_) => self.at("[") || self.at("array"),
            AttributeSyntax::Custom(..) => true,
            AttributeSyntax::Announced(is_ahead, ..) => is_ahead(self),
        }
    }

    /// Takes an attribute as an op's format spells it.
    pub fn declared_attribute(&mut self, syntax: AttributeSyntax) -> ParseResult<Attribute> {
        let start = self.position;
        match syntax {
            AttributeSyntax::Typed(ty) => self.attribute_of_type(Some(ty())),
            AttributeSyntax::SymbolName => self.symbol_string(),
            AttributeSyntax::Keyword(definition, width) => {
                Ok(Attribute::integer(Type::integer(width), self.enum_value(definition)?))
            }
            AttributeSyntax::Stripped(definition) if !self.at("#") => {
                let data = AttributeData::Parametric(self.nested(|parser| parser.parametric(definition))?);
                Attribute::try_new(data).map_err(|error| self.error_at(start, error))
            }
            AttributeSyntax::List(element) if self.at("[") => {
                let values: Vec<_> = self.delimited("[", "]", |parser| parser.scalar_of_type(element()))?;
                Ok(Attribute::new(AttributeData::DenseArray(Packed::new(element(), values))))
            }
            AttributeSyntax::Custom(parse, _) | AttributeSyntax::Announced(_, parse, _) => parse(self),
            _ => self.attribute(),
        }
    }
}
