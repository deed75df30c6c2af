pub enum Shape {
    Rect { h: u8, w: u8 },
    Line(u8),
    Dot,
}

pub fn grow(shape: Shape) -> Shape {
    use Shape::*;
    match shape {
        Rect { w, h } => Rect { h: h + 1, w },
        Line(w) => Rect { h: 1, w },
        Dot => Line(1),
    }
}
