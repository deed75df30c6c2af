//! The rules of the mapping, as they are taught. A test finds each rule's bils in the translation of its Rust.

use crate::Rule;

macro_rules! rules {
    ($($name:ident $id:literal $title:literal $text:literal $rust:literal => $bils:literal;)*) => {
        $(pub static $name: Rule = Rule { id: $id, title: $title, text: $text, rust: $rust, bils: $bils };)*
        pub static ALL: &[&Rule] = &[$(&$name),*];
    };
}

rules! {
    FUNCTION "function" "Functions"
        "A bils function takes one value, so several parameters travel as a tuple. Each is unpacked as \
         `x__prep` and then given a location, like any variable."
        "fn add(x: i32, y: i32) -> i32 { x + y }"
        => "let (x__prep, y__prep) = params in";

    CALL "call" "Calls"
        "A call passes its arguments as one tuple. A function is defined before those that call it, \
         whatever their order in the Rust file."
        "fn f(x: u8) -> u8 { g(x, 1) }\nfn g(a: u8, b: u8) -> u8 { a / b }"
        => "g (!x, 1)";

    MUTUAL_RECURSION "mutual-recursion" "Mutual recursion"
        "`let rec` defines one function at a time. A function that is called before its definition is \
         reached through a location, which is filled as soon as the function exists."
        "fn even(n: u8) -> bool { n == 0 || odd(n - 1) }\nfn odd(n: u8) -> bool { n != 0 && even(n - 1) }"
        => "even__later := even";

    VARIABLE "variable" "Variables"
        "A variable is a location: `ref` makes it and `!` reads it. A shadowing variable gets a number \
         after its name. Names that a pattern or a closure binds, and that never change, use a plain `let`."
        "fn f(x: i32) -> i32 { let y = x; y }"
        => "ref y = !x in";

    ASSIGNMENT "assignment" "Assignment"
        "`:=` writes a location. To assign to a field or an element, the whole value is written again with \
         that part changed."
        "fn f(mut p: (u8, u8)) -> (u8, u8) { p.1 = 7; p }"
        => "p := !p[1/2 := 7]";

    LITERAL "literal" "Literals and constants"
        "Integers, `bool` and `()` are the same in bils, and a `char` is its code point. Hobbit cannot read \
         the largest integers, so `big` builds those from two halves."
        "fn f() -> char { 'a' }"
        => "97";

    ARITHMETIC "arithmetic" "Arithmetic"
        "bils integers have no limits, so a helper named after the type does what Rust does: it panics on \
         overflow in `checked` mode, and wraps in `wrapping` mode. Only `unbounded` mode uses the bare \
         operators."
        "fn f(a: i32, b: i32) -> i32 { a * b }"
        => "mul_i32 (!a, !b)";

    BITS "bits" "Bit operations"
        "bils has no bit operations. Helpers define them by arithmetic, at the width of the type."
        "fn f(a: u8, b: u8) -> u8 { a ^ b }"
        => "xor_u8 (!a, !b)";

    COMPARISON "comparison" "Comparisons"
        "Integers and `char` are compared by the operators of bils, where `==` is `=` and `!=` is `<>`. \
         Other types are compared by their `PartialEq` or `PartialOrd` code."
        "fn f(a: u8, b: u8) -> bool { a != b }"
        => "!a <> !b";

    LOGIC "logic" "Logic"
        "`&&` and `||` in bils always evaluate both operands. Where the right one could panic or change \
         something, an `if` keeps Rust's short circuit."
        "fn f(a: u8, b: u8) -> bool { b > 0 && a / b > 1 }"
        => "if !b > 0 then div_u8 (!a, !b) > 1 else false";

    CAST "cast" "Casts"
        "A cast to a type that holds every value of the old one changes nothing. Any other wraps, in every \
         mode."
        "fn f(a: i32) -> u8 { a as u8 }"
        => "wrap_u8 !a";

    FLOAT "float" "Floats"
        "bils has no floats, so a float is its rank among all floats of its type: `0.0` is 0, `-0.0` is -1, and the \
         one NaN comes last. Each operator and cast is a helper that rounds as IEEE 754 says, and a literal is its \
         digits and its power of ten. These need larger integers than Hobbit has, so it is not asked."
        "fn f(x: f64) -> f64 { x * 1.5 }"
        => "mul_f64 (!x, decimal_f64 (15, -1) (* 1.5 *))";

    IF "if" "If"
        "`if` is an expression in both languages."
        "fn f(a: u8) -> u8 { if a > 9 { 9 } else { a } }"
        => "if !a > 9 then 9 else !a";

    MATCH "match" "Patterns"
        "bils matches only on lists, so each arm becomes a test and then a `let` for each variable. The \
         last arm needs no test, because the arms cover every value."
        "fn f(a: u8) -> u8 { match a { 1..=5 => 0, n => n } }"
        => "if !a >= 1 && !a <= 5 then 0";

    LOOP "loop" "Loops"
        "A loop is a local function that calls itself to go round again, and returns to end. The variables \
         are locations, so it needs no parameters."
        "fn f(mut n: u8) -> u8 { while n > 9 { n /= 2; } n }"
        => "let rec loop () =";

    FOR "for" "For loops"
        "`for` over a range or a slice counts in a location. The step is a bare `+ 1`, since it cannot \
         overflow. Over anything else, `for` is a loop that calls the iterator's `next`."
        "fn f(n: u8) -> u8 { let mut last = 0; for i in 0..n { last = i; } last }"
        => "i := !i + 1";

    JUMP "jump" "Return, break and continue"
        "bils has no jumps, so the code that would be skipped moves into the other branch. If several paths \
         lead to that code, it becomes a local function named `after`."
        "fn f(a: u8) -> u8 { if a == 0 { return 1; } a - 1 }"
        => "if !a = 0 then 1 else sub_u8 (!a, 1)";

    PANIC "panic" "Panics"
        "A panic is `_bot_`, which never returns. Hobbit takes an endless loop for the same, and ignores what came \
         before either. Between two Rust sides the built-in checker tells them apart, and compares the calls and \
         the text before them."
        "fn f(a: u8) { assert!(a > 0); }"
        => "_bot_";

    TUPLE "tuple" "Tuples"
        "A tuple stays a tuple. `t[1/2]` is the second part of a pair."
        "fn f(t: (u8, bool)) -> bool { t.1 }"
        => "!t[1/2]";

    STRUCT "struct" "Structs"
        "A struct is a tuple of its fields, or the field itself if it has just one. Comments name the \
         fields."
        "struct P { x: u8, y: u8 }\nfn f(p: P) -> u8 { p.y }"
        => "!p[1/2] (* y *)";

    ENUM "enum" "Enums"
        "An enum is a tuple of the variant's number and then the fields of every variant. Those of the \
         other variants hold fillers, such as 0."
        "fn f(a: u8) -> Option<u8> { Some(a) }"
        => "(1 (* Some *), !a)";

    RECURSIVE_TYPE "recursive-type" "Types that contain themselves"
        "bils has no recursive types. The nodes of such a type live in a list that only grows, and a value \
         is the index of its node."
        "enum L { End, More(Box<L>) }\nfn f() -> bool { matches!(L::More(Box::new(L::End)), L::End) }"
        => "ref L__nodes = [] in";

    ARRAY "array" "Arrays"
        "An array is a tuple. Helpers get and set the element at an index that is only known when the code \
         runs, and panic out of bounds. An array of more than 256 elements is a list instead."
        "fn f(a: [u8; 3], i: usize) -> u8 { a[i] }"
        => "array_get_3 (!a, !i)";

    SEQUENCE "sequence" "Slices, vectors and strings"
        "A slice or a `Vec` is a list, and a string is the list of its UTF-8 bytes. Helpers give the \
         length, the elements and the parts."
        "fn f(a: &[u8], i: usize) -> u8 { a[i] }"
        => "seq_get (!a, !i)";

    TEXT "text" "String literals"
        "bils has no strings. A literal is the list of its bytes, defined among the helpers and named for \
         its words. `format!` joins its pieces one at a time."
        "fn f(name: &str) -> String { format!(\"Hello, {name}\") }"
        => "text := joined (!text, Hello__str (* \"Hello, \" *));";

    SHARED_REFERENCE "shared-reference" "Shared references"
        "Nothing changes a value while it is shared, so `&T` is the value itself."
        "fn f(a: &u8) -> u8 { *a }"
        => "!a";

    SHARED_CELL "shared-cell" "Shared cells"
        "A cell is a location, and an `Rc` is the value that it holds. Where the caller may share them, or the \
         code asks which are the same, each is an index into a list of all those of its type. The caller gives \
         that list too, and gets it back."
        "use std::cell::Cell;\nfn f(a: &Cell<u8>, b: &Cell<u8>) { a.set(b.get()) }"
        => "ref u8_cells__all = [] in";

    STATIC "static" "Statics"
        "A static that can change is a location outside the entry wrapper, so it keeps its value from one call \
         to the next. The first call gives it its first value."
        "static mut N: u8 = 1;\nfn f() -> u8 { unsafe { N /= 2; N } }"
        => "ref N__static = 0 in";

    MUTABLE_REFERENCE "mutable-reference" "Mutable references"
        "A location is not a value in bils, so `&mut T` is a pair of functions: one gets the target, and \
         the other sets it."
        "fn f(a: &mut u8) { *a = 1; }"
        => "a__r_set 1";

    LENDING "lending" "Parts in a recursion"
        "A recursive call that borrows a part of a slice or of a tree gets a copy of that part, which is written \
         back afterwards. Otherwise each level would wrap the getter and the setter once more. It is done only \
         where the borrow must end with the call: neither the result, an argument nor a static can hold a `&mut` \
         or a closure, no static holds a slice or a tree, and the program has no raw pointer. A variable that \
         is pointed at a part of a tree, as in a loop, gets a copy too, and writes both to that and to the tree."
        "fn f(v: &mut [u8]) { if v.len() > 1 { v[0] = 0; f(&mut v[1..]); } }"
        => "part__r_set !lent";

    CLOSURE "closure" "Closures"
        "A closure is a bils function that sees its maker's locations. A `move` closure first copies those \
         that could change."
        "fn f(a: u8) -> u8 { let half = |n: u8| n / 2; half(a) }"
        => "let half n = div_u8 (n, 2) in";

    ABSTRACT_TYPE "abstract-type" "Abstract types"
        "A client sees a type with private fields only through its operations, so a value is a location that \
         nothing else can reach, and each operation is a closure over it. The caller may call those in any \
         order. An operation on two values sets one aside, and calls back for the caller to build the other."
        "pub fn down(n: u8) -> impl Iterator<Item = u8> { (0..n).rev() }"
        => "ref state = down";

    LIBRARY "library" "The standard library"
        "The supported part of std is written in Rust and translated like your code. Only the functions \
         that you reach appear, once for each type at which they are used."
        "fn f(a: i32) -> i32 { a.pow(3) }"
        => "i32_pow (!a, 3)";

    FOREIGN "foreign" "Calls to C"
        "Nothing is known of a C function, so the caller plays it, through an extra parameter of the entry \
         wrapper. Each call shows the caller the function's name, its arguments and the memory that it can \
         reach, and then takes the result and the new contents from the caller."
        "unsafe extern \"C\" { safe fn tick(step: i32) -> i32; }\nfn f(a: i32) -> i32 { tick(a) }"
        => "tick !a";

    MACRO "macro" "Macros"
        "A call of your own macro is replaced by the body of its first rule that matches, and that is translated. \
         An argument is computed each time that the body names it. A variable of the macro's that would hide one \
         of the caller's gets a number after its name."
        "macro_rules! halve { ($e:expr) => {{ let x = 2; $e / x }} }\nfn f(x: u8) -> u8 { halve!(x) }"
        => "ref x_1 = 2 in";

    HELPER "helper" "Helpers"
        "Helpers define Rust's basic operations in plain bils, so that Hobbit can run them. The built-in \
         checker knows each by its definition, and takes it in one step."
        "fn f(a: u8) -> u8 { a + 1 }"
        => "let add_u8 p =";

    WRAPPER "wrapper" "The entry wrapper"
        "The wrapper sends inputs outside their Rust type to `_bot_`. It makes a location for each `&mut` \
         parameter, calls your function, and returns the final contents with the result."
        "fn f(a: &mut u8) { *a = 1; }"
        => "if not (is_u8 a) then _bot_;";
}
