//! Runs statements: loops, conditions, `def` and `defm`.

use super::{Cell, Defm, Evaluated, Evaluator, Frame, error, waiting};
use crate::ast::{Assignment, Check, Def, Instantiation, Local, Statement, Variable};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::store::strings::Text;
use crate::store::value::{Data, Value};

impl<'a> Evaluator<'a> {
    /// Runs an outermost statement.
    pub fn run(&mut self, statement: &'a Statement, local_count: u32) -> Evaluated<()> {
        let frame = self.new_frame(local_count, None);
        self.statement(statement, frame)?;
        self.cells.clear();
        Ok(())
    }

    /// Gives what to pass to [`Self::pop_lets`].
    pub fn push_lets(&mut self, assignments: &'a [Assignment], frame: Frame) -> usize {
        self.lets.extend(assignments.iter().map(|assignment| (assignment, frame)));
        self.lets.len() - assignments.len()
    }

    pub fn pop_lets(&mut self, outer: usize) {
        self.lets.truncate(outer);
    }

    fn statements(&mut self, statements: &'a [Statement], frame: Frame) -> Evaluated<()> {
        statements.iter().try_for_each(|statement| self.statement(statement, frame))
    }

    fn statement(&mut self, statement: &'a Statement, frame: Frame) -> Evaluated<()> {
        self.steps += 1;
        match statement {
            Statement::Def(def) => self.def(def, frame)?,
            Statement::Defm(defm) => self.defm(defm, frame)?,
            Statement::Defvar(variable) => self.defvar(variable, frame),
            Statement::Check(check) => self.check(check, frame)?,
            Statement::Let(assignments, body) => {
                let outer = self.push_lets(assignments, frame);
                self.statements(body, frame)?;
                self.pop_lets(outer);
            }
            Statement::If(condition, [then, otherwise]) => {
                let branch = if self.holds(condition, frame)? { then } else { otherwise };
                self.statements(branch, frame)?;
            }
            Statement::Foreach(variable, body) => {
                let list = self.value(&variable.value, frame)?;
                let list = if let Data::Int(_) = list.data { self.records.heap.list([list]) } else { self.list(list)? };
                for at in 0..self.heap()[list].len() {
                    self.spend(1, variable.value.span)?;
                    *self.cell(frame.cell(variable.local)) = Cell::Done(self.heap()[list][at]);
                    self.statements(body, frame)?;
                }
            }
            // These take effect as they are resolved.
            Statement::Class(_) | Statement::Multiclass(_) | Statement::Defset(..) | Statement::Deftype(..) => {}
        }
        Ok(())
    }

    pub(super) fn defvar(&mut self, variable: &'a Variable, frame: Frame) {
        *self.cell(frame.cell(variable.local)) = Cell::Waiting(&variable.value, frame);
    }

    pub(super) fn check(&mut self, Check { condition, message }: &Check, frame: Frame) -> Evaluated<()> {
        if let Some(condition) = condition
            && self.holds(condition, frame)?
        {
            return Ok(());
        }
        let value = self.value(message, frame)?;
        let text = if let Data::String(text, _) = value.data {
            self.heap().strings[text].into()
        } else {
            self.records.repr(value)
        };
        if let Some(condition) = condition {
            return Err(error(condition.span, format!("assertion failed: {text}")));
        }
        self.spend(5 + text.len() / limits::BYTES_PER_VALUE, message.span)?;
        self.records.dumps.push(Diagnostic::warning(message.span, text));
        Ok(())
    }

    pub(super) fn anonymous_name(&mut self) -> Text {
        self.anonymous_count += 1;
        self.records.heap.strings.format(format_args!("anonymous_{}", self.anonymous_count - 1))
    }

    /// Puts the `NAME` of the multiclass before a name, if it has to be.
    fn prefixed(&mut self, name: Text, def: &Def, frame: Frame) -> Evaluated<Text> {
        if !def.needs_prefix {
            return Ok(name);
        }
        let prefix = self.force(frame.cell(Local(0)), def.span)?;
        let prefix = self.string(prefix)?;
        let name = self.records.heap.strings.join(prefix, name);
        self.made(Data::string(name), def.span).map(|_| name)
    }

    fn written_name(&mut self, def: &Def, frame: Frame) -> Evaluated<Option<Text>> {
        def.name.as_ref().map(|name| self.value(name, frame).and_then(|name| self.text_of(name))).transpose()
    }

    fn def(&mut self, def: &'a Def, frame: Frame) -> Evaluated<()> {
        let name = self.written_name(def, frame)?.map(|name| self.prefixed(name, def, frame)).transpose()?;
        let slot = self.build_def(name, def, frame)?;
        self.sets.iter_mut().for_each(|set| set.push(Data::Record(slot).at(def.span)));
        self.spend(self.sets.len(), def.span)
    }

    fn defm(&mut self, defm: &'a Def, frame: Frame) -> Evaluated<()> {
        let name = self.written_name(defm, frame)?.unwrap_or_else(|| self.anonymous_name());
        let name = Data::string(self.prefixed(name, defm, frame)?).at(defm.span);
        let parents = &defm.body.parents;
        let first_class = parents.partition_point(|parent| !self.template(parent.template).is_class);
        let (multiclasses, classes) = parents.split_at(first_class);
        let lets = std::mem::take(&mut self.lets);
        self.defms.push(Defm { span: defm.span, classes, frame, lets: lets.as_slice().into() });
        for multiclass in multiclasses {
            self.expand(multiclass, name, frame)
                .map_err(|fault| fault.within(defm.extent, defm.span, "instantiated by this defm".into()))?;
        }
        self.defms.pop();
        self.lets = lets;
        Ok(())
    }

    fn expand(&mut self, multiclass: &'a Instantiation, name: Value, outer: Frame) -> Evaluated<()> {
        let (syntax, frame) = self.enter(multiclass, name, waiting(multiclass, outer), None)?;
        syntax.body.parents.iter().try_for_each(|parent| self.expand(parent, name, frame))?;
        self.lets = self.template(multiclass.template).lets.clone();
        self.statements(&syntax.statements, frame)?;
        self.cells.truncate(frame.base.0 as usize);
        Ok(())
    }
}
