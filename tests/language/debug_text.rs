use std::collections::BTreeMap;
use std::fmt::{self, Debug};
#[derive(Debug)]
enum Shape<T> {
    Dot,
    Line(T, bool),
    Empty {},
    Area { r#type: (T,), tag: Option<Own> },
}
struct Own(u8);
impl Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "own ")?;
        self.0.fmt(f)
    }
}
fn run(a: u8, text: &str) -> String {
    let shapes = vec![Shape::Dot, Shape::Line(a, a > 1), Shape::Empty {}, Shape::Area { r#type: (a,), tag: Some(Own(a)) }];
    shown(shapes) + &shown(((), 1..a, text.parse::<u8>(), BTreeMap::from([(a, 'x'), (2, 'y')]), &a as &dyn Debug))
}
fn shown<T: Debug>(value: T) -> String {
    format!("{value:?}")
}
