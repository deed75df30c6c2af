enum Fault {
    Negative(i32),
    Wide,
    Text,
}
impl From<std::num::TryFromIntError> for Fault {
    fn from(_: std::num::TryFromIntError) -> Fault {
        Fault::Wide
    }
}
impl TryFrom<i32> for Even {
    type Error = Fault;
    fn try_from(n: i32) -> Result<Even, Fault> {
        if n < 0 { Err(Fault::Negative(n)) } else { Ok(Even(n & !1)) }
    }
}
struct Even(i32);
fn run(a: i32, text: &str, steps: &mut u8) -> Result<u8, Fault> {
    let Even(even) = a.try_into()?;
    *steps = 1;
    let small = u8::try_from(even)?;
    *steps = 2;
    let attempt = || -> Option<u8> { small.checked_add(*text.as_bytes().first()?) };
    attempt().ok_or(Fault::Text)
}
