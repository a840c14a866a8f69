//! The `assemblyFormat` of a type or attribute, with its names resolved.

use foldry_dsl::{Diagnostic, Span, View, nearest};

use super::format_text::{Node, Term, read_format};
use super::spelling::is_number;
use super::{Blank, Group, Modelled, Parameter, Snippet};

/// Numbers are the positions of parameters.
pub(crate) enum ParameterElement<'r> {
    Literal(&'r str),
    Blank(Blank),
    Parameter {
        index: usize,
        is_qualified: bool,
    },
    /// `params`
    List(Vec<usize>),
    Struct(Vec<usize>),
    Optional(Group<ParameterElement<'r>>),
    Custom(&'r str, Span, Vec<ParameterArgument>),
}

pub(crate) enum ParameterArgument {
    Output(usize),
    Reference(usize),
    Rust(Snippet),
}

impl ParameterElement<'_> {
    /// The parameters that it shows.
    pub fn parameters(&self) -> Vec<usize> {
        let output = |argument: &_| if let &ParameterArgument::Output(index) = argument { Some(index) } else { None };
        match self {
            Self::Literal(_) | Self::Blank(_) => Vec::new(),
            Self::Parameter { index, .. } => vec![*index],
            Self::List(indices) | Self::Struct(indices) => indices.clone(),
            Self::Optional(group) => group.then.iter().chain(&group.otherwise).flat_map(Self::parameters).collect(),
            Self::Custom(.., arguments) => arguments.iter().filter_map(output).collect(),
        }
    }
}

pub(super) fn format<'r>(text: View<'r>, parameters: &[Parameter]) -> Modelled<Vec<ParameterElement<'r>>> {
    let mut reader = FormatReader { parameters, is_shown: vec![false; parameters.len()] };
    let elements = read_format(text)?.iter().map(|node| reader.element(node)).collect::<Modelled<Vec<_>>>()?;
    check_lists(&elements, parameters, text.span())?;
    match parameters.iter().zip(reader.is_shown).find(|(parameter, is_shown)| !is_shown && !parameter.is_self_type) {
        Some((parameter, _)) if text.is_unset() => {
            Err(Diagnostic::error(parameter.span, "parameters need an 'assemblyFormat' or 'hasCustomAssemblyFormat'"))
        }
        Some((parameter, _)) => {
            Err(Diagnostic::error(text.span(), format!("the format leaves out '${}'", parameter.name)))
        }
        None => Ok(elements),
    }
}

/// Refuses a list that would take the parameter after its comma for one of its items.
fn check_lists(elements: &[ParameterElement], parameters: &[Parameter], span: Span) -> Modelled<()> {
    let mut neighbours = Vec::new();
    for (position, element) in elements.iter().enumerate() {
        match (element, &elements[position + 1..]) {
            (ParameterElement::List(indices), _) => {
                neighbours.extend(indices.windows(2).map(|pair| (pair[0], pair[1])))
            }
            (
                &ParameterElement::Parameter { index: first, .. },
                &[ParameterElement::Literal(","), ParameterElement::Parameter { index: second, .. }, ..],
            ) => neighbours.push((first, second)),
            _ => {}
        }
    }
    for (list, next) in neighbours.into_iter().map(|(first, second)| (&parameters[first], &parameters[second])) {
        let start = inside(&next.ty.text, "Vec<").or(inside(&next.ty.text, "Option<")).unwrap_or(&next.ty.text);
        if inside(&list.ty.text, "Vec<").is_some_and(|item| item == start || is_number(item) && is_number(start)) {
            return Err(Diagnostic::error(
                span,
                format!("'${}' would be read as an item of '${}'", next.name, list.name),
            ));
        }
    }
    Ok(())
}

/// The argument of a generic Rust type that starts with `outer`.
fn inside<'a>(ty: &'a str, outer: &str) -> Option<&'a str> {
    ty.strip_prefix(outer)?.strip_suffix('>')
}

/// Resolves the names in a format, and refuses what could not be read back.
struct FormatReader<'a, 'r> {
    parameters: &'a [Parameter<'r>],
    is_shown: Vec<bool>,
}

impl FormatReader<'_, '_> {
    fn find(&self, node: &Node) -> Modelled<usize> {
        let Term::Variable(name) = node.term else { return node.error("expected a parameter") };
        let names = self.parameters.iter().map(|parameter| parameter.name);
        let missing = || node.error(format!("there is no parameter '{name}'{}", nearest(name, names.clone())));
        names.clone().position(|known| known == name).map_or_else(missing, Ok)
    }

    fn show(&mut self, node: &Node, index: usize) -> Modelled<usize> {
        let Parameter { name, is_self_type, .. } = self.parameters[index];
        match std::mem::replace(&mut self.is_shown[index], true) {
            true => node.error(format!("the format shows '${name}' twice")),
            false if is_self_type => {
                node.error(format!("'${name}' follows the attribute, so the format leaves it out"))
            }
            false => Ok(index),
        }
    }

    fn variable(&mut self, node: &Node) -> Modelled<usize> {
        self.show(node, self.find(node)?)
    }

    fn all(&mut self, node: &Node) -> Modelled<Vec<usize>> {
        let parameters = self.parameters;
        (0..parameters.len())
            .filter(|&index| !parameters[index].is_self_type)
            .map(|index| self.show(node, index))
            .collect()
    }

    fn element<'r>(&mut self, node: &Node<'r>) -> Modelled<ParameterElement<'r>> {
        Ok(match &node.term {
            &Term::Literal(text) => ParameterElement::Literal(text),
            &Term::Blank(blank) => ParameterElement::Blank(blank),
            Term::Variable(_) => ParameterElement::Parameter { index: self.variable(node)?, is_qualified: false },
            Term::Directive("qualified", inner) if let [inner] = &inner[..] => {
                ParameterElement::Parameter { index: self.variable(inner)?, is_qualified: true }
            }
            Term::Directive("params", _) => ParameterElement::List(self.all(node)?),
            Term::Directive("struct", fields) => ParameterElement::Struct(match &fields[..] {
                [all @ Node { term: Term::Directive("params", _), .. }] => self.all(all)?,
                _ => fields.iter().map(|field| self.variable(field)).collect::<Modelled<_>>()?,
            }),
            Term::Custom(name, arguments) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).collect::<Modelled<_>>()?;
                ParameterElement::Custom(name, node.span, arguments)
            }
            Term::Group(group) => self.group(node, group)?,
            _ => return node.error("expected a literal, a parameter, 'params', 'struct', 'qualified' or 'custom'"),
        })
    }

    fn argument(&mut self, node: &Node) -> Modelled<ParameterArgument> {
        match &node.term {
            Term::Rust(code) => Ok(ParameterArgument::Rust(code.clone())),
            Term::Directive("ref", inner) if let [inner] = &inner[..] => match self.find(inner)? {
                index if self.is_shown[index] => Ok(ParameterArgument::Reference(index)),
                _ => inner.error("'ref' needs something that the format has named before this directive"),
            },
            _ => self.variable(node).map(ParameterArgument::Output),
        }
    }

    fn group<'r>(&mut self, node: &Node, written: &Group<Node<'r>>) -> Modelled<ParameterElement<'r>> {
        let group = written.try_map(|inner| {
            let element = self.element(inner)?;
            match element.parameters().into_iter().map(|index| &self.parameters[index]).find(|it| it.default.is_none())
            {
                Some(it) => {
                    inner.error(format!("'${}' has no default, so it cannot stand in an optional part", it.name))
                }
                None => Ok(element),
            }
        })?;
        let first = group.then.iter().find(|first| !matches!(first, ParameterElement::Blank(_)));
        match first {
            _ if group.anchor().parameters().is_empty() => written.anchor().error("an anchor must show a parameter"),
            None | Some(ParameterElement::Optional(_)) => {
                node.error("an optional group must start with a literal, a parameter or a directive")
            }
            Some(_) => Ok(ParameterElement::Optional(group)),
        }
    }
}
