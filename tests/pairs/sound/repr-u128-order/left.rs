fn f() -> bool {
    E::A < E::B
}
#[derive(PartialEq, PartialOrd)]
#[repr(u128)]
enum E {
    A = 1,
    B = u128::MAX,
}
