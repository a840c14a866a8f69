//! The names of the `!` operators.

macro_rules! operators {
    ($($variant:ident = $name:literal $(| $alias:literal)?),* $(,)?) => {
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub(crate) enum Operator {
            $($variant),*
        }

        impl Operator {
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $alias)? => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }

            pub fn names<'a>() -> impl Iterator<Item = &'a str> {
                [$($name),*].into_iter()
            }
        }
    };
}

operators! {
    Add = "add", Sub = "sub", Mul = "mul", Div = "div", LogTwo = "logtwo",
    And = "and", Or = "or", Xor = "xor", Not = "not", Shl = "shl", Sra = "sra", Srl = "srl",
    Eq = "eq", Ne = "ne", Lt = "lt", Le = "le", Gt = "gt", Ge = "ge",
    If = "if", Cond = "cond", Foreach = "foreach", Filter = "filter", Foldl = "foldl",
    StrConcat = "strconcat", Interleave = "interleave", Substr = "substr", Find = "find", Subst = "subst",
    ToLower = "tolower", ToUpper = "toupper", Match = "match", Repr = "repr",
    Size = "size", Empty = "empty", Head = "head", Tail = "tail", Range = "range",
    ListConcat = "listconcat", ListSplat = "listsplat", ListRemove = "listremove", ListFlatten = "listflatten",
    Con = "con", Dag = "dag", GetDagOp = "getdagop" | "getop", SetDagOp = "setdagop" | "setop",
    GetDagOpName = "getdagopname", SetDagOpName = "setdagopname",
    GetDagArg = "getdagarg", SetDagArg = "setdagarg", GetDagName = "getdagname", SetDagName = "setdagname",
    Cast = "cast", IsA = "isa", Exists = "exists", Instances = "instances", Initialized = "initialized",
}
