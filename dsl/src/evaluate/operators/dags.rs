//! Operators on dags.

use crate::Span;
use crate::ast::Name;
use crate::evaluate::{Evaluated, Evaluator, error};
use crate::operator::Operator;
use crate::types::Type;
use crate::value::{DagEntry, Data, Items, Value};

impl Evaluator<'_> {
    /// `!getdagop` and `!getdagarg`. An argument of another type reads as `?`.
    pub(super) fn dag_part(&mut self, operator: Operator, ty: &Type, values: &[Value], span: Span) -> Evaluated {
        let entries = values[0].dag()?;
        if operator == Operator::GetDagOp {
            return self.convert(entries[0].value.clone(), ty);
        }
        let argument = &entries[self.entry_position(entries, &values[1])?].value;
        Ok(self.converted(argument, ty).unwrap_or(Data::Unset.at(span)))
    }

    pub(super) fn dag_operation(&mut self, operator: Operator, values: &[Value], span: Span) -> Evaluated<Data> {
        let entries = match operator {
            Operator::Con => self.concatenate_dags(values, span)?,
            Operator::Dag => self.zip_dag(values, span)?,
            _ => {
                let entries = values[0].dag()?;
                let at = match operator {
                    Operator::GetDagOpName | Operator::SetDagOp | Operator::SetDagOpName => 0,
                    _ => self.entry_position(entries, &values[1])?,
                };
                if let Operator::GetDagOpName | Operator::GetDagName = operator {
                    let text = |name: Name| Data::string(self.records.symbols.text(name.symbol).clone());
                    return Ok(entries[at].name.map_or(Data::Unset, text));
                }
                let (mut entries, new) = (entries.to_vec(), &values[values.len() - 1]);
                match operator {
                    Operator::SetDagOp => {
                        entries[at] = new.record().map(|_| DagEntry { value: new.clone(), name: None })?
                    }
                    Operator::SetDagArg => entries[at].value = new.clone(),
                    _ => entries[at].name = self.entry_name(new)?,
                }
                entries
            }
        };
        Ok(Data::Dag(Items::new(entries)))
    }

    fn entry_name(&mut self, name: &Value) -> Evaluated<Option<Name>> {
        if name.data == Data::Unset {
            return Ok(None);
        }
        Ok(Some(Name { symbol: self.records.symbols.intern(name.string()?), span: name.span }))
    }

    /// The entry that a name or the index of an argument stands for.
    fn entry_position(&self, entries: &[DagEntry], key: &Value) -> Evaluated<usize> {
        let arguments = &entries[1..];
        let position = if let Data::String(wanted, _) = &key.data {
            let found =
                arguments.iter().position(|entry| entry.name.is_some_and(|name| self.text(name.symbol) == &**wanted));
            found.ok_or_else(|| error(key.span, format!("the dag has no argument '${wanted}'")))
        } else {
            let index = key.int()?;
            let inside = usize::try_from(index).ok().filter(|&index| index < arguments.len());
            inside.ok_or_else(|| error(key.span, format!("a dag of length {} has no index {index}", arguments.len())))
        };
        Ok(position? + 1)
    }

    fn concatenate_dags(&self, dags: &[Value], span: Span) -> Evaluated<Vec<DagEntry>> {
        let mut entries = dags[0].dag()?.to_vec();
        for dag in &dags[1..] {
            let more = dag.dag()?;
            match (&entries[0].value.data, &more[0].value.data) {
                (Data::Open(open), _) | (_, Data::Open(open)) => return Err(open.fault()),
                (Data::Unset, _) => entries[0].value = more[0].value.clone(),
                (ours, theirs) if ours == theirs || *theirs == Data::Unset => {}
                (ours, theirs) => {
                    let (ours, theirs) = (self.describe(ours), self.describe(theirs));
                    return Err(error(span, format!("cannot join dags whose operators are {ours} and {theirs}")));
                }
            }
            entries[0].name = entries[0].name.or(more[0].name);
            self.allow(entries.len() + more.len(), span)?;
            entries.extend_from_slice(&more[1..]);
        }
        Ok(entries)
    }

    /// `!dag(operator, arguments, names)`, where either list may be `?`.
    fn zip_dag(&mut self, values: &[Value], span: Span) -> Evaluated<Vec<DagEntry>> {
        let [arguments, names] = [&values[1], &values[2]].map(|list| (list.data != Data::Unset).then(|| list.list()));
        let (arguments, names) = (arguments.transpose()?, names.transpose()?);
        let count = match (arguments, names) {
            (Some(arguments), Some(names)) if arguments.len() != names.len() => {
                let (arguments, names) = (arguments.len(), names.len());
                return Err(error(
                    span,
                    format!("the lists of arguments and names have lengths {arguments} and {names}"),
                ));
            }
            (Some(list), _) | (_, Some(list)) => list.len(),
            (None, None) => return Err(values[1].is_not("a list")),
        };
        let mut entries = vec![DagEntry { value: values[0].clone(), name: None }];
        for at in 0..count {
            let name = names.map(|names| self.entry_name(&names[at])).transpose()?.flatten();
            let unset = || Data::Unset.at(name.map_or(span, |name| name.span));
            entries.push(DagEntry { value: arguments.map_or_else(unset, |all| all[at].clone()), name });
        }
        Ok(entries)
    }
}
