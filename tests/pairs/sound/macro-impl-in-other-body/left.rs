fn f() -> u8 {
    S.m()
}
struct S;
trait T {
    fn m(&self) -> u8 {
        1
    }
}
impl T for S {}
macro_rules! def {
    () => {
        impl S {
            fn m(&self) -> u8 {
                2
            }
        }
    };
}
fn other() {
    def!();
}
