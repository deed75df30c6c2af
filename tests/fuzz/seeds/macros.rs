macro_rules! table {
    ($name:ident: $ty:ty = [$($key:literal => $value:expr),* $(,)?]) => {
        fn $name(x: $ty) -> $ty { let y = x; 'a: loop { break 'a match y { $($key => $value,)* _ => y } } }
    };
    (@nested $($($part:tt)*);+) => { $( $($part)* )+ };
}
macro_rules! maker {
    ($d:tt $m:ident) => { macro_rules! $m { ($d p:pat, $d b:block) => { if let $d p = 1 $d b }; } };
}
maker!($ when);
table!(f: u8 = [0 => 1, 2 => vec![3; 2][0],]);
#[cfg(all(unix, not(test)))]
#[cfg_attr(debug_assertions, derive(Debug))]
struct S { y: u8 }
mod inner {
    #[macro_export]
    macro_rules! show { ($e:expr) => {{ let y = $e; let s = $crate::S { y }; format!("\u{e9} {y:>3} {}", s.y) }}; }
    pub(crate) use show as shown;
}
thread_local! { static N: u8 = const { 1 }; }
fn g(y: u8) -> String {
    when!(1, { assert!(matches!(y, 1..), concat!("a", stringify!(b), line!())) });
    inner::shown!(if cfg!(test) { y } else { f(y) })
}
