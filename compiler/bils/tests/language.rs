//! Parsing, typing, printing and running.

use bils::run::{Halt, call, play};
use bils::*;
use fastrand::Rng;

fn parse(text: &str) -> Expr {
    parse_expr(text, 0).expect("it parses").tree
}

fn run(text: &str) -> Result<String, Halt> {
    let program = Program::new(&parse(&format!("fun () -> {text}")));
    call(&program, Value::Unit, 50_000_000).map(|value| value.to_string())
}

fn fault(text: &str) -> (String, &str) {
    match parse_pair(text, 7) {
        Err(error) => (error.message, &text[error.span]),
        Ok(parsed) => {
            let error = check_pair(&parsed.tree).expect_err("it is ill-typed");
            (
                error.message,
                &text[error
                    .origin
                    .and_then(|origin| parsed.span(origin))
                    .expect("it has a place")],
            )
        }
    }
}

#[test]
fn programs_have_their_values() {
    for (text, value) in [
        ("((-7)/2, (-7) mod 2)", "(-3, -1)"),
        ("4294967296 * 4294967296", "18446744073709551616"),
        ("if false then 1, 2 else 3, 4", "(3, 4)"),
        ("ref r = 0 in (r := 1; 0) + !r", "1"),
        ("ref a = (1,2) in a := !a[0/2:=5]; !a[0/2] + 1", "6"),
        ("1 + let x = 2 in x * 3", "7"),
        (
            "match 1 :: 2 :: [] with | [] -> [] | _ :: t -> 0 :: t",
            "(0 :: 2 :: [])",
        ),
        (
            "(fun f n -> if n == 0 then 0 else 2 + f (n - 1)) 70000",
            "140000",
        ),
        (
            "(* a (* é *) begin _sync_ {w | l as w | w > 0} (); 1; end # b",
            "1",
        ),
        (
            "let rec f p = let (n, k) = p in if n = 0 then 0 else f (n - 1, fun x -> k x) in f (500000, fun x -> x)",
            "0",
        ),
    ] {
        assert_eq!(run(text).as_deref(), Ok(value), "{text}");
    }
}

#[test]
fn only_a_proof_shows_that_a_run_is_endless() {
    for endless in [
        "let rec l u = (ref y = 1 in l ()) in l ()",
        "let rec l n = l (n + 1) in l 0",
        "ref i = 0 in let rec l u = if !i < 9 then (i := (!i + 1) mod 7; 1 + l ()) else 0 in l ()",
        "let rec l n = if n < 0 then 0 else l (n + 1) in l 0",
        "let rec l n = if n = 7 then 0 else l (n - 2) in l 1000000",
    ] {
        assert!(
            matches!(run(endless), Err(Halt::Diverges { .. })),
            "{endless}"
        );
    }
    for far_off in [
        "let rec l n = if n > 2000000000 then 0 else l (n + 1) in l 0",
        "let rec l n = if n = 8 then 0 else l (n - 2) in l 2000000000",
        "ref i = 0 in let rec l n = if !i = 9999 then 0 else (if n mod 9999 = 0 then i := !i + 1; l (n + 1)) in l 0",
    ] {
        assert_eq!(run(far_off), Err(Halt::Unfinished), "{far_off}");
    }
    let repeated =
        "let id x = x in let rec l n = if n = 0 then 0 else (id (); id (); l (n - 1)) in l 9000";
    assert_eq!(run(repeated).as_deref(), Ok("0"));
}

#[test]
fn a_halt_lists_the_calls_around_it() {
    let text = "fun () -> let f x = 1 / x in let g x = f x in 1 + g 0";
    let parsed = parse_expr(text, 0).unwrap();
    let Err(Halt::Stopped { stack, fault, .. }) =
        call(&Program::new(&parsed.tree), Value::Unit, 99)
    else {
        panic!()
    };
    let places: Vec<_> = stack
        .iter()
        .map(|origin| &text[parsed.span(*origin).unwrap()])
        .collect();
    assert_eq!(
        (places, fault),
        (
            vec!["1 / x", "f x", "g 0"],
            Some(helper::Fault::DivisionByZero)
        )
    );
}

#[test]
fn the_caller_may_call_back_in() {
    let program = Program::new(&parse(
        "ref n = 0 in fun f -> n := !n + 1; _print_ !n; f !n; !n",
    ));
    let enter = |index| Move::Call {
        function: 0,
        argument: Value::Function(index),
    };
    let played = play(
        &program,
        &[
            enter(0),
            enter(1),
            Move::Return(Value::Unit),
            Move::Return(Value::Unit),
        ],
        &[],
        99,
    );
    let int = |value: u8| Value::Int(value.into());
    let callback = |function, value| Move::Call {
        function,
        argument: int(value),
    };
    assert_eq!(
        played.moves[1..],
        [
            callback(0, 1),
            callback(1, 2),
            Move::Return(int(2)),
            Move::Return(int(2))
        ]
    );
    assert_eq!(played.prints.len(), 2);
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, cause, place) in [
        ("\u{feff}1 |||\r\n1 (* oops", "never closed", "(*"),
        ("let é = 1 in é ||| 1", "unexpected character", "é"),
        ("(1,2) |||_(int, int) (1,2)", "written with `*`", ","),
        ("1", "expected `|||`", ""),
        (
            "fun x -> x + true ||| fun x -> x",
            "expected int, found bool",
            "true",
        ),
        ("fun x -> x ||| fun y -> y", "not fully known", "fun x -> x"),
        (
            "let id x = x in (id 1, id true) ||| (1,true)",
            "expected int",
            "true",
        ),
        ("(1,2) = (1,2) ||| true", "compares only", "(1,2) = (1,2)"),
        ("ref x = 1 in x ||| 1", "not a value", "x"),
        ("let f x = x x in 1 ||| 1", "contains itself", "x"),
    ] {
        let (message, found) = fault(text);
        assert!(
            message.contains(cause) && found == place,
            "{text}: {message} at {found}"
        );
    }
}

#[test]
fn deep_nesting_is_refused_and_long_chains_are_not() {
    let work = || {
        for deep in [
            "(".repeat(100_000),
            "1 + ".repeat(100_000),
            "let x = ".repeat(100_000),
        ] {
            assert!(fault(&deep).0.contains("nest at most"));
        }
        // Each chain is within the limit, but starts with all those before it.
        for (before, start, link) in [
            ("", "1", " + 1"),
            ("", "f", " 1"),
            ("1 |||_", "int", " list"),
        ] {
            let chains = format!(
                "{before}{}{start}{}",
                "(".repeat(250),
                (link.repeat(300) + ")").repeat(250)
            );
            assert!(fault(&chains).0.contains("nest at most"), "{link}");
        }
        assert_eq!(run(&("1 + ".repeat(500) + "1")).as_deref(), Ok("501"));
        assert!(run(&("1 :: ".repeat(500) + "[]")).is_ok());
        assert_eq!(
            run(&("let x = 1 in (); ".repeat(100_000) + "x")).as_deref(),
            Ok("1")
        );
    };
    std::thread::Builder::new()
        .stack_size(16 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

fn random_text(rng: &mut Rng, depth: u32) -> String {
    const LEAVES: [&str; 7] = ["a_long_name", "1", "()", "[]", "!r", "_bot_", "_sync_"];
    const FORMS: [&str; 22] = [
        "? + ?",
        "? - ?",
        "? * ?",
        "? = ?",
        "? && ?",
        "? ==> ?",
        "? :: ?",
        "-?",
        "not ?",
        "?, ?, ?",
        "? ?",
        "?[0/2]",
        "?[1/2 := ?]",
        "r := ?",
        "if ? then ?",
        "if ? then ? else ?",
        "match ? with [] -> ? | h :: _ -> ?",
        "fun x -> ?",
        "?; ?",
        "let (a, ()) = ? in ?",
        "let rec f x {w | r as w | w > 0} = ? in ?",
        "ref r = ? in ?",
    ];
    if depth == 0 || rng.u8(..6) == 0 {
        return LEAVES[rng.usize(..LEAVES.len())].into();
    }
    let form = FORMS[rng.usize(..FORMS.len())].chars();
    form.map(|c| {
        if c == '?' {
            format!("({})", random_text(rng, depth - 1))
        } else {
            c.into()
        }
    })
    .collect()
}

#[test]
fn printed_text_parses_back_to_the_same_tree() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..2000 {
        let tree = parse(&random_text(&mut rng, 5));
        let printed = print_expr(&tree).text;
        assert_eq!(
            parse_expr(&printed, 0).map(|parsed| parsed.tree),
            Ok(tree),
            "{printed}"
        );
    }
}

#[test]
fn layout_and_source_map() {
    let text = "\
fun n ->
  ref total = 0 in

  let rec loop i =
    if i < n then (
      total := !total + i * (i + 1);
      total := !total - 1;
      loop (i + 1)
    )
  in

  loop 0;
  !total
";
    let parsed = parse_expr(text, 0).unwrap();
    let printed = print_expr(&parsed.tree);
    assert_eq!(printed.text, text);
    assert!(printed.map.len() > 20);
    assert!(
        printed
            .map
            .into_iter()
            .all(|(origin, range)| parsed.span(origin) == Some(range))
    );
}
