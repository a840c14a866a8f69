//! The syntax that each kind of definition carries.

use super::{AttributeSyntax, ParameterDirective, ParameterFormat, ParameterSyntax, ResultNames, Syntax};
use crate::ir::{
    Attribute, AttributeDefinition, Op, OpDefinition, Parameter, ParameterDefinition, Parametric, ParametricDefinition,
    SyntaxOf, Value,
};

impl SyntaxOf<Op> for Syntax {}
impl SyntaxOf<Value> for ResultNames {}
impl SyntaxOf<Attribute> for AttributeSyntax {}
impl SyntaxOf<Parametric> for ParameterFormat {}
impl SyntaxOf<Parameter> for ParameterSyntax {}

impl OpDefinition {
    /// Its custom form.
    #[inline(always)]
    pub fn syntax(&self) -> &'static Syntax {
        self.syntax.map_or(&Syntax::Generic, |syntax| syntax.recover())
    }

    #[inline(always)]
    pub(super) fn result_names(&self) -> Option<&'static ResultNames> {
        self.result_names.map(|names| names.recover())
    }
}

impl AttributeDefinition {
    /// Its text in the op's custom form.
    pub fn syntax(&self) -> AttributeSyntax {
        self.syntax.map_or(AttributeSyntax::Full, |syntax| *syntax.recover())
    }
}

impl ParametricDefinition {
    pub(super) fn directives(&self) -> &'static [ParameterDirective] {
        (self.format)().recover::<ParameterFormat>().0
    }
}

impl ParameterDefinition {
    pub(super) fn syntax(&self) -> ParameterSyntax {
        self.syntax.map(|syntax| *syntax().recover()).unwrap_or_default()
    }
}
