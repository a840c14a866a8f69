//! A program as a Graphviz graph: a node for each op and block argument, and a box for each region's op and block.

use rustc_hash::FxHashMap;

use super::{Namer, Writer};
use crate::ir::{Block, Ir, Op, Value};

/// What [`graph`] shows.
#[derive(Clone, Copy, Debug)]
pub struct GraphOptions {
    /// How many characters of a type or attribute are shown.
    pub longest_label: usize,
    /// The attributes of each op.
    pub attributes: bool,
    /// The types of its results.
    pub result_types: bool,
    /// An edge from each value to its uses.
    pub data_flow: bool,
    /// A dashed edge from each op to the next, and to the blocks that it may go to.
    pub control_flow: bool,
}

impl Default for GraphOptions {
    fn default() -> Self {
        Self { longest_label: 20, attributes: true, result_types: true, data_flow: true, control_flow: false }
    }
}

/// An op and all that is inside it, in the DOT language.
pub fn graph(ir: &Ir, op: Op, options: GraphOptions) -> String {
    let names = Namer::whole(ir, op);
    let mut graph =
        Graph { ir, options, names, out: Writer::default(), count: 0, nodes: FxHashMap::default(), ops: Vec::new() };
    graph.out.text("digraph G {\n  compound = true;\n");
    graph.op(op, 1);
    for op in std::mem::take(&mut graph.ops) {
        graph.edges(op);
    }
    graph.out.into_string() + "}\n"
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Op(Op),
    Block(Block),
    Argument(Value),
}

struct Graph<'a> {
    ir: &'a Ir,
    options: GraphOptions,
    names: Namer,
    out: Writer,
    count: usize,
    nodes: FxHashMap<Item, usize>,
    /// The ops in the order of their nodes.
    ops: Vec<Op>,
}

/// Text that means itself in the label of a record.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '"' | '{' | '}' | '<' | '>' | '|' => [Some('\\'), Some(letter)],
        _ => [None, Some(if letter.is_control() { ' ' } else { letter })],
    };
    text.chars().flat_map(escape).flatten().collect::<String>().replace('&', "&amp;")
}

impl Graph<'_> {
    fn line(&mut self, depth: usize, text: impl std::fmt::Display) {
        self.out.display(format_args!("{:indent$}{text}\n", "", indent = 2 * depth));
    }

    fn node(&mut self, item: Item, depth: usize, attributes: impl std::fmt::Display) {
        self.count += 1;
        let number = self.count;
        self.nodes.insert(item, number);
        self.line(depth, format_args!("v{number} [{attributes}];"));
    }

    /// Opens a box, with an invisible node for its edges.
    fn open_cluster(&mut self, item: Item, depth: usize, label: &str) {
        self.count += 1;
        self.line(depth, format!("subgraph cluster_{} {{", self.count));
        self.node(item, depth + 1, "label = \" \", shape = plain");
        self.line(depth + 1, format_args!("label = \"{label}\";"));
    }

    fn shortened(&self, text: impl ToString) -> String {
        let text = text.to_string();
        match text.char_indices().nth(self.options.longest_label) {
            Some((end, _)) => escaped(&text[..end]) + "...",
            None => escaped(&text),
        }
    }

    fn name(&self, value: Value) -> String {
        let mut writer = Writer::default();
        self.names.write_value(&mut writer, value);
        writer.into_string()
    }

    fn result_field(&self, index: usize, value: Value) -> String {
        let ty = self.options.result_types.then(|| format!(" {}", self.shortened(self.ir.type_of(value))));
        format!("<result{index}> {}{}", self.name(value), ty.unwrap_or_default())
    }

    fn attribute_lines(&self, op: Op) -> String {
        let ir = self.ir;
        let declared = ir.definition(op).attributes.iter().zip(ir.attribute_slots(op));
        let declared = declared.filter_map(|(attribute, value)| Some((attribute.name, (*value)?)));
        let all = declared.chain(ir.discardable_attributes(op).iter().map(|&(name, value)| (name.as_str(), value)));
        let shown = all.filter(|_| self.options.attributes);
        shown.map(|(name, value)| format!("{}: {}\\l", escaped(name), self.shortened(value))).collect()
    }

    fn op(&mut self, op: Op, depth: usize) {
        let ir = self.ir;
        self.ops.push(op);
        let mut fields = vec![format!("{}\\l{}", escaped(ir.name(op)), self.attribute_lines(op))];
        if !ir.regions(op).is_empty() {
            self.open_cluster(Item::Op(op), depth, &fields[0]);
            ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).for_each(|block| self.block(block, depth + 1));
            return self.line(depth, "}");
        }
        let row = |cells: Vec<String>| (!cells.is_empty()).then(|| format!("{{{}}}", cells.join("|")));
        let operands = ir.operands(op).enumerate().map(|(index, it)| format!("<operand{index}> {}", self.name(it)));
        fields.splice(..0, row(operands.collect()));
        fields.extend(row(ir.results(op).enumerate().map(|(index, it)| self.result_field(index, it)).collect()));
        // Ops of one kind share a colour.
        let hue = ir.name(op).bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 997);
        let look = format!("fillcolor = \"0.{hue:03} 0.3 0.95\", shape = Mrecord, style = filled");
        self.node(Item::Op(op), depth, format_args!("label = \"{{{}}}\", {look}", fields.join("|")));
    }

    fn block(&mut self, block: Block, depth: usize) {
        self.open_cluster(Item::Block(block), depth, "");
        for argument in self.ir.arguments(block) {
            let label = self.result_field(0, argument);
            self.node(Item::Argument(argument), depth + 1, format_args!("label = \"{label}\", shape = Mrecord"));
        }
        self.ir.ops(block).for_each(|op| self.op(op, depth + 1));
        self.line(depth, "}");
    }

    /// The end of an edge: a field of a record if there is one, and else the node.
    fn end(&self, item: Item, port: Option<(&str, usize)>) -> Option<String> {
        let is_record = !matches!(item, Item::Op(op) if !self.ir.regions(op).is_empty());
        let port = port.filter(|_| is_record).map(|(kind, index)| format!(":{kind}{index}"));
        Some(format!("v{}{}", self.nodes.get(&item)?, port.unwrap_or_default()))
    }

    fn edge(&mut self, from: Option<String>, to: Option<String>, style: &str) {
        if let Some((from, to)) = from.zip(to) {
            self.line(1, format_args!("{from} -> {to} [style = {style}];"));
        }
    }

    fn edges(&mut self, op: Op) {
        let (ir, options) = (self.ir, self.options);
        for (index, operand) in ir.operands(op).enumerate().filter(|_| options.data_flow) {
            let (source, position) = match ir.definition_of(operand) {
                crate::ir::Definition::Result(source, position) => (Item::Op(source), position),
                crate::ir::Definition::Argument(..) => (Item::Argument(operand), 0),
            };
            let from = self.end(source, Some(("result", position)));
            self.edge(from, self.end(Item::Op(op), Some(("operand", index))), "solid");
        }
        let targets = ir.next_op(op).map(Item::Op).into_iter().chain(ir.successors(op).map(Item::Block));
        for target in targets.filter(|_| options.control_flow) {
            self.edge(self.end(Item::Op(op), None), self.end(target, None), "dashed");
        }
    }
}
