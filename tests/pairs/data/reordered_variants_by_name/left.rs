pub enum Shape {
    Dot,
    Line(u8),
    Rect { w: u8, h: u8 },
}

pub fn grow(shape: Shape) -> Shape {
    match shape {
        Shape::Dot => Shape::Line(1),
        Shape::Line(w) => Shape::Rect { w, h: 1 },
        Shape::Rect { w, h } => Shape::Rect { w, h: h + 1 },
    }
}
