//! Each helper in plain bils.
//!
//! Hobbit computes these exactly, but for those on floats. It wraps known integers at 63 bits, so whatever can grow that large
//! starts from the symbolic `zero`. It divides unknown negative integers otherwise than known ones, so
//! a dividend is never negative, or else both ways lead to the same result.

use std::ops::Range;

use super::{ArrayOp, Helper, SeqOp, SizedOp, Width};
use crate::Step;
use crate::parse::parse_definition;

/// The variable that some helpers read. It must be bound as `let zero = x - x`, or to the literal 0.
pub const ZERO: &str = "zero";

/// Up to this many elements are told apart by a chain of tests, and more by halving.
const LONGEST_CHAIN: usize = 16;

/// The state is how many continuation bytes are owed, and the range of the next one.
const IS_UTF8: &str = "let rec valid q = let (s, owed, low, high) = q in
    match s with [] -> owed = 0 | byte :: rest -> (
      let fits = if owed > 0 then low <= byte && byte <= high else byte <= 127 || byte >= 194 && byte <= 244 in
      let owed = if owed > 0 then owed - 1
        else if byte <= 127 then 0 else if byte <= 223 then 1 else if byte <= 239 then 2 else 3 in
      let low = if byte = 224 then 160 else if byte = 240 then 144 else 128 in
      let high = if byte = 237 then 159 else if byte = 244 then 143 else 191 in
      fits && valid (rest, owed, low, high)) in
    valid (bytes, 0, 0, 0)";

impl Helper {
    /// `let name p = ... in`, without origins. Its `_bot_`s are each a [`crate::Stop::Panic`].
    pub fn definition(self) -> Step {
        let (name, body) = (self.name(), self.body());
        let text = match self.operands() {
            [operand] => format!("let {name} {operand} = {body} in"),
            operands => format!(
                "let {name} p = let ({}) = p in {body} in",
                operands.join(", ")
            ),
        };
        parse_definition(&text).expect("a test parses every definition")
    }

    /// The helpers that must be defined before it, directly or not, each after those it needs itself.
    pub fn needs(self) -> Vec<Helper> {
        let mut needs = Vec::new();
        self.add_needs(&mut needs);
        needs
    }

    fn add_needs(self, needs: &mut Vec<Helper>) {
        for callee in self.callees() {
            if !needs.contains(&callee) {
                callee.add_needs(needs);
                needs.push(callee);
            }
        }
    }

    /// Whether it, or a helper that it needs, reads [`ZERO`].
    pub fn needs_zero(self) -> bool {
        !matches!(self, Helper::Float(..))
            && (self.reads_zero() || self.callees().into_iter().any(Helper::needs_zero))
    }

    pub(crate) fn reads_zero(self) -> bool {
        matches!(self, Helper::Sized(..) | Helper::Big) && self.body().contains(ZERO)
    }

    /// The helpers that its text names. A test checks each definition with no others in scope.
    pub(crate) fn callees(self) -> Vec<Helper> {
        use SizedOp::*;
        let (op, width) = match self {
            Helper::Sized(op, width) => (op, width),
            Helper::Float(op, format) => return op.callees(format),
            _ => return Vec::new(),
        };
        let (own, wrap_unsigned) = (
            |op| Helper::Sized(op, width),
            Helper::Sized(Wrap, width.unsigned()),
        );
        match op {
            Is | Wrap => Vec::new(),
            Add | Sub | Mul | Neg | AddFits | SubFits | MulFits => vec![own(Is)],
            Div => vec![Helper::Quotient, own(Is)],
            Rem => vec![own(Is), Helper::Quotient, Helper::Remainder],
            WrappingAdd | WrappingSub | WrappingMul | Shl | Shr | Not => vec![own(Wrap)],
            WrappingShl => vec![own(Shl)],
            WrappingShr => vec![own(Shr)],
            And | Or | Xor => vec![own(Wrap), wrap_unsigned],
            CountOnes | LeadingZeros | TrailingZeros => vec![wrap_unsigned],
        }
    }

    fn body(self) -> String {
        match self {
            Helper::Sized(op, width) => sized(op, width),
            Helper::Float(op, format) => op.body(format),
            Helper::Array(op, length) => array(op, length),
            Helper::Seq(op) => sequence(op).into(),
            Helper::Find(key) => key.find_body(),
            Helper::Alike(key) => key.alike_body(),
            Helper::Quotient => {
                "if b = 0 then _bot_ else if a >= 0 then a / b else -((-a) / b)".into()
            }
            Helper::Remainder => {
                "if b = 0 then _bot_ else if a >= 0 then a mod b else -((-a) mod b)".into()
            }
            Helper::Big => "(zero + high) * 4294967296 + low".into(),
            Helper::OpenChoice => "false".into(),
            Helper::HashSeed => "seed".into(),
            Helper::FastPath => "true".into(),
            Helper::IsUtf8 => IS_UTF8.into(),
            Helper::Unicode(table) => {
                let use_of_entry = if table.is_test() { "= code" } else { "+ code" };
                format!("let left_to_std = _bot_ in left_to_std {use_of_entry}")
            }
        }
    }
}

fn sized(op: SizedOp, width: Width) -> String {
    use SizedOp::*;
    let Width { name, bits, .. } = width;
    let unsigned = width.unsigned().name;
    let (zero, one) = if bits > 32 {
        ("zero", "zero + 1")
    } else {
        ("0", "1")
    };
    let sum_start = if bits > 32 { "zero + " } else { "" };
    let exact = match op {
        // Hobbit is far quicker while indices stay known. A known sum that wraps there turns negative.
        Add if bits > 32 && !width.signed => "if a + b < 0 then zero + a + b else a + b".into(),
        Sub if !width.signed => "a - b".into(),
        Add | WrappingAdd | AddFits => format!("{sum_start}a + b"),
        Sub | WrappingSub | SubFits => format!("{sum_start}a - b"),
        Mul | WrappingMul | MulFits if bits >= 32 => "(zero + a) * b".into(),
        Mul | WrappingMul | MulFits => "a * b".into(),
        Neg if bits > 32 => "zero - v".into(),
        Neg => "-v".into(),
        _ => "quotient (a, b)".into(),
    };
    let doubling = |start: &str| {
        format!("let rec double k = if k = 0 then {start} else 2 * double (k - 1) in")
    };
    let check_amount = format!("if n < 0 || n >= {bits} then _bot_;");
    let reduced_amount = format!("(v, (n mod {bits} + {bits}) mod {bits})");
    match op {
        Is => within(width),
        Wrap => wrapped(width),
        Add | Sub | Mul | Neg | Div => {
            format!("let r = {exact} in if is_{name} r then r else _bot_")
        }
        Rem => format!("if is_{name} ({exact}) then remainder (a, b) else _bot_"),
        WrappingAdd | WrappingSub | WrappingMul => format!("wrap_{name} ({exact})"),
        AddFits | SubFits | MulFits => format!("is_{name} ({exact})"),
        Shl => {
            let double = doubling(if bits >= 32 { "zero + v" } else { "v" });
            format!("{check_amount} {double} wrap_{name} (double n)")
        }
        Shr => format!(
            "{check_amount} {} let w = wrap_{name} v in {}",
            doubling(one),
            if width.signed {
                "if w >= 0 then w / double n else -1 - (-1 - w) / double n"
            } else {
                "w / double n"
            }
        ),
        WrappingShl => format!("shl_{name} {reduced_amount}"),
        WrappingShr => format!("shr_{name} {reduced_amount}"),
        And | Or | Xor => {
            let set = match op {
                And => "x mod 2 = 1 && y mod 2 = 1",
                Or => "x mod 2 = 1 || y mod 2 = 1",
                _ => "x mod 2 <> y mod 2",
            };
            let all = format!("bits (wrap_{unsigned} a, wrap_{unsigned} b, {bits})");
            format!(
                "let rec bits q = let (x, y, k) = q in
                   if k = 0 then {zero} else 2 * bits (x / 2, y / 2, k - 1) + (if {set} then 1 else 0) in {}",
                if width.signed { format!("wrap_{name} ({all})") } else { all }
            )
        }
        Not => format!("wrap_{name} (-1 - v)"),
        CountOnes | LeadingZeros | TrailingZeros => {
            let (finished, step) = match op {
                CountOnes => ("k = 0 then 0", "x mod 2 +"),
                LeadingZeros => ("k = 0 || x = 0 then k", ""),
                _ => ("k = 0 || x mod 2 = 1 then 0", "1 +"),
            };
            format!(
                "let rec count q = let (x, k) = q in if {finished} else {step} count (x / 2, k - 1) in
                 count (wrap_{unsigned} v, {bits})"
            )
        }
    }
}

fn within(width: Width) -> String {
    if width.bits <= 32 {
        return format!("v >= {} && v <= {}", width.least(), width.greatest());
    }
    let top_word = " / 4294967296".repeat(width.bits as usize / 32 - 1);
    if width.signed {
        format!("(if v >= 0 then v else -1 - v){top_word} < 2147483648")
    } else {
        format!("v >= 0 && v{top_word} < 4294967296")
    }
}

fn wrapped(width: Width) -> String {
    let (binding, size, half) = if width.bits <= 32 {
        (
            String::new(),
            (1u64 << width.bits).to_string(),
            (1u64 << (width.bits - 1)).to_string(),
        )
    } else {
        let factors = " * 4294967296".repeat(width.bits as usize / 32 - 1);
        (
            format!("let size = (zero + 4294967296){factors} in"),
            "size".into(),
            "size / 2".into(),
        )
    };
    let adjusted = if width.signed {
        format!("if r >= {half} then r - {size} else if r < -({half}) then r + {size} else r")
    } else {
        format!("if r < 0 then r + {size} else r")
    };
    format!("{binding} let r = v mod {size} in {adjusted}")
}

fn array(op: ArrayOp, length: usize) -> String {
    let element = |index: usize| {
        if length == 1 {
            "a".into()
        } else {
            format!("a[{index}/{length}]")
        }
    };
    let updated = |index: usize| {
        if length == 1 {
            "v".into()
        } else {
            format!("a[{index}/{length} := v]")
        }
    };
    let packed = |part: &str| format!("({})", vec![part; length].join(", "));
    match op {
        ArrayOp::Get => choose(0..length, &element),
        ArrayOp::Set => choose(0..length, &updated),
        ArrayOp::Repeat => packed("v"),
        ArrayOp::All if length == 0 => "true".into(),
        ArrayOp::All => {
            let tests: Vec<_> = (0..length)
                .map(|index| format!("test ({})", element(index)))
                .collect();
            conjoin(&tests)
        }
        ArrayOp::ToSeq => {
            let elements: Vec<_> = (0..length).map(|index| element(index) + " :: ").collect();
            let mut rest = "[]".to_string();
            let mut steps = String::new();
            for (index, chunk) in elements.rchunks(LONGEST_CHAIN).enumerate() {
                if index > 0 {
                    steps += &format!("let rest = {rest} in ");
                    rest = "rest".into();
                }
                rest = chunk.concat() + &rest;
            }
            steps + &rest
        }
        ArrayOp::FromSeq => format!(
            "ref rest = seq in
             let next () = match !rest with [] -> _bot_ | v :: more -> (rest := more; v) in
             let a = {} in match !rest with [] -> a | _ :: _ -> _bot_",
            packed("next ()")
        ),
    }
}

pub(super) fn conjoin(tests: &[String]) -> String {
    if tests.len() <= LONGEST_CHAIN {
        return tests.join(" && ");
    }
    let (front, back) = tests.split_at(tests.len() / 2);
    format!("({}) && {}", conjoin(front), conjoin(back))
}

fn choose(indices: Range<usize>, arm: &dyn Fn(usize) -> String) -> String {
    if indices.len() <= LONGEST_CHAIN {
        return indices
            .map(|index| format!("if i = {index} then {} else ", arm(index)))
            .collect::<String>()
            + "_bot_";
    }
    let middle = indices.start.midpoint(indices.end);
    format!(
        "if i < {middle} then ({}) else {}",
        choose(indices.start..middle, arm),
        choose(middle..indices.end, arm)
    )
}

fn sequence(op: SeqOp) -> &'static str {
    match op {
        SeqOp::Len => "let rec count s = match s with [] -> 0 | _ :: rest -> 1 + count rest in count seq",
        SeqOp::Get => {
            "let rec get q = let (s, k) = q in
               match s with [] -> _bot_ | x :: rest -> if k = 0 then x else get (rest, k - 1) in
             get (seq, i)"
        }
        SeqOp::Set => {
            "let rec set q = let (s, k) = q in
               match s with [] -> _bot_ | x :: rest -> if k = 0 then v :: rest else x :: set (rest, k - 1) in
             set (seq, i)"
        }
        SeqOp::Slice => {
            "let rec from q = let (s, k) = q in
               if k = stop then [] else match s with [] -> _bot_
               | x :: rest -> if k < start then from (rest, k + 1) else x :: from (rest, k + 1) in
             if 0 <= start && start <= stop then from (seq, 0) else _bot_"
        }
        SeqOp::Splice => {
            "let rec write q = let (s, new) = q in
               match new with [] -> s
               | x :: more -> match s with [] -> _bot_ | _ :: rest -> x :: write (rest, more) in
             let rec skip q = let (s, k) = q in
               if k = 0 then write (s, part) else match s with [] -> _bot_ | x :: rest -> x :: skip (rest, k - 1) in
             skip (seq, start)"
        }
        SeqOp::Append => "let rec join s = match s with [] -> back | x :: rest -> x :: join rest in join front",
        SeqOp::Push => "let rec push s = match s with [] -> v :: [] | x :: rest -> x :: push rest in push seq",
        SeqOp::Insert => {
            "let rec insert q = let (s, k) = q in
               if k = 0 then v :: s else match s with [] -> _bot_ | x :: rest -> x :: insert (rest, k - 1) in
             insert (seq, i)"
        }
        SeqOp::Remove => {
            "let rec remove q = let (s, k) = q in
               if k = stop then s else match s with [] -> _bot_
               | x :: rest -> if k < start then x :: remove (rest, k + 1) else remove (rest, k + 1) in
             if 0 <= start && start <= stop then remove (seq, 0) else _bot_"
        }
        SeqOp::Repeat => "let rec repeat k = if k <= 0 then [] else v :: repeat (k - 1) in repeat count",
        SeqOp::All => "let rec all s = match s with [] -> true | x :: rest -> test x && all rest in all seq",
        SeqOp::Map => "let rec map s = match s with [] -> [] | x :: rest -> change x :: map rest in map seq",
        SeqOp::Copy => "let rec copy s = match s with [] -> [] | x :: rest -> x :: copy rest in copy seq",
    }
}
