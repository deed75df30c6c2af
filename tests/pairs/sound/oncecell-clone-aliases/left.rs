use std::cell::OnceCell;
fn f() -> bool {
    let a = OnceCell::<u8>::new();
    g(&a);
    a.get().is_some()
}
fn g(a: &OnceCell<u8>) {
    let b = a.clone();
    let _ = b.set(1);
}
