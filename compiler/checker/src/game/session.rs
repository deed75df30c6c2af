//! Closures over private state, as a loop that serves their caller. The state is then the variables of that loop.
//!
//! ```text
//! let made = PROGRAM argument in
//! let rec serve () = (if choose () = 0 then tell0 (made[0/2] (ask0 ())) else tell1 (made[1/2] (ask1 ()))); serve () in serve ()
//! ```
//!
//! No function passes in or out, so each call ends before the next begins, and every play is a run of this loop.

use bils::{Binder, Expr, ExprKind, Function, Meaning, Pair, Program, StepKind, Type};

pub(crate) struct Session {
    pub programs: [Program; 2],
    pub ty: Type,
    /// Whether the closures come from a call. The loop then stands for all plays only if two calls share nothing.
    pub is_of_one_call: bool,
}

impl Session {
    /// Of the loop's own text. It lies above those of any program.
    pub const FIRST_ORIGIN: u32 = 3 << 30;

    /// Nothing unless the programs are a tuple of first-order functions, or a function that gives one or a tuple of them.
    pub fn new(pair: &Pair, ty: &Type, meaning: &Meaning) -> Option<Session> {
        let (argument, made) = match ty {
            Type::Function(argument, made) if !argument.holds_function() => {
                (Some(&**argument), &**made)
            }
            Type::Tuple(_) => (None, ty),
            _ => return None,
        };
        let closures = match made {
            Type::Tuple(parts) => &parts[..],
            _ => std::slice::from_ref(made),
        };
        let function = |parameter: &Type, result: &Type| {
            Type::Function(parameter.clone().into(), result.clone().into())
        };
        let mut callbacks = vec![
            argument.cloned().unwrap_or(Type::Unit),
            function(&Type::Unit, &Type::Int),
        ];
        for closure in closures {
            match closure {
                Type::Function(parameter, result)
                    if !parameter.holds_function() && !result.holds_function() =>
                {
                    callbacks.extend([
                        function(&Type::Unit, parameter),
                        function(result, &Type::Unit),
                    ]);
                }
                _ => return None,
            }
        }
        let text = server(closures.len(), argument.is_some());
        let server = bils::parse_expr(&text, Session::FIRST_ORIGIN).ok()?.tree;
        Some(Session {
            programs: [&pair.left, &pair.right]
                .map(|side| Program::with_meaning(&served(side, &server), meaning)),
            ty: function(&Type::Tuple(callbacks), &Type::Unit),
            is_of_one_call: argument.is_some(),
        })
    }
}

/// In it `program` and `callbacks` are free.
fn server(count: usize, takes_argument: bool) -> String {
    let (mut names, mut calls) = (String::new(), String::new());
    for index in 0..count {
        names += &format!(", ask{index}, tell{index}");
        let closure = if count == 1 {
            "made".into()
        } else {
            format!("(made[{index}/{count}])")
        };
        calls += &format!("if choice = {index} then tell{index} ({closure} (ask{index} ())) else ");
    }
    let made = if takes_argument {
        "program argument"
    } else {
        "program"
    };
    format!(
        "let (argument, choose{names}) = callbacks in let made = {made} in
         let rec serve () = let choice = choose () in ({calls} ()); serve () in serve ()"
    )
}

fn served(program: &Expr, server: &Expr) -> Expr {
    let definition = StepKind::Let(Binder::Name("program".into()), program.clone());
    let function = Function {
        parameter: Binder::Name("callbacks".into()),
        invariant: None,
        body: Expr::block(vec![definition.into()], server.clone()),
    };
    ExprKind::Fun(None, Box::new(function)).into()
}
