//! The checks that the traits of the prelude bring. They may assume that the op's counts and constraints hold.

use crate::diagnostic::Diagnostic;
use crate::ir::{AnyCastLike, Attribute, DYNAMIC, Ir, Name, Op, Traits, Type, TypeData, TypeList};

type Checked = Result<(), Diagnostic>;

/// An error at `op` unless `holds`.
#[inline]
pub fn require(ir: &Ir, op: Op, holds: bool, message: &str) -> Checked {
    if holds { Ok(()) } else { Err(ir.error(op, message)) }
}

/// Whether no two of the items differ.
#[inline]
pub fn all_equal<T: PartialEq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut items = items.into_iter();
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// The types that the transform of a `RangedTypesMatchWith` gives.
pub fn type_list(types: impl IntoIterator<Item = impl std::borrow::Borrow<Type>>) -> TypeList {
    types.into_iter().map(|ty| *ty.borrow()).collect()
}

#[inline]
fn all_types(ir: &Ir, op: Op) -> impl Iterator<Item = Type> + Clone {
    ir.operand_types(op).chain(ir.result_types(op))
}

fn shapes_agree(types: impl Iterator<Item = Type> + Clone) -> bool {
    all_equal(types.clone()) || types.clone().all(|left| types.clone().all(|right| left.has_compatible_shape(right)))
}

/// `SameOperandsAndResultType`. Shapes need only be compatible.
pub fn same_operands_and_result_type(ir: &Ir, op: Op) -> Checked {
    let types = all_types(ir, op);
    let encoding = |ty: Type| if let TypeData::Tensor { encoding, .. } = ty.data() { *encoding } else { None };
    let holds = all_equal(types.clone())
        || all_equal(types.clone().map(|ty| (ty.element(), encoding(ty)))) && shapes_agree(types);
    require(ir, op, holds, "requires the same type for all operands and results")
}

/// `SameTypeOperands`
pub fn same_type_operands(ir: &Ir, op: Op) -> Checked {
    require(ir, op, all_equal(ir.operand_types(op)), "requires all operands to have the same type")
}

/// `SameOperandsShape`
pub fn same_operands_shape(ir: &Ir, op: Op) -> Checked {
    require(ir, op, shapes_agree(ir.operand_types(op)), "requires the same shape for all operands")
}

/// `SameOperandsAndResultShape`
pub fn same_operands_and_result_shape(ir: &Ir, op: Op) -> Checked {
    let holds = !all_types(ir, op).any(Type::is_shaped) || shapes_agree(all_types(ir, op));
    require(ir, op, holds, "requires the same shape for all operands and results")
}

/// `SameOperandsElementType`
pub fn same_operands_element_type(ir: &Ir, op: Op) -> Checked {
    require(
        ir,
        op,
        all_equal(ir.operand_types(op).map(Type::element)),
        "requires the same element type for all operands",
    )
}

/// `SameOperandsAndResultElementType`
pub fn same_operands_and_result_element_type(ir: &Ir, op: Op) -> Checked {
    let holds = all_equal(all_types(ir, op).map(Type::element));
    require(ir, op, holds, "requires the same element type for all operands and results")
}

/// `SameOperandsAndResultRank`. Types without a rank agree with all.
pub fn same_operands_and_result_rank(ir: &Ir, op: Op) -> Checked {
    let holds = all_equal(all_types(ir, op).filter_map(|ty| Some(ty.shape()?.len())));
    require(ir, op, holds, "requires the same rank for all operands and results")
}

/// `ResultsAreFloatLike`
pub fn results_are_float_like(ir: &Ir, op: Op) -> Checked {
    let holds = ir.result_types(op).all(|ty| !ty.is_memref() && ty.element().is_float());
    require(ir, op, holds, "requires a floating point type")
}

/// `ResultsBroadcastableShape`
pub fn results_broadcastable_shape(ir: &Ir, op: Op) -> Checked {
    let mixes = all_types(ir, op).any(Type::is_vector) && all_types(ir, op).any(Type::is_tensor);
    require(ir, op, !mixes, "cannot broadcast vector with tensor")?;
    // The sizes of the broadcast, last dimension first.
    let mut sizes: Vec<i64> = Vec::new();
    for shape in ir.operand_types(op).filter_map(Type::shape) {
        sizes.resize(sizes.len().max(shape.len()), 1);
        for (size, &other) in sizes.iter_mut().zip(shape.iter().rev()) {
            *size = match (*size, other) {
                (size, 1) | (1, size) | (size, DYNAMIC) | (DYNAMIC, size) => size,
                (size, other) if size == other => size,
                _ => return Err(ir.error(op, "operands don't have broadcast-compatible shapes")),
            };
        }
    }
    let is_open = ir.operand_types(op).any(|ty| ty.is_shaped() && ty.shape().is_none());
    let fits = |shape: &[i64]| {
        (shape.len() == sizes.len() || is_open && shape.len() > sizes.len())
            && shape
                .iter()
                .rev()
                .zip(&sizes)
                .all(|(&found, &size)| found == size || found == DYNAMIC || size == DYNAMIC || is_open && size == 1)
    };
    let holds = ir.result_types(op).filter_map(Type::shape).all(fits);
    require(ir, op, holds, "result type is not broadcast compatible with the shapes of the operands")
}

/// `ConstantLike`
#[inline]
pub fn constant_like(ir: &Ir, op: Op) -> Checked {
    require(ir, op, ir.operands(op).len() == 0 && ir.results(op).len() == 1, "must have one result and no operands")
}

/// `Idempotent`
#[inline]
pub fn idempotent(ir: &Ir, op: Op) -> Checked {
    let holds = matches!(ir.operands(op).len(), 1 | 2) && ir.results(op).len() == 1;
    require(ir, op, holds, "must have one result and one or two operands to be idempotent")?;
    same_operands_and_result_type(ir, op)
}

/// `Involution`
#[inline]
pub fn involution(ir: &Ir, op: Op) -> Checked {
    let holds = ir.operands(op).len() == 1 && ir.results(op).len() == 1;
    require(ir, op, holds, "must have one result and one operand to be an involution")?;
    same_operands_and_result_type(ir, op)
}

/// `VariadicOfVariadic`: the attribute in `slot` cuts the operands of `group` into lists.
pub fn nested_sizes(ir: &Ir, op: Op, group: usize, slot: usize) -> Checked {
    let sizes = ir.attribute_slots(op)[slot].and_then(Attribute::as_dense_array);
    let total = sizes.and_then(|sizes| {
        sizes.integers().try_fold(0usize, |total, size| total.checked_add(usize::try_from(size).ok()?))
    });
    if total == Some(ir.operand_group(op, group).len()) {
        return Ok(());
    }
    let definition = ir.definition(op);
    let (attribute, operands) = (definition.attributes[slot].name, definition.operands.groups[group].name);
    Err(ir.error(op, format_args!("attribute '{attribute}' must hold sizes that add up to the size of '{operands}'")))
}

/// `Elementwise`
pub fn elementwise(ir: &Ir, op: Op) -> Checked {
    if all_equal(all_types(ir, op)) || !all_types(ir, op).any(Type::is_shaped) {
        return Ok(());
    }
    let message = "if a result is non-scalar, then at least one operand must be non-scalar";
    require(ir, op, ir.operand_types(op).any(Type::is_shaped), message)?;
    let message = "if an operand is non-scalar, then all results must be non-scalar";
    require(ir, op, ir.results(op).len() > 0 && ir.result_types(op).all(Type::is_shaped), message)?;
    let shaped = all_types(ir, op).filter(|ty| ty.is_shaped());
    let holds = all_equal(shaped.clone().map(|ty| std::mem::discriminant(ty.data()))) && shapes_agree(shaped);
    require(ir, op, holds, "all non-scalar operands/results must have the same shape and base type")
}

/// `HasParent` and `ParentOneOf`, given the full names. An unknown parent may be anything.
#[inline]
pub fn has_parent(ir: &Ir, op: Op, names: &[&str]) -> Checked {
    if ir.parent(op).is_some_and(|parent| names.contains(&ir.name(parent)) || ir.has_trait(parent, Traits::UNKNOWN)) {
        return Ok(());
    }
    let choice = if names.len() > 1 { "to be one of " } else { "" };
    Err(ir.error(op, format_args!("expects parent op {choice}'{}'", names.join(", "))))
}

/// `SingleBlockImplicitTerminator`, given the full name.
#[inline]
pub fn ends_with(ir: &Ir, op: Op, name: &str) -> Checked {
    let mut ends = ir.regions(op).iter().filter_map(|&region| ir.last_op(ir.entry_block(region)?));
    match ends.find(|&last| ir.name(last) != name) {
        Some(last) => {
            Err(ir.error(op, format_args!("expects regions to end with '{name}', found '{}'", ir.name(last))))
        }
        None => Ok(()),
    }
}

/// `NoRegionArguments`
pub fn no_region_arguments(ir: &Ir, op: Op) -> Checked {
    let mut entries = ir.regions(op).iter().filter_map(|&region| ir.entry_block(region));
    require(ir, op, entries.all(|entry| ir.arguments(entry).len() == 0), "region should have no arguments")
}

/// `Symbol`
pub fn symbol(ir: &Ir, op: Op) -> Checked {
    let definition = ir.definition(op);
    let Some(name) = ir.attribute(op, "sym_name") else {
        let is_optional =
            definition.attribute_slot("sym_name").is_some_and(|slot| definition.attributes[slot].optional);
        return require(ir, op, is_optional, "requires string attribute 'sym_name'");
    };
    require(
        ir,
        op,
        name.as_bytes().is_some_and(|name| name.is_ascii() || str::from_utf8(name).is_ok()),
        "requires string attribute 'sym_name'",
    )?;
    let visibility = ir.attribute(op, "sym_visibility").map_or(Some("public"), Attribute::as_str);
    let is_known = matches!(visibility, Some("public" | "private" | "nested"));
    require(ir, op, is_known, r#"visibility expected to be one of ["public", "private", "nested"]"#)?;
    let in_table = ir.parent(op).is_none_or(|parent| ir.might_have_trait(parent, Traits::SYMBOL_TABLE));
    require(ir, op, in_table, "symbol's parent must have the SymbolTable trait")
}

/// `SymbolTable`
pub fn symbol_table(ir: &Ir, op: Op) -> Checked {
    let body = if let &[region] = ir.regions(op) { ir.single_block(region) } else { None };
    let body = body.ok_or_else(|| ir.error(op, "with a 'SymbolTable' must have exactly one region with one block"))?;
    let Some((first, second)) = ir.repeated_symbol(body) else { return Ok(()) };
    let name = ir.symbol_name(second).map(Name::as_str).unwrap_or_default();
    let error = ir.plain_error(second, format_args!("redefinition of symbol named '{name}'"));
    Err(error.with_note(ir.place(ir.location(first)), "see existing symbol definition here"))
}

/// `CastOpInterface`
pub fn cast(ir: &Ir, op: Op) -> Checked {
    require(ir, op, ir.results(op).len() > 0, "expected at least one result for cast operation")?;
    if ir.interface::<AnyCastLike>(op).is_none_or(|cast| cast.is_valid(ir)) {
        return Ok(());
    }
    let list = |types: Vec<String>| format!("type{} {}", if types.len() == 1 { "" } else { "s" }, types.join(", "));
    let quoted = |ty| format!("'{ty}'");
    let (inputs, outputs) =
        (list(ir.operand_types(op).map(quoted).collect()), list(ir.result_types(op).map(quoted).collect()));
    Err(ir.error(op, format_args!("operand {inputs} and result {outputs} are cast incompatible")))
}

/// `FunctionOpInterface`
pub fn function(ir: &Ir, op: Op) -> Checked {
    let Some((inputs, results)) = ir.attribute(op, "function_type").and_then(|ty| ty.as_type()?.signature()) else {
        return Err(ir.error(op, "requires a function type in attribute 'function_type'"));
    };
    let (of_inputs, of_results) = (ir.attribute(op, "arg_attrs"), ir.attribute(op, "res_attrs"));
    for (list, kind, count) in [(of_inputs, "argument", inputs.len()), (of_results, "result", results.len())] {
        let Some(list) = list.and_then(Attribute::as_array) else { continue };
        if list.len() != count {
            return Err(ir.error(
                op,
                format_args!("expects {kind} attribute array to have {count} elements, got {}", list.len()),
            ));
        }
        let mut entries = list.iter().flat_map(|attributes| attributes.as_dictionary().unwrap_or_default());
        if entries.any(|(name, _)| !name.as_str().contains('.')) {
            return Err(ir.error(op, format_args!("{kind}s may only have dialect attributes")));
        }
    }
    let Some(entry) = ir.regions(op).first().and_then(|&body| ir.entry_block(body)) else {
        let visibility = ir.attribute(op, "sym_visibility").and_then(Attribute::as_str);
        return require(
            ir,
            op,
            visibility.is_some_and(|it| it != "public"),
            "symbol declaration cannot have public visibility",
        );
    };
    if ir.arguments(entry).len() != inputs.len() {
        return Err(
            ir.error(op, format_args!("entry block must have {} arguments to match function signature", inputs.len()))
        );
    }
    match ir.argument_types(entry).zip(inputs).enumerate().find(|&(_, (found, &wanted))| found != wanted) {
        Some((index, (found, wanted))) => Err(ir.error(
            op,
            format_args!(
                "type of entry block argument #{index}('{found}') must match the type of the corresponding argument \
                 in function signature('{wanted}')"
            ),
        )),
        None => Ok(()),
    }
}

/// `InferTypeOpInterface`, for an op that computes its result types.
pub fn inferred_result_types(ir: &Ir, op: Op) -> Checked {
    let mut state = ir.state_of(op);
    state.regions = ir.regions(op).into();
    require(ir, op, state.infer_result_types(ir), "failed to infer returned types")?;
    let holds = ir.result_types(op).eq(state.result_types);
    require(ir, op, holds, "inferred type(s) are incompatible with return type(s) of operation")
}
