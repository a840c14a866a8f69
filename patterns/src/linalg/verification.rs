//! Checks that operands, maps and bodies fit together.

use foldry::prelude::*;
use foldry::verify::traits::require;
use smallvec::SmallVec;

use super::{FillOp, GenericOp, IndexOp, YieldOp, body, body_type, indexed_shape, is_indexed};

fn verify_structure(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    let (types, outputs) = (ir.operand_types(op), ir.operand_group(op, 1).map(|output| ir.type_of(output)));
    require(ir, op, outputs.clone().all(is_indexed), "expected that each output is a tensor or a memref")?;
    let is_pure = types.len() == 0 || types.clone().any(Type::is_tensor) != types.clone().any(Type::is_memref);
    require(ir, op, is_pure, "expected to have pure tensor or buffer semantics")?;
    let is_ranked = types.clone().all(|ty| !is_indexed(ty) || ty.shape().is_some());
    require(ir, op, is_ranked, "expected each tensor or memref operand to have a rank")?;
    let has_results = outputs.filter(|ty| ty.is_tensor()).eq(ir.result_types(op));
    require(ir, op, has_results, "expected one result of the same type for each tensor output")?;
    let arguments = ir.argument_types(body(ir, op));
    require(ir, op, arguments.len() == types.len(), "expected as many region arguments as input and output operands")?;
    match arguments.zip(types.map(body_type)).enumerate().find(|(_, (found, wanted))| found != wanted) {
        Some((index, (found, wanted))) => {
            let wanted = format_args!("element or self type of the corresponding operand ('{wanted}')");
            Err(ir.error(op, format_args!("expected type of bb argument #{index} ('{found}') to match {wanted}")))
        }
        None => Ok(()),
    }
}

impl GenericOp {
    fn verify_maps(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, loops) = (self.op(), self.iterator_types(ir).len());
        let (maps, operands) = (self.indexing_maps(ir).len(), ir.operands(op).len());
        if maps != operands {
            let message = format_args!(
                "expected the number of indexing_map ({maps}) to be equal to the number of input/output operands ({operands})"
            );
            return Err(ir.error(op, message));
        }
        for (index, ty) in ir.operand_types(op).enumerate() {
            let (map, rank) = (self.indexing_map(ir, index), indexed_shape(ty).len());
            let message = if map.symbols > 0 {
                format!("unexpected symbols in indexing_map #{index}")
            } else if map.dimensions != loops {
                format!("expected indexing_map #{index} to have {loops} dim(s) to match the number of loops")
            } else if map.results.len() != rank {
                format!("expected operand #{index} rank ({rank}) to match the result rank of its indexing_map")
            } else {
                continue;
            };
            return Err(ir.error(op, message));
        }
        Ok(())
    }

    /// Looks at the first and the last point of the loop nest, if those are known.
    fn verify_bounds(self, ir: &Ir) -> Result<(), Diagnostic> {
        let op = self.op();
        let Some(ranges) = self.loop_ranges(ir).into_iter().collect::<Option<SmallVec<[i64; 4]>>>() else {
            return Err(ir.error(op, "invalid indexing maps are non-invertible: a loop indexes no dimension directly"));
        };
        if ranges.contains(&DYNAMIC) {
            return Ok(());
        }
        let (first, last): (SmallVec<[i64; 4]>, SmallVec<[i64; 4]>) = ranges.iter().map(|range| (0, range - 1)).unzip();
        for (operand, ty) in ir.operand_types(op).enumerate() {
            let indices = self.indexing_map(ir, operand).results.iter().zip(indexed_shape(ty)).enumerate();
            for (dimension, (index, &size)) in indices.filter(|&(_, (_, &size))| size > 0) {
                if index.as_dimension().is_some_and(|counter| last[counter] == size - 1) {
                    continue;
                }
                let Some((start, end)) = index.evaluate(&first, &[]).zip(index.evaluate(&last, &[])) else { continue };
                let (needed, is_exact) = (start.max(end).saturating_add(1), index.as_dimension().is_some());
                if start.min(end) < 0 {
                    return Err(ir.error(
                        op,
                        format_args!(
                            "unexpected result less than 0 at expression #{dimension} in indexing_map #{operand}"
                        ),
                    ));
                }
                if needed > size || is_exact && needed != size {
                    let relation = if is_exact { "" } else { "greater than or equal to " };
                    let place =
                        format_args!("inferred input/output operand #{operand} has shape's dimension #{dimension}");
                    return Err(ir.error(op, format_args!("{place} to be {relation}{needed}, but found {size}")));
                }
            }
        }
        Ok(())
    }
}

impl Verify for GenericOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_structure(ir, self.op())?;
        self.verify_maps(ir)?;
        self.verify_bounds(ir)
    }
}

impl Verify for FillOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let op = self.op();
        require(
            ir,
            op,
            self.inputs(ir).len() == 1 && self.outputs(ir).len() == 1,
            "expected op with 1 input and 1 output",
        )?;
        let (value, element) = (ir.type_of(ir.operand(op, 0)), ir.type_of(ir.operand(op, 1)).element());
        require(ir, op, !is_indexed(value), "expected op with scalar input")?;
        if value != element {
            let message =
                format_args!("expected fill value type ('{value}') to match output element type ('{element}')");
            return Err(ir.error(op, message));
        }
        verify_structure(ir, op)?;
        // The custom form has no place for another body.
        let body = body(ir, op);
        let fills =
            ir.first_op(body).is_some_and(|it| ir.is::<YieldOp>(it) && ir.operands(it).eq([ir.argument(body, 0)]));
        require(ir, op, fills, "expected a body that only yields its input")
    }
}

/// The loop nest around an op, or `None` if that is an unknown op, which may be one.
fn structured_parent(ir: &Ir, op: Op) -> Result<Option<Op>, Diagnostic> {
    if ir.parent(op).is_some_and(|parent| ir.has_trait(parent, Traits::UNKNOWN)) {
        return Ok(None);
    }
    let parent = ir.parent(op).filter(|&parent| ir.is::<GenericOp>(parent) || ir.is::<FillOp>(parent));
    parent.map(Some).ok_or_else(|| ir.error(op, "expected parent op with LinalgOp interface"))
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let Some(parent) = structured_parent(ir, self.op())? else { return Ok(()) };
        let (op, outputs) = (self.op(), ir.operand_group(parent, 1));
        let (found, wanted) = (ir.operands(op).len(), outputs.len());
        if found != wanted {
            let wanted = format_args!("the number of inits / outs operands of the enclosing LinalgOp ({wanted})");
            return Err(ir.error(op, format_args!("expected number of yield values ({found}) to match {wanted}")));
        }
        let mut pairs = ir.operand_types(op).zip(outputs.map(|output| body_type(ir.type_of(output)))).zip(1..);
        match pairs.find(|((found, wanted), _)| found != wanted) {
            Some(((found, wanted), number)) => {
                let wanted = format_args!("the element type of the enclosing linalg.generic op ('{wanted}')");
                Err(ir.error(op, format_args!("type of yield operand {number} ('{found}') doesn't match {wanted}")))
            }
            None => Ok(()),
        }
    }
}

impl Verify for IndexOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let Some(parent) = structured_parent(ir, self.op())? else { return Ok(()) };
        let dim = self.dim(ir);
        let loops = match ir.cast::<GenericOp>(parent) {
            Some(generic) => generic.iterator_types(ir).len(),
            None => ir.operand_types(parent).last().map_or(0, |output| indexed_shape(output).len()),
        };
        if usize::try_from(dim).is_ok_and(|dim| dim < loops) {
            return Ok(());
        }
        let message = format_args!(
            "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"
        );
        Err(ir.error(self.op(), message))
    }
}
