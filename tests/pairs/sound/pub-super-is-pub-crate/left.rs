fn f() -> u8 {
    a::b::S.m()
}
trait T {
    fn m(&self) -> u8 {
        2
    }
}
impl T for a::b::S {}
mod a {
    pub mod b {
        pub struct S;
        impl S {
            pub(super) fn m(&self) -> u8 {
                1
            }
        }
    }
}
