//! Whole files: which parts are compared, and that no change to something public goes unseen.

use std::time::Duration;

use api::Verdict::{self, Equivalent, Error, Inconclusive, Inequivalent};
use api::{Source, Sources};
use rust2bils_core::{Purpose, compile, pair_file, plan};
use trust::mutate::mutants;
use trust::verdict::{check, reproduce};
use trust::{expect_no_faults, on_a_deep_stack, pairs};

fn sources(left: &str, right: &str) -> Sources {
    Sources {
        left: Source::rust(left),
        right: Source::rust(right),
        ..Sources::default()
    }
}

fn edited(old: &str, from: &str, to: &str) -> Sources {
    assert!(old.contains(from), "{from}");
    sources(old, &old.replace(from, to))
}

/// The names of the parts that `diff` has for an edit, sorted.
fn changed(old: &str, from: &str, to: &str) -> Vec<String> {
    let sources = edited(old, from, to);
    let plan = on_a_deep_stack(move || plan(&sources, Purpose::Diff).unwrap());
    let mut names: Vec<_> = plan.parts.into_iter().map(|part| part.name).collect();
    names.sort();
    names
}

/// Checks the verdict on the whole, and that its witness' program shows the difference.
#[track_caller]
fn expect(verdict: Verdict, old: &str, from: &str, to: &str) {
    let sources = edited(old, from, to);
    let report = on_a_deep_stack(move || check(&sources, Duration::from_secs(60)));
    assert_eq!(report.verdict, verdict, "{report:?}");
    if let Some(witness) = &report.witness {
        reproduce(witness).unwrap();
    }
}

/// Every function here has a type that the library lacks, so the bils decides nothing.
const UNTRANSLATED: &str = r#"
    use std::net::Ipv4Addr as Ip;
    const SCALE: Ip = Ip::from(1);
    struct Length(Ip);
    impl std::ops::Neg for Length { type Output = Ip; fn neg(self) -> Ip { Ip::from(2) } }
    struct Area(Ip);
    impl Area { fn half(&self) -> Ip { Ip::from(3) } }
    trait Unit { fn unit(&self) -> Ip { Ip::from(4) } }
    impl Unit for u8 {}
    mod inner { use super::Ip; pub fn leaf() -> Ip { Ip::from(5) } }
    mod other { use super::Ip; pub fn leaf() -> Ip { Ip::from(6) } }
    use other::leaf as renamed;
    pub fn shown(x: Ip) -> String { format!("{SCALE}") }
    pub fn negated() -> Ip { -Length(Ip::from(0)) }
    pub fn halved() -> Ip { Area(Ip::from(0)).half() }
    pub fn single() -> Ip { 7u8.unit() }
    pub fn root() -> Ip { inner::leaf() }
    pub fn imported() -> Ip { renamed() }"#;

#[test]
fn a_change_counts_for_the_untranslated_functions_that_may_reach_it() {
    for (edit, function) in [
        ("(1)", "shown"),
        ("(2)", "negated"),
        ("(3)", "halved"),
        ("(4)", "single"),
        ("(5)", "root"),
        ("(6)", "imported"),
    ] {
        assert_eq!(changed(UNTRANSLATED, edit, "(9)"), [function]);
    }
    assert_eq!(
        changed(UNTRANSLATED, "use other", "use inner"),
        ["imported"]
    );
    assert!(changed(UNTRANSLATED, "fn half", "/// Said.\n fn /* so */ half").is_empty());
}

#[test]
fn a_method_counts_only_where_its_type_may_be_met() {
    let old = "use std::net::Ipv4Addr as Ip;
        struct A; impl A { fn get(&self) -> Ip { Ip::from(1) } }
        struct B; impl B { fn get(&self) -> Ip { Ip::from(2) } }
        struct C; type Alias = C; impl Alias { fn other(&self) -> Ip { Ip::from(3) } }
        struct Outer(B); impl std::ops::Deref for Outer { type Target = B; fn deref(&self) -> &B { &self.0 } }
        trait Make { type Made; fn make(&self) -> Self::Made; }
        impl Make for u8 { type Made = B; fn make(&self) -> B { B } }
        fn b() -> B { B } fn outer() -> Outer { loop {} }
        pub fn named() -> Ip { A.get() }
        pub fn returned() -> Ip { b().get() }
        pub fn behind() -> Ip { outer().get() }
        pub fn made() -> Ip { 1u8.make().get() }
        pub fn aliased() -> Ip { C.other() }";
    assert_eq!(changed(old, "(1)", "(9)"), ["named"]);
    assert_eq!(changed(old, "(2)", "(9)"), ["behind", "made", "returned"]);
    assert_eq!(changed(old, "(3)", "(9)"), ["aliased"]);
}

#[test]
fn an_import_that_may_be_of_a_trait_counts_where_it_is_in_scope() {
    let old = "pub mod a { use one::T; pub fn f() { 1.m() } pub mod b { use super::*; pub fn g() { 1.m() } } }
        pub fn h() { 1.m() }";
    assert_eq!(changed(old, "one", "two"), ["a::b::g", "a::f"]);
}

#[test]
fn a_macro_counts_only_for_what_it_writes() {
    let old = "use std::net::Ipv4Addr as Ip;
        macro_rules! get { ($($name:ident $n:expr),*) => { $(pub fn $name() -> Ip { Ip::from($n) })* } }
        macro_rules! own { () => { 3 } } macro_rules! lent { () => { 4 } }
        get!(a 1, b 2, c own!()); pub fn d() -> Ip { Ip::from(0) }";
    assert_eq!(changed(old, "b 2", "b 9"), ["b"]);
    assert_eq!(changed(old, "{ 3 }", "{ 9 }"), ["c"]);
    assert!(changed(old, "{ 4 }", "{ 9 }").is_empty());
    let lending = format!("{old} pub fn e() {{ other::show!(lent!()) }}");
    assert!(changed(&lending, "{ 4 }", "{ 9 }").contains(&"e".into()));
}

#[test]
fn what_is_not_named_may_still_be_reached() {
    let files = [
        "struct G; pub fn f() -> Ip { G.m() } const _: () = { impl G { fn m(&self) -> Ip { Ip::from(1) } } };",
        "struct G; type H = G; impl Drop for H { fn drop(&mut self) { Ip::from(1); } } pub fn f() -> Ip { G; Ip::from(0) }",
        "macro_rules! m { () => { g() } } fn g() -> Ip { Ip::from(1) } pub fn f() -> Ip { m!() }",
        "#[cfg(unix)] fn g() -> Ip { Ip::from(1) } #[cfg(not(unix))] fn g() -> Ip { Ip::from(0) } pub fn f() -> Ip { g() }",
        "#[cfg(unix)] mod m { use super::Ip; pub fn g() -> Ip { h() } fn h() -> Ip { Ip::from(1) } } pub fn f() -> Ip { m::g() }",
        "static mut N: Ip = Ip::from(1); pub fn f() -> Ip { unsafe { N } }",
        "mod m { use super::Ip; pub fn g() -> Ip { Ip::from(1) } } pub fn f() -> Ip { use m::{g as h}; h() }",
        "struct G; impl other::Trait for G { fn m() -> Ip { Ip::from(1) } } pub fn f() -> Ip { other::run::<G>() }",
    ];
    for old in files {
        let old = format!("use std::net::Ipv4Addr as Ip; {old}");
        assert!(changed(&old, "(1)", "(2)").contains(&"f".into()), "{old}");
    }
    let old = "fn f() -> u8 { u8::MAX } use a::*; mod a { mod u8 { pub const MAX: u8 = 3; } }";
    assert_eq!(changed(old, "mod u8", "pub mod u8"), ["f"]);
}

const POINT: &str = r#"
    use std::fmt;
    use std::cmp::max as pick;
    #[derive(Clone, Copy)]
    pub struct P { pub x: u8, pub y: u8 }
    impl fmt::Display for P { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "{}", self.x) } }
    impl PartialEq for P { fn eq(&self, other: &P) -> bool { self.x == other.x } }
    impl From<u8> for P { fn from(x: u8) -> P { P { x: pick(x, 3), y: 0 } } }
    pub const ORIGIN: P = P { x: 0, y: 0 };
    pub fn first(p: P) -> u8 { p.x }
    pub fn second(p: P) -> u8 { p.y }"#;

#[test]
fn a_traits_method_is_an_entry_however_it_is_spelt() {
    let header = "impl fmt::Display for P { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, \"";
    let respelt = header.replace("impl fmt", "impl std::fmt");
    assert!(changed(POINT, header, &respelt).is_empty());
    assert_eq!(
        changed(POINT, header, &format!("{respelt}x=")),
        ["<P as Display>::fmt"]
    );
    expect(Inequivalent, POINT, header, &format!("{respelt}x="));
    assert_eq!(
        changed(POINT, "cmp::max", "cmp::min"),
        ["<P as From<u8>>::from"]
    );
    expect(Inequivalent, POINT, "cmp::max", "cmp::min");
    expect(Inequivalent, POINT, "y: 0 };", "y: 1 };");
    expect(
        Inequivalent,
        POINT,
        "fn eq",
        "fn ne(&self, _: &P) -> bool { true } fn eq",
    );
}

#[test]
fn an_impl_is_compared_with_the_derive_that_replaces_it() {
    let derived = |body: &str, derive: &str, verdict| {
        let rest = "pub struct P(pub u8, pub u8);";
        let old = format!("{body} {rest}");
        expect(verdict, &old, body, &format!("#[derive({derive})]"));
    };
    derived(
        "impl PartialEq for P { fn eq(&self, o: &P) -> bool { self.0 == o.0 } }",
        "PartialEq",
        Inequivalent,
    );
    derived(
        "impl PartialEq for P { fn eq(&self, o: &P) -> bool { self.1 == o.1 && self.0 == o.0 } }",
        "PartialEq",
        Equivalent,
    );
    derived(
        "impl Default for P { fn default() -> P { P(0, 1) } }",
        "Default",
        Inequivalent,
    );
    derived(
        "impl std::fmt::Debug for P { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str(\"P\") } }",
        "Debug",
        Inequivalent,
    );
}

#[test]
fn the_witness_reaches_a_traits_method_in_a_module() {
    let old = "pub mod m { pub trait Area { fn side(&self) -> u8; fn twice(&self) -> u16 { 2 * self.side() as u16 } }
        pub struct S<T>(pub T); impl Area for S<u8> { fn side(&self) -> u8 { self.0 } } }";
    expect(Inequivalent, old, "2 *", "3 *");
    expect(Inequivalent, old, "{ self.0 }", "{ self.0 / 2 }");
}

#[test]
fn what_is_public_cannot_go_or_change_unseen() {
    let guard = "impl Drop for G { fn drop(&mut self) { println!(\"bye\") } }";
    let old = format!("pub struct G; {guard} pub enum E {{ A }} pub fn f() {{}} pub fn g() {{}}");
    assert_eq!(changed(&old, guard, ""), ["<G as Drop>::drop"]);
    assert_eq!(
        changed(
            &old.replace(guard, ""),
            "pub enum",
            &format!("{guard} pub enum")
        ),
        ["<G as Drop>::drop"]
    );
    assert_eq!(changed(&old, "{ A }", "{ A, B }"), ["E"]);
    assert_eq!(changed("pub enum E { A, B }", "A, B", "B, A"), ["E"]);
    assert!(changed("pub enum E { A(u8), B }", "A(u8), B", "B, A(u8)").is_empty());
    assert_eq!(changed(&old, "pub fn g", "fn g"), ["g"]);
    let namesakes = "pub struct G<T>(T); impl G<u8> { fn m() {} } impl G<i8> { pub fn m() {} } pub fn f() { G::<u8>::m() }";
    assert!(changed(namesakes, "pub fn f", "/* so */ pub fn f").is_empty());
    assert_eq!(changed(&old, "pub fn g() {}", ""), ["g"]);
    assert_eq!(changed("make!(1);", "1", "2"), ["make!(…)"]);
    expect(Inconclusive, POINT, "Clone, Copy", "Clone");
    expect(Equivalent, POINT, "Clone, Copy", "Clone, Copy, Default");
}

#[test]
fn a_change_outside_the_plain_functions_is_seen() {
    for (verdict, item) in [
        (Inequivalent, "pub static N: u8 = 1;"),
        (
            Inequivalent,
            "pub trait T { const N: u8; } impl T for u8 { const N: u8 = 1; }",
        ),
        (
            Inequivalent,
            "const N: u8 = 1; fn main() { print!(\"{N}\") }",
        ),
        (
            Inequivalent,
            "#[unsafe(no_mangle)] fn h() -> u8 { 1 } pub fn g() -> u8 { h() / 4 }",
        ),
        (
            Inconclusive,
            "pub struct S; const _: () = { impl S { pub fn m() -> u8 { 1 } } };",
        ),
        (Inconclusive, "pub trait T { fn m() -> u8 { 1 } }"),
    ] {
        expect(verdict, &format!("{item} pub fn f() {{}}"), "1", "2");
    }
    let conversion = "impl From<u8> for S { fn from(x: u8) -> S { S(x) } }";
    let old = format!("pub struct S(pub u8); {conversion} pub fn f() {{}}");
    expect(Inconclusive, &old, conversion, "");
}

#[test]
fn a_renamed_function_is_paired_if_it_is_the_only_one() {
    expect(Equivalent, POINT, "fn second", "fn ordinate");
    expect(
        Inequivalent,
        POINT,
        "second(p: P) -> u8 { p.y",
        "ordinate(p: P) -> u8 { p.x",
    );
    expect(Inconclusive, POINT, "second(p: P)", "ordinate(p: P, _: u8)");
}

#[test]
fn a_helper_is_compared_only_through_its_callers() {
    let old = "fn half(x: u8) -> u8 { x / 2 } fn f(x: u8) -> u8 { half(x & 6) }";
    expect(Equivalent, old, "x / 2", "(x + 1) / 2");
    // A variable of its name is no call.
    let old = "fn half(x: u8) -> u8 { x / 2 } fn f(half: u8) -> u8 { half }";
    expect(Inequivalent, old, "x / 2", "x / 3");
    let old = "fn a(x: u8) -> u8 { if x == 0 { 1 } else { b(x - 1) } } fn b(x: u8) -> u8 { a(x) } fn c() {}";
    expect(Inequivalent, old, "{ 1 }", "{ 2 }");
    let old = "struct Two(u8); impl Two { pub fn get(&self) -> u8 { self.0 } } fn f() -> u8 { Two(2).get() }";
    expect(Equivalent, old, "self.0", "2");
}

#[test]
fn signatures_fit_if_they_carry_the_same_values() {
    expect(
        Equivalent,
        "fn f(v: &Vec<u8>) -> usize { v.len() }",
        "&Vec<u8>",
        "&[u8]",
    );
    expect(
        Inequivalent,
        "fn f(s: String, n: &u8) -> String { s }",
        "String, n: &u8) -> String { s",
        "&str, n: u8) -> &str { s.trim()",
    );
    expect(
        Inequivalent,
        "fn f(v: &mut Vec<u8>) { v.clear() }",
        "Vec<u8>) { v.clear()",
        "[u8]) { v.fill(0)",
    );
    expect(Error, "fn f(v: &Vec<u8>) {}", "&Vec<u8>", "&[i8]");
    expect(Error, "fn f(v: &mut u8) {}", "&mut u8", "u8");
}

/// Whichever token is changed, each public function whose bils changes is among the parts.
#[test]
fn no_mutant_of_a_file_changes_a_public_function_unseen() {
    expect_no_faults(|| {
        let (mut faults, mut seen) = (Vec::new(), 0);
        for pair in pairs::all()
            .iter()
            .filter(|pair| pair.name.starts_with("files/"))
        {
            let same = sources(&pair.left, &pair.left);
            let [functions, _] = compile(&same, None).functions;
            let is_public = |name: &&String| {
                name.starts_with('<')
                    || pair
                        .left
                        .contains(&format!("pub fn {}(", name.rsplit("::").next().unwrap()))
            };
            let bils = |sources: &Sources, name: &String| {
                let mut sources = sources.clone();
                (sources.left.entry, sources.right.entry) =
                    (Some(name.clone()), Some(name.clone()));
                pair_file(&sources).ok()
            };
            for (change, mutant) in mutants(&pair.left) {
                let both = sources(&pair.left, &mutant);
                let Ok(plan) = plan(&both, Purpose::Check) else {
                    continue;
                };
                for name in functions
                    .iter()
                    .filter(is_public)
                    .filter(|name| bils(&both, name) != bils(&same, name))
                {
                    seen += 1;
                    if !plan.parts.iter().any(|part| part.name == *name) {
                        faults.push(format!("{}: {change} changes {name} unseen", pair.name));
                    }
                }
            }
        }
        assert!(
            seen > 50 || !trust::is_selected("files/"),
            "only {seen} changes were tried"
        );
        faults
    });
}
