//! What changes outside the bodies of functions: their types, and the globals that hold constants.

use foldry::prelude::*;
use rustc_hash::FxHashMap;

use super::any_layout;
use crate::bufferization::{BoundaryLayout, Options, argument_attribute};
use crate::func::FuncOp;
use crate::memref::{self, GlobalOp};

const LAYOUT: &str = "bufferization.buffer_layout";

/// Gives a function the type that it has while nothing is known of its body.
pub fn convert_signature(ir: &mut Ir, function: FuncOp, options: &Options) -> Result<(), Diagnostic> {
    let (op, (inputs, outputs)) = (function.op(), function.signature(ir));
    let convert = |ty: Type| match options.function_boundary_type_conversion {
        _ if !ty.is_tensor() => ty,
        BoundaryLayout::Identity => memref::with_layout(ty, None, None),
        BoundaryLayout::Infer | BoundaryLayout::FullyDynamic => any_layout(ty, None),
    };
    let input = |(index, &ty): (usize, &Type)| {
        let Some(layout) = argument_attribute(ir, op, index, LAYOUT).filter(|_| ty.is_tensor()) else {
            return Ok(convert(ty));
        };
        let (rank, is_identity) = match layout.data() {
            AttributeData::AffineMap(map) => (Some(map.dimensions), map.is_identity()),
            AttributeData::Strided(strides, _) => (Some(strides.len()), false),
            _ => (None, false),
        };
        if rank.is_none() || rank != ty.shape().map(<[i64]>::len) {
            return Err(ir.error(op, format_args!("has a '{LAYOUT}' on argument {index} that is no layout for '{ty}'")));
        }
        Ok(memref::with_layout(ty, (!is_identity).then_some(layout), None))
    };
    let inputs: TypeList = inputs.iter().enumerate().map(input).collect::<Result<_, _>>()?;
    let ty = Type::function(inputs, outputs.iter().copied().map(convert));
    ir.set_attribute(op, "function_type", Some(Attribute::of_type(ty)));
    Ok(())
}

/// Takes the attributes that steer bufferization off the arguments of a function.
pub fn drop_hints(ir: &mut Ir, function: FuncOp) {
    if let Some(dictionaries) = function.arg_attrs(ir) {
        let is_kept = |entry: &NamedAttribute| ![LAYOUT, "bufferization.writable"].contains(&entry.0.as_str());
        let kept = |all: &Attribute| all.as_dictionary().into_iter().flatten().copied().filter(is_kept);
        let has_any = dictionaries.iter().flat_map(kept).next().is_some();
        let dictionaries = dictionaries.iter().map(|all| Attribute::dictionary(kept(all)));
        ir.set_attribute(function.op(), "arg_attrs", has_any.then(|| Attribute::array(dictionaries)));
    }
}

/// Makes one `memref.global` in each module for each of its tensor constants.
pub struct Globals {
    options: Options,
    pub names: FxHashMap<(Op, Attribute), Name>,
    next_suffix: usize,
}

impl Globals {
    pub fn new(options: Options) -> Self {
        Self { options, names: FxHashMap::default(), next_suffix: 0 }
    }

    pub fn add(&mut self, ir: &mut Ir, constant: Op) {
        let Some(key @ (module, value)) = Self::key(ir, constant).filter(|key| !self.names.contains_key(key)) else {
            return;
        };
        let (ty, body) = (ir.type_of(ir.result(constant, 0)), ir.entry_block(ir.regions(module)[0]));
        let Some(body) = body.filter(|_| ty.has_static_shape()) else { return };
        let sizes: Vec<String> = ty.shape().into_iter().flatten().map(i64::to_string).collect();
        let stem = format!("__constant_{}x{}", sizes.join("x"), ty.element());
        let mut name = Name::new(&stem);
        while ir.symbol_in(module, name).is_some() {
            name = Name::new(&format!("{stem}_{}", self.next_suffix));
            self.next_suffix += 1;
        }
        let mut state = GlobalOp::state(name, memref::with_layout(ty, None, None));
        state.location = ir.location(constant);
        let given = [
            ("sym_visibility", Attribute::string("private")),
            ("initial_value", value),
            ("constant", Attribute::unit()),
        ];
        for (name, value) in given.into_iter().chain(self.options.alignment().map(|bytes| ("alignment", bytes))) {
            state.set_attribute(name, value);
        }
        ir.create(ir.start_of(body), &mut state);
        self.names.insert(key, name);
    }

    /// The module around a constant op, and its value.
    pub fn key(ir: &Ir, constant: Op) -> Option<(Op, Attribute)> {
        ir.ancestors(constant).find(|&outer| ir.is::<ModuleOp>(outer)).zip(ir.constant_value(constant))
    }
}
