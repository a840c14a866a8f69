//! Reads an op by walking the directives of its format.

use smallvec::SmallVec;

use super::{OperandName, ParseResult, Parser};
use crate::ir::{
    Arity, Attribute, AttributeData, Groups, OpState, Origin, Packed, ParametricDefinition, Type, TypeData,
};
use crate::text::{AttributeSyntax, Directive, Format, ImplicitTerminator, TypePlace};

/// Items in the order of the text, and the run of them that each group has got.
struct Runs<T: Copy> {
    items: SmallVec<[T; 4]>,
    runs: SmallVec<[(u32, u32); 6]>,
}

impl<T: Copy> Runs<T> {
    #[inline]
    fn new(groups: usize) -> Self {
        let runs = if groups <= 6 {
            SmallVec::from_buf_and_len([(0, 0); 6], groups)
        } else {
            SmallVec::from_elem((0, 0), groups)
        };
        Self { items: SmallVec::new(), runs }
    }

    #[inline]
    fn push(&mut self, group: usize, item: T) {
        let (end, run) = (self.items.len() as u32, &mut self.runs[group]);
        *run = (if run.0 == run.1 { end } else { run.0 }, end + 1);
        self.items.push(item);
    }

    #[inline]
    fn get(&self, group: usize) -> &[T] {
        let (start, end) = self.runs[group];
        &self.items[start as usize..end as usize]
    }

    /// Shares `items` out among `groups`, whose runs start at `first`. Says whether their number allows that.
    fn share(&mut self, first: usize, groups: &Groups, items: &[T]) -> bool {
        let mut end = 0;
        for group in 0..groups.groups.len() {
            let range = Groups::new(groups.groups).range(group, items.len(), || &[]);
            end = range.end;
            items.get(range).unwrap_or_default().iter().for_each(|&item| self.push(first + group, item));
        }
        end == items.len()
    }
}

/// The operands and types that a format has read so far. Each group must be filled in one go.
pub struct Pieces<'a> {
    operands: Runs<OperandName<'a>>,
    /// The types of each operand group, then those of each result group.
    types: Runs<Type>,
    first_result: usize,
    has_result_types: bool,
}

impl<'a> Pieces<'a> {
    /// Adds an operand to a group.
    #[inline]
    pub fn add_operand(&mut self, group: usize, operand: OperandName<'a>) {
        self.operands.push(group, operand);
    }

    /// The operands of a group.
    pub fn operands(&self, group: usize) -> &[OperandName<'a>] {
        self.operands.get(group)
    }

    /// Adds a type to a group of operands.
    #[inline]
    pub fn add_operand_type(&mut self, group: usize, ty: Type) {
        self.types.push(group, ty);
    }

    /// The types of a group of operands.
    pub fn operand_types(&self, group: usize) -> &[Type] {
        self.types.get(group)
    }

    /// Adds a type to a group of results.
    #[inline]
    pub fn add_result_type(&mut self, group: usize, ty: Type) {
        self.has_result_types = true;
        self.types.push(self.first_result + group, ty);
    }

    /// The types of a group of results.
    pub fn result_types(&self, group: usize) -> &[Type] {
        self.types.get(self.first_result + group)
    }
}

impl<'a> Parser<'a> {
    pub(super) fn formatted_op(&mut self, format: &Format, state: &mut OpState) -> ParseResult {
        let (start, definition) = (self.position, state.definition);
        let (operand_groups, result_groups) = (definition.operands.groups.len(), definition.results.groups.len());
        let mut pieces = Pieces {
            operands: Runs::new(operand_groups),
            types: Runs::new(operand_groups + result_groups),
            first_result: operand_groups,
            has_result_types: false,
        };
        self.directives(format.directives, &mut pieces, state)?;
        for (place, inference) in format.inferred {
            let origin = match inference.origin {
                Origin::Operand(group) => pieces.operand_types(group).first().copied(),
                Origin::Result(group) => pieces.result_types(group).first().copied(),
                Origin::Attribute(slot) => state.attributes[slot].and_then(Attribute::ty),
                Origin::Fixed(make) => Some(make()),
            };
            let ty = origin.map(|ty| inference.transform.map_or(ty, |transform| transform(ty)));
            match (*place, ty) {
                (TypePlace::Operand(group), Some(ty)) => {
                    (0..pieces.operands(group).len()).for_each(|_| pieces.add_operand_type(group, ty));
                }
                (TypePlace::Result(group), Some(ty)) => pieces.add_result_type(group, ty),
                (TypePlace::Operand(group), None) if pieces.operands(group).is_empty() => {}
                _ => {
                    return Err(self.error_at(
                        start,
                        format_args!("cannot tell the types of '{}' from its text", definition.name),
                    ));
                }
            }
        }
        for group in 0..operand_groups {
            match (pieces.operands(group), pieces.operand_types(group)) {
                (&[operand], &[ty]) => state.operands.push(self.resolve(operand, ty)?),
                (operands, types) => self.resolve_all(operands, types, &mut state.operands)?,
            }
        }
        state.set_operand_segments((0..operand_groups).map(|group| pieces.operands(group).len()));
        if pieces.has_result_types || !state.infer_result_types(&self.ir) {
            for group in 0..result_groups {
                pieces.result_types(group).iter().for_each(|&ty| state.result_types.push(ty));
            }
            state.set_result_segments((0..result_groups).map(|group| pieces.result_types(group).len()));
        }
        Ok(())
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
                Directive::Operands => {
                    let (start, names) = (self.position, self.operand_list()?);
                    if !pieces.operands.share(0, &definition.operands, &names) {
                        return Err(self.error_at(start, "wrong number of operands"));
                    }
                }
                Directive::Attribute(slot) | Directive::QualifiedAttribute(slot) => {
                    let attribute = &definition.attributes[slot];
                    if !attribute.optional && attribute.default.is_none()
                        || self.at_declared_attribute(attribute.syntax)
                    {
                        state.attributes[slot] = Some(self.declared_attribute(attribute.syntax)?);
                    }
                }
                Directive::Flag(slot) => state.attributes[slot] = Some(Attribute::unit()),
                Directive::Region(index, terminator) => {
                    while state.regions.len() < index {
                        self.empty_region(state)?;
                    }
                    self.formatted_regions(definition.regions[index].arity, terminator, state)?;
                }
                Directive::Regions(terminator) => self.formatted_regions(Arity::Variadic, terminator, state)?,
                Directive::Successor(index) => self.formatted_successors(definition.successors[index].arity, state)?,
                Directive::Successors => self.formatted_successors(Arity::Variadic, state)?,
                Directive::Type(place, stripped) => self.formatted_types(place, stripped, pieces, state)?,
                Directive::FunctionalType(inputs, results) => {
                    let start = self.position;
                    let types = self.ty()?.signature().ok_or_else(|| self.error_at(start, "expected function type"))?;
                    self.place_types(start, inputs, types.0, pieces, state)?;
                    self.place_types(start, results, types.1, pieces, state)?;
                }
                Directive::Dictionary { keyword: false, .. } => self.attributes(state)?,
                Directive::Dictionary { keyword: true, .. } => self.attributes_after_keyword(state)?,
                Directive::Optional { then, otherwise, .. } => {
                    let part = if self.starts(then, state) { then } else { otherwise };
                    if !part.is_empty() {
                        self.directives(part, pieces, state)?;
                    }
                }
                Directive::AnyOrder(clauses) => self.clauses(clauses, pieces, state)?,
                Directive::Custom { parse, .. } => parse(self, pieces, state)?,
            }
        }
        Ok(())
    }

    /// Reads as many items as `arity` allows and the text has.
    #[inline]
    fn repeat(
        &mut self,
        arity: Arity,
        comes_next: impl Fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        if arity == Arity::One || comes_next(self) {
            item(self)?;
            while arity == Arity::Variadic && self.eat(",") {
                item(self)?;
            }
        }
        Ok(())
    }

    /// Whether the text goes on as `directives` start.
    #[inline]
    fn starts(&self, directives: &[Directive], state: &OpState) -> bool {
        let is_silent =
            |directive: &&Directive| matches!(directive, Directive::Space | Directive::Newline | Directive::Flag(_));
        match directives.iter().find(|directive| !is_silent(directive)) {
            Some(Directive::Literal(token)) => self.at(token),
            Some(Directive::Operand(_) | Directive::Operands) => self.at("%"),
            Some(&Directive::Attribute(slot) | &Directive::QualifiedAttribute(slot)) => {
                self.at_declared_attribute(state.definition.attributes[slot].syntax)
            }
            Some(Directive::Region(..) | Directive::Regions(_)) => self.at("{"),
            Some(Directive::Successor(_) | Directive::Successors) => self.at("^"),
            Some(Directive::Type(..) | Directive::FunctionalType(..)) => self.at_type(),
            // A custom directive finds out for itself.
            _ => true,
        }
    }

    fn clauses(&mut self, clauses: &[Directive], pieces: &mut Pieces<'a>, state: &mut OpState) -> ParseResult {
        let mut seen = vec![false; clauses.len()];
        let comes_next = |parser: &Self, state: &OpState, clause: &Directive| matches!(clause, Directive::Optional { then, .. } if parser.starts(then, state));
        while let Some(index) = clauses.iter().position(|clause| comes_next(self, state, clause)) {
            if std::mem::replace(&mut seen[index], true) {
                return Err(self.error_at(
                    self.position,
                    format_args!("`{}` clause can appear at most once", self.peek_keyword()),
                ));
            }
            self.directives(&clauses[index..=index], pieces, state)?;
        }
        Ok(())
    }

    fn formatted_regions(
        &mut self,
        arity: Arity,
        terminator: Option<ImplicitTerminator>,
        state: &mut OpState,
    ) -> ParseResult {
        self.repeat(
            arity,
            |parser| parser.at("{"),
            |parser| {
                let region = parser.region(state, &[])?;
                if let Some(terminator) = terminator {
                    parser.ensure_terminator(region, terminator, state.location);
                } else if state.definition.traits.contains(crate::ir::Traits::SINGLE_BLOCK) {
                    parser.ensure_block(region);
                }
                Ok(())
            },
        )
    }

    fn formatted_successors(&mut self, arity: Arity, state: &mut OpState) -> ParseResult {
        self.repeat(
            arity,
            |parser| parser.at("^"),
            |parser| parser.successor().map(|block| state.successors.push(block)),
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
        let (arity, run) = match place {
            TypePlace::Operand(group) => (state.definition.operands.groups[group].arity, group),
            TypePlace::Result(group) => {
                pieces.has_result_types = true;
                (state.definition.results.groups[group].arity, pieces.first_result + group)
            }
            TypePlace::Operands | TypePlace::Results => {
                let start = self.position;
                let types = if self.at_type() { self.type_list()? } else { SmallVec::new() };
                return self.place_types(start, place, &types, pieces, state);
            }
        };
        let comes_next = |parser: &Self| parser.at_type() || stripped.is_some() && parser.at("<");
        self.repeat(arity, comes_next, |parser| {
            let start = parser.position;
            let ty = match stripped {
                Some(definition) if !parser.at("!") => {
                    let data = TypeData::Parametric(parser.parametric(definition)?);
                    Type::try_new(data).map_err(|error| parser.error_at(start, error))?
                }
                _ => parser.ty()?,
            };
            pieces.types.push(run, ty);
            Ok(())
        })
    }

    fn place_types(
        &self,
        position: usize,
        place: TypePlace,
        types: &[Type],
        pieces: &mut Pieces,
        state: &OpState,
    ) -> ParseResult {
        let definition = state.definition;
        pieces.has_result_types |= matches!(place, TypePlace::Result(_) | TypePlace::Results);
        let fits = match place {
            TypePlace::Operand(group) => {
                types.iter().for_each(|&ty| pieces.add_operand_type(group, ty));
                true
            }
            TypePlace::Result(group) => {
                types.iter().for_each(|&ty| pieces.add_result_type(group, ty));
                true
            }
            // The operands tell the groups apart, which their number alone may not.
            TypePlace::Operands if pieces.operands.items.len() == types.len() => {
                let mut types = types.iter();
                for group in 0..definition.operands.groups.len() {
                    types
                        .by_ref()
                        .take(pieces.operands(group).len())
                        .for_each(|&ty| pieces.add_operand_type(group, ty));
                }
                true
            }
            TypePlace::Operands => pieces.types.share(0, &definition.operands, types),
            TypePlace::Results => pieces.types.share(pieces.first_result, &definition.results, types),
        };
        if fits {
            Ok(())
        } else {
            Err(self.error_at(position, format_args!("wrong number of types for '{}'", definition.name)))
        }
    }

    fn at_declared_attribute(&self, syntax: AttributeSyntax) -> bool {
        match syntax {
            AttributeSyntax::Full => self.at_attribute(),
            AttributeSyntax::Typed(_) => self.at_attribute() && !self.at("{") && !self.at_type(),
            AttributeSyntax::SymbolName => self.at("@"),
            AttributeSyntax::Keyword(definition, _) => {
                self.at("\"") || definition.cases.iter().any(|(case, _)| self.at(case))
            }
            AttributeSyntax::Stripped(definition) => self.at("#") || self.at_body_of(definition),
            AttributeSyntax::List(_) => self.at("[") || self.at("array"),
            AttributeSyntax::Custom(..) => true,
        }
    }

    fn at_body_of(&self, definition: &ParametricDefinition) -> bool {
        use crate::text::{ParameterDirective, ParametricSyntax};
        let ParametricSyntax::Format(directives) = definition.syntax else { return self.at("<") };
        match directives.iter().find(|directive| !matches!(directive, ParameterDirective::Space)) {
            Some(ParameterDirective::Literal(token)) => self.at(token),
            Some(&ParameterDirective::Parameter(index)) => match definition.parameters[index].kind {
                crate::ir::ParameterKind::Enum(cases) => cases.cases.iter().any(|(case, _)| self.at(case)),
                _ => self.at_attribute(),
            },
            _ => false,
        }
    }

    /// Takes an attribute as an op's format spells it.
    pub fn declared_attribute(&mut self, syntax: AttributeSyntax) -> ParseResult<Attribute> {
        let start = self.position;
        match syntax {
            AttributeSyntax::Typed(ty) => self.attribute_of_type(Some(ty())),
            AttributeSyntax::SymbolName => Ok(Attribute::string(self.symbol_name()?.as_str())),
            AttributeSyntax::Keyword(definition, width) => {
                Ok(Attribute::integer(Type::integer(width), self.enum_value(definition)?))
            }
            AttributeSyntax::Stripped(definition) if !self.at("#") => {
                let data = AttributeData::Parametric(self.parametric(definition)?);
                Attribute::try_new(data).map_err(|error| self.error_at(start, error))
            }
            AttributeSyntax::List(element) if self.at("[") => {
                let values: Vec<_> = self.delimited("[", "]", |parser| parser.scalar_of_type(element()))?;
                Ok(Attribute::new(AttributeData::DenseArray(Packed::new(element(), values))))
            }
            AttributeSyntax::Custom(parse, _) => parse(self),
            _ => self.attribute(),
        }
    }
}
