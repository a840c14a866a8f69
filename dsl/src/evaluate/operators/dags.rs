//! Operators on dags.

use crate::evaluate::{Evaluated, Evaluator, error};
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::strings::Name;
use crate::store::types::Type;
use crate::store::value::{DagEntry, DagId, Data, Value};

impl Evaluator<'_> {
    /// `!getdagop` and `!getdagarg`. An argument of another type reads as `?`.
    pub(super) fn dag_part(&mut self, operator: Operator, ty: Type, values: &[Value], span: Span) -> Evaluated {
        let dag = self.dag(values[0])?;
        if operator == Operator::GetDagOp {
            return self.convert(self.heap()[dag][0].value, ty);
        }
        let argument = self.heap()[dag][self.entry_position(dag, values[1])?].value;
        Ok(self.converted(argument, ty).unwrap_or(Data::Unset.at(span)))
    }

    pub(super) fn dag_operation(&mut self, operator: Operator, values: &[Value], span: Span) -> Evaluated<Data> {
        let entries = match operator {
            Operator::Con => self.concatenate_dags(values, span)?,
            Operator::Dag => self.zip_dag(values, span)?,
            _ => {
                let dag = self.dag(values[0])?;
                let at = match operator {
                    Operator::GetDagOpName | Operator::SetDagOp | Operator::SetDagOpName => 0,
                    _ => self.entry_position(dag, values[1])?,
                };
                if let Operator::GetDagOpName | Operator::GetDagName = operator {
                    let text = |name: Name| Data::string(self.heap().strings.text(name.symbol));
                    return Ok(self.heap()[dag][at].name.map_or(Data::Unset, text));
                }
                let (mut entries, new) = (self.heap()[dag].to_vec(), values[values.len() - 1]);
                match operator {
                    Operator::SetDagOp => {
                        entries[at] = self.record(new).map(|_| DagEntry { value: new, name: None })?
                    }
                    Operator::SetDagArg => entries[at].value = new,
                    _ => entries[at].name = self.entry_name(new)?,
                }
                entries
            }
        };
        Ok(self.records.heap.dag(&entries))
    }

    fn entry_name(&mut self, name: Value) -> Evaluated<Option<Name>> {
        if name.is_unset() {
            return Ok(None);
        }
        let text = self.string(name)?;
        Ok(Some(Name { symbol: self.records.heap.strings.intern_text(text), span: name.span }))
    }

    /// The entry that a name or the index of an argument stands for.
    fn entry_position(&self, dag: DagId, key: Value) -> Evaluated<usize> {
        let arguments = &self.heap()[dag][1..];
        let position = if let Data::String(wanted, _) = key.data {
            let wanted = &self.heap().strings[wanted];
            let found =
                arguments.iter().position(|entry| entry.name.is_some_and(|name| self.text(name.symbol) == wanted));
            found.ok_or_else(|| error(key.span, format!("the dag has no argument '${wanted}'")))
        } else {
            let index = self.int(key)?;
            let inside = usize::try_from(index).ok().filter(|&index| index < arguments.len());
            inside.ok_or_else(|| error(key.span, format!("a dag of length {} has no index {index}", arguments.len())))
        };
        Ok(position? + 1)
    }

    fn concatenate_dags(&self, dags: &[Value], span: Span) -> Evaluated<Vec<DagEntry>> {
        let mut entries = self.heap()[self.dag(dags[0])?].to_vec();
        for &dag in &dags[1..] {
            let more = &self.heap()[self.dag(dag)?];
            match (entries[0].value.data, more[0].value.data) {
                (Data::Open(open), _) | (_, Data::Open(open)) => return Err(self.needs(open)),
                (Data::Unset, _) => entries[0].value = more[0].value,
                (_, Data::Unset) => {}
                (ours, theirs) if self.heap().equal(ours, theirs) => {}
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
        let [arguments, names] = [values[1], values[2]].map(|list| (!list.is_unset()).then(|| self.list(list)));
        let (arguments, names) = (arguments.transpose()?, names.transpose()?);
        let count = match [arguments, names].map(|list| list.map(|list| self.heap()[list].len())) {
            [Some(arguments), Some(names)] if arguments != names => {
                let message = format!("the lists of arguments and names have lengths {arguments} and {names}");
                return Err(error(span, message));
            }
            [Some(count), _] | [_, Some(count)] => count,
            [None, None] => return Err(self.is_not(values[1], "a list")),
        };
        let mut entries = vec![DagEntry { value: values[0], name: None }];
        for at in 0..count {
            let name = names.map(|names| self.entry_name(self.heap()[names][at])).transpose()?.flatten();
            let unset = Data::Unset.at(name.map_or(span, |name| name.span));
            entries.push(DagEntry { value: arguments.map_or(unset, |all| self.heap()[all][at]), name });
        }
        Ok(entries)
    }
}
