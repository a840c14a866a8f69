//! The builtin dialect, which every context and program starts with. Its ops are written by hand, since the runtime comes before the generator.

use crate::diagnostic::Diagnostic;
use crate::ir::*;
use crate::rewrite::{FoldResult, Folded};
use crate::text::{Directive, Format, ParseResult, Parser, Printer, RegionStyle, Syntax, TypePlace, When};
use crate::verify::traits;

static DIALECT: DialectDefinition =
    DialectDefinition { name: "builtin", ops: &[&MODULE, &CAST], types: &[], attributes: &[] };

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident $definition:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct $name(Op);

        impl OpHandle for $name {
            const DEFINITION: &'static OpDefinition = &$definition;

            fn wrap(op: Op) -> Self {
                Self(op)
            }

            fn op(self) -> Op {
                self.0
            }
        }
    )*};
}

handles! {
    /// `builtin.module`: one block of symbols and other ops.
    ModuleOp MODULE
    /// `builtin.unrealized_conversion_cast`: stands for a conversion that a later step removes.
    UnrealizedConversionCastOp CAST
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl Context {
    /// A context with the builtin dialect and the passes that need no other.
    pub fn new() -> Self {
        let mut context = Self::empty();
        context.add_dialect(&DIALECT);
        context.add_general_passes();
        context
    }
}

impl Ir {
    /// An empty module.
    pub fn new(context: &Context) -> Self {
        let mut ir = Self::without_root(context, None);
        let (top, mut state) = (ir.top_block(), OpState::new(&MODULE));
        let body = ir.add_region(top, &mut state);
        ir.append_block(body, &[]);
        let root = ir.create(InsertionPoint::End(top), &mut state);
        ir.set_root(root);
        ir
    }
}

impl ModuleOp {
    /// The block that holds the ops.
    pub fn body(self, ir: &Ir) -> Block {
        ir.entry_block(ir.regions(self.0)[0]).expect("a module has one block")
    }
}

const STRING: Constraint<Attribute> =
    Constraint { summary: "string attribute", holds: |value| value.as_bytes().is_some() };

static MODULE: OpDefinition = OpDefinition {
    name: "builtin.module",
    traits: Traits::ISOLATED_FROM_ABOVE
        .union(Traits::SYMBOL)
        .union(Traits::SYMBOL_TABLE)
        .union(Traits::NO_TERMINATOR)
        .union(Traits::GRAPH_REGIONS)
        .union(Traits::SINGLE_BLOCK)
        .union(Traits::AFFINE_SCOPE),
    attributes: &[
        AttributeDefinition::optional("sym_name", &STRING),
        AttributeDefinition::optional("sym_visibility", &STRING),
    ],
    regions: &[Part { name: "bodyRegion", arity: Arity::One }],
    checks: &[verify_module, traits::no_region_arguments, traits::symbol],
    region_checks: &[traits::symbol_table],
    syntax: Some(&Syntax::Custom { parse: parse_module, print: print_module }),
    default_dialect: "builtin",
    ..OpDefinition::EMPTY
};

fn verify_module(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    if ir.single_block(ir.regions(op)[0]).is_none() {
        return Err(ir.error(op, "region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks"));
    }
    match ir.discardable_attributes(op).iter().find(|(name, _)| !name.as_str().contains('.')) {
        Some((name, _)) => {
            Err(ir.error(op, format!("can only contain attributes with dialect-prefixed names, found: '{name}'")))
        }
        None => Ok(()),
    }
}

fn parse_module(parser: &mut Parser, state: &mut OpState) -> ParseResult {
    if parser.at("@") {
        state.set_attribute("sym_name", parser.symbol_string()?);
    }
    parser.attributes_after_keyword(state)?;
    let region = parser.region(state, &[])?;
    parser.ensure_block(region);
    Ok(())
}

fn print_module(printer: &mut Printer, op: Op) {
    let ir = printer.ir();
    if let Some(name) = ir.symbol_name(op) {
        printer.text(" ").symbol_name(name.as_str());
    }
    printer.attributes_after_keyword(op, &["sym_name"]);
    printer.text(" ");
    printer.region(ir.regions(op)[0], RegionStyle::FULL);
}

const ANY_VALUES: Groups =
    Groups::new(&[Group { name: "values", arity: Arity::Variadic, constraint: &Constraint::ANY }]);

static CAST: OpDefinition = OpDefinition {
    name: "builtin.unrealized_conversion_cast",
    traits: Traits::KNOWN_EFFECTS.union(Traits::SPECULATABLE),
    operands: ANY_VALUES,
    results: ANY_VALUES,
    checks: &[|ir, op| match ir.results(op).len() {
        0 => Err(ir.error(op, "expected at least one result for cast operation")),
        _ => Ok(()),
    }],
    syntax: Some(&Syntax::Format(&Format {
        directives: &[
            Directive::Optional {
                when: When::Operand(0),
                then: &[
                    Directive::Space,
                    Directive::Operand(0),
                    Directive::Space,
                    Directive::Literal(":"),
                    Directive::Space,
                    Directive::Type(TypePlace::Operand(0), None),
                ],
                otherwise: &[],
            },
            Directive::Space,
            Directive::Literal("to"),
            Directive::Space,
            Directive::Type(TypePlace::Result(0), None),
            Directive::Dictionary { keyword: false, elided: &[] },
        ],
        inferred: &[],
        ranged: &[],
    })),
    fold: Some(fold_cast),
    ..OpDefinition::EMPTY
};

/// A cast to the same types, or back to the types before another cast, is no cast.
fn fold_cast(ir: &Ir, op: Op) -> Option<Folded> {
    let undone = || {
        let inner = ir.defined_by::<UnrealizedConversionCastOp>(ir.operands(op).next()?)?.op();
        ir.results(inner).eq(ir.operands(op)).then_some(inner)
    };
    let source =
        [Some(op), undone()].into_iter().flatten().find(|&from| ir.operand_types(from).eq(ir.result_types(op)))?;
    Some(ir.operands(source).map(FoldResult::Value).collect())
}
