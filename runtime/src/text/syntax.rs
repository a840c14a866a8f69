//! How a definition states its custom form: as a table of directives, or as a pair of functions.

use super::{Namer, ParseResult, Parser, Pieces, Printer, Writer};
use crate::ir::{
    Attribute, EnumDefinition, Inference, Ir, Op, OpHandle, OpState, Origin, Parameter, ParametricDefinition, Type,
    TypeList,
};

/// The custom form of an op.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// It has none.
    Generic,
    /// From `assemblyFormat`.
    Format(&'static Format),
    /// From `hasCustomAssemblyFormat`.
    Custom {
        /// Reads what follows the op's name.
        parse: fn(&mut Parser, &mut OpState) -> ParseResult,
        /// Writes what follows the op's name.
        print: fn(&mut Printer, Op),
    },
}

/// The hook behind `hasCustomAssemblyFormat`.
pub trait CustomSyntax: OpHandle {
    /// Reads what follows the op's name.
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult;

    /// Writes what follows the op's name, starting with a space. The op has been verified.
    fn print(self, printer: &mut Printer);
}

/// Suggests names for the results of an op.
pub struct ResultNames(pub fn(&Ir, Op, &mut Namer));

/// The hook behind `getAsmResultNames`.
pub trait NameResults: OpHandle {
    /// Suggests names for the results.
    fn name_results(self, ir: &Ir, namer: &mut Namer);
}

/// A compiled `assemblyFormat`. The generator has checked that it can be read back, and has placed the spaces.
pub struct Format {
    /// The text, in order.
    pub directives: &'static [Directive],
    /// The types that the text leaves out. Each depends only on the text and on those before it.
    /// Result types that are in neither come from the definition.
    pub inferred: &'static [(TypePlace, Inference)],
    /// The lists of types that the text leaves out, which may depend on those of `inferred`.
    pub ranged: &'static [RangedInference],
}

/// How all the types of a group follow from one type.
pub struct RangedInference {
    /// The type to start from.
    pub origin: Origin,
    /// The group.
    pub target: TypePlace,
    /// Its types. Without a function, they are all those of the group that `origin` is in.
    pub types: Option<fn(Type) -> TypeList>,
}

/// One element of a format. Numbers are positions in the op's definition.
pub enum Directive {
    /// Prints a space.
    Space,
    /// Starts a new line.
    Newline,
    /// A keyword or punctuation.
    Literal(&'static str),
    /// The operands of a group.
    Operand(usize),
    /// `(%a, %b), ()`: the operands of a group, and the slot of the attribute that cuts them into lists.
    NestedOperands(usize, usize),
    /// Their types, in the same way.
    NestedTypes(usize, usize),
    /// All operands.
    Operands,
    /// A declared attribute.
    Attribute(usize),
    /// A declared attribute with its `#dialect.name` prefix.
    QualifiedAttribute(usize),
    /// Prints nothing, and sets a unit attribute when read.
    Flag(usize),
    /// A region or a run of them, and what ends their blocks unless the text does.
    Region(usize, Option<ImplicitTerminator>),
    /// All regions.
    Regions(Option<ImplicitTerminator>),
    /// A successor or a run of them.
    Successor(usize),
    /// All successors.
    Successors,
    /// Types, without their prefix if their definition is given.
    Type(TypePlace, Option<&'static ParametricDefinition>),
    /// `(inputs) -> results`
    FunctionalType(TypePlace, TypePlace),
    /// The attributes that stand nowhere else.
    Dictionary {
        /// Whether `attributes` comes first.
        keyword: bool,
        /// The names of those that stand elsewhere.
        elided: &'static [&'static str],
    },
    /// `<{…}>`: the declared attributes that stand nowhere else.
    Properties {
        /// The names of those that stand elsewhere.
        elided: &'static [&'static str],
    },
    /// `( … )?` or `( … ):( … )?`
    Optional {
        /// When the first part is printed.
        when: When,
        /// The first part, which is recognized by its first element.
        then: &'static [Directive],
        /// The second part.
        otherwise: &'static [Directive],
    },
    /// `oilist`: [`Directive::Optional`] clauses that are read in any order.
    AnyOrder(&'static [Directive]),
    /// `custom<Name>( … )`
    Custom {
        /// Reads the text into the pieces, and says whether it was there.
        parse: for<'a> fn(&mut Parser<'a>, &mut Pieces<'a>, &mut OpState) -> ParseResult<bool>,
        /// Writes the text.
        print: fn(&mut Printer, Op),
    },
}

/// The kind of op that ends a block unless the text has a terminator.
pub type ImplicitTerminator = &'static crate::ir::OpDefinition;

/// The values whose types a directive stands for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TypePlace {
    /// A group of operands.
    Operand(usize),
    /// A group of results.
    Result(usize),
    /// All operands.
    Operands,
    /// All results.
    Results,
}

/// When an optional part of a format is printed.
#[derive(Clone, Copy)]
pub enum When {
    /// A group has operands.
    Operand(usize),
    /// A group has results.
    Result(usize),
    /// An attribute is present and not its default.
    Attribute(usize),
    /// A region has a block, or a run has a region.
    Region(usize),
    /// A run has a successor.
    Successor(usize),
    /// One of these holds.
    Any(&'static [When]),
    /// This does not hold.
    Not(&'static When),
}

/// The text of a declared attribute in a format.
#[derive(Clone, Copy)]
pub enum AttributeSyntax {
    /// As anywhere else.
    Full,
    /// As anywhere else. It starts with this token.
    Starting(&'static str),
    /// A type.
    Type,
    /// Without its type, which is always this one.
    Typed(fn() -> Type),
    /// A string as `@name`.
    SymbolName,
    /// An integer of this width as the keyword of an enum.
    Keyword(&'static EnumDefinition, u32),
    /// Without the `#dialect.name` prefix.
    Stripped(&'static ParametricDefinition),
    /// A dense array of this element type as `[1, 2]`.
    List(fn() -> Type),
    /// With its own reader and writer.
    Custom(fn(&mut Parser) -> ParseResult<Attribute>, fn(&mut Writer, Attribute)),
    /// The same, after a test of whether the text goes on with such an attribute.
    Announced(fn(&Parser) -> bool, fn(&mut Parser) -> ParseResult<Attribute>, fn(&mut Writer, Attribute)),
}

/// The text of a type or attribute after its name.
pub struct ParameterFormat(pub &'static [ParameterDirective]);

/// The own reader and writer of a parameter. For one that is absent, the kind of the parameter decides.
#[derive(Clone, Copy, Default)]
pub struct ParameterSyntax {
    /// Reads it.
    pub parse: Option<fn(&mut Parser) -> ParseResult<Parameter>>,
    /// Writes it.
    pub print: Option<fn(&mut Writer, &Parameter)>,
}

/// One element of the format of a type or attribute. Numbers are the positions of parameters.
pub enum ParameterDirective {
    /// Prints a space.
    Space,
    /// Starts a new line.
    Newline,
    /// A keyword or punctuation.
    Literal(&'static str),
    /// A parameter.
    Parameter(usize),
    /// A parameter with its `!dialect.name` or `#dialect.name` prefix.
    Qualified(usize),
    /// `a, b`: the parameters that do not have their defaults.
    List(&'static [usize]),
    /// `a = 1, b = 2`: the same with their names, which are read in any order.
    Struct(&'static [usize]),
    /// `( … )?` or `( … ):( … )?`
    Optional {
        /// The first part is printed if one of these does not have its default.
        anchors: &'static [usize],
        /// Whether that holds of the second part instead.
        inverted: bool,
        /// The first part, which is recognized by its first element.
        then: &'static [ParameterDirective],
        /// The second part.
        otherwise: &'static [ParameterDirective],
    },
    /// `custom<Name>( … )`, or the whole text for `hasCustomAssemblyFormat`.
    Custom {
        /// Reads the text into the parameters, and says whether it was there.
        parse: fn(&mut Parser, &mut [Parameter]) -> ParseResult<bool>,
        /// Writes the text.
        print: fn(&mut Writer, &[Parameter]),
    },
}

impl ParameterDirective {
    /// The directives from the first one that is read.
    pub(crate) fn without_blanks(directives: &[Self]) -> &[Self] {
        &directives[directives.iter().take_while(|it| matches!(it, Self::Space | Self::Newline)).count()..]
    }
}
