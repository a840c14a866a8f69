//! Runs the statements.
//!
//! A record is built in two steps. First its classes and its body leave one unevaluated expression in each field,
//! with the scope that it was written in. Then each field is evaluated, on demand. So a field that refers to
//! another sees the last `let` of it, which is TableGen's late binding, and no class is ever copied.

mod expressions;
mod instances;
mod operators;
mod scope;

use rustc_hash::FxHashMap;

use self::scope::Scope;
use crate::ast::{Binding, Class, Statement};
use crate::symbols::{Symbol, Symbols};
use crate::value::{Data, RecordId, Value};
use crate::{Diagnostic, Records};

type Evaluated<T = Value> = Result<T, Diagnostic>;

/// The `let`s around a statement, outermost first.
type Lets<'a> = Vec<(&'a Binding, Scope<'a>)>;

struct Evaluator<'a> {
    records: Records,
    classes: FxHashMap<Symbol, (&'a Class, Scope<'a>, Lets<'a>)>,
    variables: FxHashMap<Symbol, Value>,
    /// A class with the same arguments gives the same anonymous record.
    instances: FxHashMap<(Symbol, Vec<Value>), RecordId>,
    lets: Lets<'a>,
    anonymous_count: usize,
    depth: usize,
}

pub(crate) fn evaluate(statements: &[Statement], symbols: Symbols) -> Evaluated<Records> {
    let mut evaluator = Evaluator {
        records: Records { symbols, records: Vec::new(), by_name: FxHashMap::default() },
        classes: FxHashMap::default(),
        variables: FxHashMap::default(),
        instances: FxHashMap::default(),
        lets: Vec::new(),
        anonymous_count: 0,
        depth: 0,
    };
    evaluator.statements(statements, Scope::default(), true)?;
    Ok(evaluator.records)
}

impl<'a> Evaluator<'a> {
    fn text(&self, symbol: Symbol) -> &str {
        self.records.symbols.text(symbol)
    }

    fn statements(&mut self, statements: &'a [Statement], mut scope: Scope<'a>, is_top: bool) -> Evaluated<()> {
        for statement in statements {
            match statement {
                Statement::Class(class) => self.class(class, &scope)?,
                Statement::Def { name, span, body } => self.def(name.as_ref(), *span, body, &scope)?,
                Statement::Defvar(Binding { name, value }) => {
                    let value = self.value(value, &scope)?;
                    if !is_top {
                        scope = scope.with_value(name.symbol, value);
                    } else if self.variables.insert(name.symbol, value).is_some() {
                        return Err(Diagnostic::error(
                            name.span,
                            format!("'{}' is already defined", self.text(name.symbol)),
                        ));
                    }
                }
                Statement::Let(bindings, body) => {
                    let outer = self.lets.len();
                    self.lets.extend(bindings.iter().map(|binding| (binding, scope.clone())));
                    self.statements(body, scope.clone(), false)?;
                    self.lets.truncate(outer);
                }
                Statement::Foreach(Binding { name, value }, body) => {
                    let Data::List(items) = self.value(value, &scope)?.data else {
                        return Err(Diagnostic::error(value.span, "expected a list"));
                    };
                    for item in items.iter() {
                        self.statements(body, scope.with_value(name.symbol, item.clone()), false)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn class(&mut self, class: &'a Class, scope: &Scope<'a>) -> Evaluated<()> {
        class.body.parents.iter().try_for_each(|parent| self.find_class(parent.class).map(drop))?;
        match self.classes.insert(class.name.symbol, (class, scope.clone(), self.lets.clone())) {
            Some((earlier, ..))
                if !earlier.parameters.is_empty()
                    || !earlier.body.items.is_empty()
                    || !earlier.body.parents.is_empty() =>
            {
                let message = format!("class '{}' is already defined", self.text(class.name.symbol));
                Err(Diagnostic::error(class.name.span, message).with_note(earlier.name.span, "first defined here"))
            }
            _ => Ok(()),
        }
    }
}
