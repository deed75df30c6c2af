//! A type as its clients see it: the operations that make, change and observe its values.
//!
//! Types and paths are Rust text for a module that is a child of the file's root.

use crate::EntryName;

#[derive(Clone, Debug)]
pub struct AbstractType {
    /// The struct, or the function whose result hides the type.
    pub entry: EntryName,
    /// None if it is hidden behind `dyn` or `impl`. Its first operation is then its one constructor.
    pub text: Option<String>,
    /// What a client would call a variable of it.
    pub variable: String,
    /// Whether a client holds it in a `Box`.
    pub is_boxed: bool,
    pub contents: Contents,
    pub operations: Vec<Operation>,
    /// What a client can do with it besides.
    pub gaps: Vec<Gap>,
    /// Whether the file may give it operations that are not even named here.
    pub has_unread_impls: bool,
    /// The sample chosen for each generic parameter.
    pub samples: Vec<crate::Sample>,
}

/// What a value may hold, at any depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    pub cells: bool,
    /// An `Rc`, a reference or a hidden type, through which two values may reach one cell.
    pub aliases: bool,
    /// A `&mut` or a raw pointer.
    pub loans: bool,
    pub destructors: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    pub name: String,
    pub cause: String,
}

#[derive(Clone, Debug)]
pub struct Operation {
    /// As the interface names it.
    pub name: String,
    /// One word for it.
    pub word: String,
    pub syntax: CallSyntax,
    /// What it takes and gives, or why no client of ours can call it.
    pub signature: Result<OperationSignature, String>,
    /// If not, it is compared only if the other side offers it.
    pub is_offered: bool,
}

#[derive(Clone, Debug)]
pub struct OperationSignature {
    pub inputs: Vec<Input>,
    pub output: Output,
}

#[derive(Clone, Debug)]
pub enum CallSyntax {
    /// `short` is what a person would write, with the traits in scope.
    Function {
        path: String,
        short: String,
    },
    Method {
        path: String,
        name: String,
    },
    Constant {
        path: String,
        short: String,
    },
    /// With what stands between the braces.
    Format(&'static str),
    Read(String),
    Write(String),
    /// Of a struct whose fields are all public.
    Literal {
        path: String,
        fields: Vec<String>,
    },
}

#[derive(Clone, Debug)]
pub enum Input {
    /// A value of the abstract type.
    Value(Passing),
    Plain {
        name: String,
        ty: String,
        holds_callback: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Shared,
    Mutable,
    Moved,
}

#[derive(Clone, Debug)]
pub enum Output {
    Plain(String),
    /// A value of the abstract type.
    Value(Fallibility),
    /// The `self` that it was lent, for a chain of calls.
    Receiver,
    /// A `&mut` to this type.
    Place {
        ty: String,
        is_optional: bool,
    },
    /// An iterator with these items.
    Items(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fallibility {
    Never,
    Option,
    /// With the type of the error.
    Result(String),
}

impl CallSyntax {
    pub(crate) fn drop() -> CallSyntax {
        CallSyntax::Function {
            path: "std::mem::drop".to_owned(),
            short: "drop".to_owned(),
        }
    }

    /// The call, in words that mean the same in any file.
    pub fn qualified(&self, arguments: &[String]) -> String {
        match self {
            CallSyntax::Function { path, .. } | CallSyntax::Method { path, .. } => {
                format!("{path}({})", arguments.join(", "))
            }
            CallSyntax::Constant { path, .. } => path.clone(),
            CallSyntax::Format(style) => format!("format!(\"{{{style}}}\", {})", arguments[0]),
            CallSyntax::Read(field) => format!("&({}).{field}", arguments[0]),
            CallSyntax::Write(field) => {
                format!("{{ ({}).{field} = {}; }}", arguments[0], arguments[1])
            }
            CallSyntax::Literal { path, fields } => {
                let pairs = fields.iter().zip(arguments);
                let pairs: Vec<_> = pairs.map(|(name, it)| format!("{name}: {it}")).collect();
                format!("{path} {{ {} }}", pairs.join(", "))
            }
        }
    }

    /// The call as a person would write it.
    pub fn short(&self, arguments: &[String]) -> String {
        let receiver = || {
            let first = arguments[0].trim_start_matches("&mut ");
            first.trim_start_matches(['&', '*'])
        };
        match self {
            CallSyntax::Function { short, .. } => format!("{short}({})", arguments.join(", ")),
            CallSyntax::Method { name, .. } => {
                format!("{}.{name}({})", receiver(), arguments[1..].join(", "))
            }
            CallSyntax::Constant { short, .. } => short.clone(),
            CallSyntax::Format(style) => format!("format!(\"{{{}{style}}}\")", receiver()),
            CallSyntax::Read(field) => format!("&{}.{field}", receiver()),
            CallSyntax::Write(field) => format!("{}.{field} = {}", receiver(), arguments[1]),
            CallSyntax::Literal { .. } => self.qualified(arguments).replacen("super::", "", 1),
        }
    }
}

impl Output {
    /// Whether the client gives something more to observe it: the position of an item, or a place's new contents.
    pub fn takes_argument(&self) -> bool {
        matches!(self, Output::Items(_) | Output::Place { .. })
    }

    /// What the client looks at, given the call and that argument.
    pub fn observe(&self, call: String, argument: &str) -> String {
        match self {
            Output::Items(_) => format!("{call}.nth({argument})"),
            Output::Place {
                is_optional: true, ..
            } => format!("{call}.map(|place| std::mem::replace(place, {argument}))"),
            Output::Place { .. } => format!("std::mem::replace({call}, {argument})"),
            _ => call,
        }
    }
}

impl OperationSignature {
    /// How each value of the abstract type is passed.
    pub fn operands(&self) -> Vec<Passing> {
        let passing = |input: &Input| match input {
            Input::Value(passing) => Some(*passing),
            Input::Plain { .. } => None,
        };
        self.inputs.iter().filter_map(passing).collect()
    }

    pub fn gives_value(&self) -> bool {
        matches!(self.output, Output::Value(_))
    }

    pub fn is_constructor(&self) -> bool {
        self.gives_value() && self.operands().is_empty()
    }

    pub fn takes_callback(&self) -> bool {
        let is_callback = |input: &Input| {
            matches!(
                input,
                Input::Plain {
                    holds_callback: true,
                    ..
                }
            )
        };
        self.inputs.iter().any(is_callback)
    }
}
