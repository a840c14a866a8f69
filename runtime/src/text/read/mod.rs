//! The reader: one pass over the bytes, straight into storage.

mod affine;
mod ahead;
mod aliases;
mod attributes;
mod elements;
mod file;
mod format;
mod generic;
mod known;
mod labels;
mod line;
mod locations;
mod opaque;
mod ops;
mod parametric;
mod scopes;
mod templates;
mod tokens;
mod types;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::affine::AffineOperands;
pub use self::format::Pieces;
pub(crate) use self::parametric::has_short_form;
pub use self::scopes::{Argument, OperandList, OperandName};
use self::scopes::{BlockNames, ValueNames};
pub(crate) use self::tokens::{continues_keyword, starts_keyword};
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::ir::limits::{MAX_NESTING, MAX_SOURCE_LENGTH, TooDeep, with_enough_stack};
use crate::ir::{
    Attribute, Block, Context, DistinctId, InsertionPoint, Ir, Location, Name, OpDefinition, OpState, Region, Type,
};

/// What reading something gives.
pub type ParseResult<T = ()> = Result<T, Diagnostic>;

/// The state of the reader, which the custom syntax of ops, types and attributes drives.
///
/// It always stands at the start of a token: each method that takes one also skips the space after it.
pub struct Parser<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    position: usize,
    ir: Ir,
    /// Where the next op goes.
    block: Block,
    values: ValueNames<'a>,
    blocks: Vec<BlockNames>,
    /// Empty tables with room, for the next regions.
    spare_blocks: Vec<scopes::BlockTable>,
    type_aliases: FxHashMap<&'a str, Type>,
    attribute_aliases: aliases::AttributeAliases<'a>,
    /// How much text the aliases used so far stand for.
    expanded_length: usize,
    /// What each number of a distinct attribute holds.
    distinct_attributes: FxHashMap<u64, Attribute>,
    distinct_family: DistinctId,
    has_locations: bool,
    /// The quoted name in the last location, as written.
    last_file: Option<(&'a [u8], Name)>,
    /// Whether a location has named an alias before its definition.
    has_late_locations: bool,
    default_dialect: &'static str,
    /// The ops met so far, by their names as written and the address of the default dialect.
    known_ops: FxHashMap<(&'a str, usize), &'static OpDefinition>,
    known_types: known::Known<'a, Type>,
    known_properties: known::Known<'a, Attribute>,
    function_types: super::shapes::Shapes<Attribute>,
    labels: labels::Labels,
    heads: generic::Heads,
    scan: Box<line::Scan>,
    templates: templates::Templates<'a>,
    /// How many types and attributes are open.
    nesting: usize,
    ahead: ahead::Ahead,
}

/// Reads a program without verifying it. Ops outside a module are put into one.
pub fn parse_unverified(context: &Context, source: Source) -> ParseResult<Ir> {
    let source = Arc::new(source);
    let mut parser = Parser::new(context, &source)?;
    let (body, block) = parser.start_module();
    parser.top_level(body)?;
    let (mut ir, module) = (parser.ir, module_definition(context));
    let end = InsertionPoint::End(ir.top_block());
    let root = match ir.first_op(block).filter(|&op| ir.definition(op) == module && ir.next_op(op).is_none()) {
        Some(module) => {
            ir.move_only_op(module, end);
            module
        }
        None => {
            let mut state = OpState::new(module);
            let file = crate::ir::LocationData::File(source.name().into(), [0, 0], [0, 0]);
            state.location = Location::Attribute(Attribute::new(crate::ir::AttributeData::Location(file)));
            state.regions.push(body);
            ir.create(end, &mut state)
        }
    };
    ir.set_root(root);
    Ok(ir)
}

fn module_definition(context: &Context) -> &'static OpDefinition {
    context.op("builtin.module").expect("every context has the builtin dialect")
}

/// Reads one type.
pub fn parse_type(context: &Context, text: &str) -> ParseResult<Type> {
    parse_whole(context, text, |parser| parser.ty())
}

/// Reads one attribute.
pub fn parse_attribute(context: &Context, text: &str) -> ParseResult<Attribute> {
    parse_whole(context, text, |parser| parser.attribute())
}

fn parse_whole<T>(context: &Context, text: &str, read: fn(&mut Parser) -> ParseResult<T>) -> ParseResult<T> {
    let source = Arc::new(Source::new("<text>", text));
    let mut parser = Parser::new(context, &source)?;
    let result = read(&mut parser)?;
    if parser.at_end() { Ok(result) } else { Err(parser.error("expected the end of the text")) }
}

impl<'a> Parser<'a> {
    fn new(context: &Context, source: &'a Arc<Source>) -> ParseResult<Self> {
        if source.text().len() > MAX_SOURCE_LENGTH {
            let message = format!("{} is longer than the limit of {MAX_SOURCE_LENGTH} bytes", source.name());
            return Err(Diagnostic::error(Place::Unknown, message));
        }
        let ir = Ir::without_root(context, Some(source.clone()));
        let mut parser = Self {
            source,
            text: source.text(),
            position: 0,
            block: ir.top_block(),
            ir,
            values: ValueNames::default(),
            blocks: Vec::new(),
            spare_blocks: Vec::new(),
            type_aliases: FxHashMap::default(),
            attribute_aliases: aliases::AttributeAliases::new(source.text().len()),
            expanded_length: 0,
            distinct_attributes: FxHashMap::default(),
            distinct_family: DistinctId::fresh(),
            has_locations: false,
            last_file: None,
            has_late_locations: false,
            default_dialect: "builtin",
            known_ops: FxHashMap::default(),
            known_types: FxHashMap::default(),
            known_properties: FxHashMap::default(),
            function_types: Default::default(),
            labels: Default::default(),
            heads: Default::default(),
            scan: Box::default(),
            templates: Default::default(),
            nesting: 0,
            ahead: Default::default(),
        };
        parser.advance(0);
        Ok(parser)
    }

    /// Makes the body of a module for the ops of the top level, and goes there.
    fn start_module(&mut self) -> (Region, Block) {
        let body = self.ir.create_region(self.block, module_definition(self.ir.context()));
        self.block = self.ir.append_block(body, &[]);
        self.open_scope(body);
        (body, self.block)
    }

    /// What has been read of the current function. The ops around the one that is being read do not exist yet, and
    /// earlier functions may be with another thread.
    pub fn ir(&mut self) -> &mut Ir {
        self.templates.is_recording = false;
        &mut self.ir
    }

    /// The offset of the next token.
    pub fn position(&self) -> usize {
        self.position
    }

    fn place(&self, offset: usize) -> Place {
        Place::Source(self.source.clone(), offset)
    }

    /// An error at the next token. If that starts a line, what is missing belongs at the end of the line before.
    #[cold]
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        let mut offset = self.position;
        let mut lines = self.text[..offset].rsplit_terminator('\n');
        let starts_line = self.text[..offset].trim_end_matches([' ', '\t']).ends_with('\n') || self.at_end();
        while starts_line && let Some(line) = lines.next() {
            let code = line.split("//").next().unwrap_or_default().trim_end();
            if !code.is_empty() {
                offset = line.as_ptr().addr() - self.text.as_ptr().addr() + code.len();
                break;
            }
        }
        self.error_at(offset, message)
    }

    /// An error at an offset from [`Parser::position`].
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.place(offset), message)
    }

    /// Reads something that may hold more of its kind, within the limit on nesting.
    fn nested<T: Send>(&mut self, read: impl FnOnce(&mut Self) -> ParseResult<T> + Send) -> ParseResult<T> {
        if self.nesting >= MAX_NESTING {
            return Err(self.error_at(self.position, TooDeep));
        }
        self.nesting += 1;
        let result = with_enough_stack(self.nesting, || read(self));
        self.nesting -= 1;
        result
    }
}
