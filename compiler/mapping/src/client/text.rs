//! The client as Rust text.
//!
//! Its closures all borrow `state` mutably, which rustc would not allow, and which in bils is one shared location.
//! A closure that only read `state` would get a copy of it instead, so every use is through `&mut`.

use front::{Fallibility, Input, Output, Passing};

use super::{Client, Continuation, Survivor};
use crate::Side;

pub const STATE: &str = "state";

/// The names that the client has a use for.
const RESERVED: [&str; 9] = [
    STATE, "is_busy", "result", "made", "keep", "visit", "index", "new", "place",
];

/// A side's client, to follow its file.
pub(crate) fn client_text(client: &Client, side: Side) -> String {
    let mut writer = Writer {
        client,
        side,
        opening: client.opening(),
        has_callbacks: client.signatures().any(|it| it.takes_callback()),
        closures: Vec::new(),
    };
    let (parameters, mut body) = match writer.opening {
        Some(index) => {
            let (parameters, arguments) = writer.inputs(index, |_| String::new());
            let call = writer.call(index, &arguments);
            (parameters, format!("let mut {STATE} = {call};\n"))
        }
        None => {
            let ty = client.types[side].text.as_deref().unwrap_or("()");
            (
                Vec::new(),
                format!("let mut {STATE}: Option<{ty}> = None;\n"),
            )
        }
    };
    if writer.has_callbacks {
        body += "let mut is_busy = false;\n";
    }
    let mut types = String::new();
    for index in client.closures() {
        let name = writer.closure_name(index);
        let Closure {
            parameters,
            result,
            statements,
        } = writer.closure(index);
        let taken: Vec<_> = parameters.iter().map(|(_, ty)| ty.as_str()).collect();
        types += &format!("impl Fn({}) -> {result}, ", taken.join(", "));
        body += &format!(
            "let {name} = |{}| -> {result} {{\n{}\n}};\n",
            declared(&parameters),
            statements.join("\n")
        );
    }
    let returned: String = writer.closures.iter().map(|it| format!("{it}, ")).collect();
    format!(
        "\nmod the {{\npub fn client({}) -> ({types}) {{\n{body}({returned})\n}}\n}}\n",
        declared(&parameters)
    )
}

/// Each with its name and its type.
type Parameters = Vec<(String, String)>;

fn declared(parameters: &Parameters) -> String {
    let texts = parameters.iter().map(|(name, ty)| format!("{name}: {ty}"));
    texts.collect::<Vec<_>>().join(", ")
}

/// A name like the word that is none of those taken. It is raw, in case the word is a keyword.
fn fresh(word: &str, taken: &[String]) -> String {
    let mut name = format!("r#{word}");
    if matches!(word, "self" | "_") || RESERVED.contains(&word) || word.starts_with("operand") {
        name = format!("r#the_{word}");
    }
    while taken.contains(&name) {
        name += "_";
    }
    name
}

struct Closure {
    parameters: Parameters,
    result: String,
    statements: Vec<String>,
}

struct Writer<'a> {
    client: &'a Client,
    side: Side,
    opening: Option<usize>,
    /// If so, `is_busy` keeps a callback from using a value that is lent out.
    has_callbacks: bool,
    /// The names given so far.
    closures: Vec<String>,
}

impl Writer<'_> {
    fn closure_name(&mut self, index: usize) -> String {
        let word = &self.client.types[0].operations[index].word;
        let name = match fresh(word, &self.closures) {
            name if name == "r#the_new" && !self.closures.contains(&"new".into()) => "new".into(),
            name => name,
        };
        self.closures.push(name.clone());
        name
    }

    /// The plain parameters, and all the arguments. `place` gives where each operand is.
    fn inputs(&self, index: usize, place: impl Fn(usize) -> String) -> (Parameters, Vec<String>) {
        let (mut parameters, mut arguments) = (Parameters::new(), Vec::new());
        let unbox = if self.client.types[self.side].is_boxed {
            "*"
        } else {
            ""
        };
        let mut operands = 0;
        for input in &self.client.signature(self.side, index).inputs {
            arguments.push(match input {
                Input::Plain { name, ty, .. } => {
                    let name = fresh(name, &arguments);
                    parameters.push((name.clone(), ty.clone()));
                    name
                }
                Input::Value(passing) => {
                    let place = place(operands);
                    operands += 1;
                    match passing {
                        Passing::Shared if place == STATE => format!("&*&mut {unbox}{place}"),
                        Passing::Shared => format!("&{place}"),
                        Passing::Mutable => format!("&mut {unbox}{place}"),
                        Passing::Moved => place,
                    }
                }
            });
        }
        (parameters, arguments)
    }

    fn call(&self, index: usize, arguments: &[String]) -> String {
        let operation = &self.client.types[self.side].operations[index];
        operation.syntax.qualified(arguments)
    }

    /// Its parameters are the plain ones, what its output needs, a callback for each operand after the first, and what
    /// its sequel needs.
    fn closure(&self, index: usize) -> Closure {
        let signature = self.client.signature(self.side, index);
        let is_optional = self.opening.is_none();
        let (mut parameters, arguments) = self.inputs(index, |position| {
            if is_optional {
                format!("operand{position}")
            } else {
                STATE.to_owned()
            }
        });
        let (result, observe) = observation(
            &signature.output,
            self.call(index, &arguments),
            &mut parameters,
        );
        if !is_optional && !self.has_callbacks && matches!(signature.output, Output::Plain(_)) {
            let statements = vec![self.call(index, &arguments)];
            return Closure {
                parameters,
                result,
                statements,
            };
        }
        let mut statements = Vec::new();
        if self.has_callbacks {
            statements.push("assert!(!is_busy);".to_owned());
        }
        if is_optional && signature.is_constructor() {
            statements.push(format!("assert!({STATE}.is_none());"));
        }
        for position in 0..signature.operands().len() {
            if position > 0 {
                parameters.push((format!("operand{position}_builder"), "fn()".to_owned()));
                statements.push(format!("operand{position}_builder();"));
            }
            if is_optional {
                statements.push(format!(
                    "let mut operand{position} = {STATE}.take().unwrap();"
                ));
            }
        }
        if self.has_callbacks {
            statements.extend([
                "is_busy = true;".to_owned(),
                observe,
                "is_busy = false;".to_owned(),
            ]);
        } else {
            statements.push(observe);
        }
        let survivor = |survivor: &Survivor| match (survivor, &signature.output) {
            (Survivor::Result, Output::Value(Fallibility::Never)) => "Some(made)".to_owned(),
            (Survivor::Result, _) => "made".to_owned(),
            (Survivor::Operand(position), _) => format!("Some(operand{position})"),
        };
        match self.client.continuation(index) {
            Continuation::One(Survivor::Result) if !is_optional => {
                statements.push(format!("{STATE} = made;"))
            }
            _ if !is_optional => {}
            Continuation::Nothing => {}
            // A closure may not assign to what needs `Drop`. There is nothing in `state` to drop.
            Continuation::One(only) if self.client.contents.destructors => statements.push(
                format!("std::mem::replace(&mut {STATE}, {});", survivor(&only)),
            ),
            Continuation::One(only) => statements.push(format!("{STATE} = {};", survivor(&only))),
            Continuation::Choice(survivors) => {
                parameters.push(("keep".to_owned(), "u8".to_owned()));
                let mut arms = String::new();
                for (position, own) in survivors.iter().enumerate() {
                    let is_last = position + 1 == survivors.len();
                    let pattern = if is_last {
                        "_".to_owned()
                    } else {
                        position.to_string()
                    };
                    arms += &format!("{pattern} => {}, ", survivor(own));
                }
                statements.push(format!("{STATE} = match keep {{ {arms}}};"));
            }
            Continuation::Visit => {
                parameters.push(("visit".to_owned(), "fn()".to_owned()));
                statements.extend([
                    format!("{STATE} = {};", survivor(&Survivor::Result)),
                    "visit();".to_owned(),
                    format!("{STATE} = {};", survivor(&Survivor::Operand(0))),
                ]);
            }
        }
        if !matches!(
            signature.output,
            Output::Value(Fallibility::Never) | Output::Receiver
        ) {
            statements.push("result".to_owned());
        }
        Closure {
            parameters,
            result,
            statements,
        }
    }
}

/// The type of what the caller sees, and a statement that binds it to `result` and any new value to `made`.
fn observation(output: &Output, call: String, parameters: &mut Parameters) -> (String, String) {
    let bind = |value: String| format!("let result = {value};");
    let split = |arms: &str| format!("let (made, result) = match {call} {{ {arms} }};");
    match output {
        Output::Plain(ty) => (ty.clone(), bind(call)),
        Output::Receiver => ("()".to_owned(), format!("{call};")),
        Output::Value(Fallibility::Never) => ("()".to_owned(), format!("let made = {call};")),
        Output::Value(Fallibility::Option) => (
            "Option<()>".to_owned(),
            split("Some(made) => (Some(made), Some(())), None => (None, None)"),
        ),
        Output::Value(Fallibility::Result(error)) => (
            format!("Result<(), {error}>"),
            split("Ok(made) => (Some(made), Ok(())), Err(error) => (None, Err(error))"),
        ),
        Output::Items(item) => {
            parameters.push(("index".to_owned(), "usize".to_owned()));
            (
                format!("Option<{item}>"),
                bind(output.observe(call, "index")),
            )
        }
        Output::Place { ty, is_optional } => {
            parameters.push(("new".to_owned(), ty.clone()));
            let result = if *is_optional {
                format!("Option<{ty}>")
            } else {
                ty.clone()
            };
            (result, bind(output.observe(call, "new")))
        }
    }
}
