pub fn f(p: &(u8, u8)) -> u8 {
    let (ref a, _) = p;
    { 2 }
}
