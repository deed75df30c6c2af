enum Expr {
    Number(i64),
    Variable,
    Add(Box<Expr>, Box<Expr>),
    Multiply(Box<Expr>, Box<Expr>),
    Negate(Box<Expr>),
}

fn build(depth: u32, seed: i64) -> Expr {
    if depth == 0 {
        return if seed % 3 == 0 {
            Expr::Variable
        } else {
            Expr::Number(seed % 10)
        };
    }
    let child = |salt: i64| Box::new(build(depth - 1, (seed * 31 + salt) % 1009));
    match seed % 7 {
        0 => Expr::Negate(child(1)),
        1 | 2 => Expr::Multiply(child(2), child(3)),
        _ => Expr::Add(child(4), child(5)),
    }
}

impl Expr {
    fn evaluate(&self, x: i64) -> i64 {
        match self {
            Expr::Number(n) => *n,
            Expr::Variable => x,
            Expr::Add(a, b) => (a.evaluate(x) + b.evaluate(x)) % 1_000_003,
            Expr::Multiply(a, b) => a.evaluate(x) * b.evaluate(x) % 1_000_003,
            Expr::Negate(a) => -a.evaluate(x),
        }
    }
}

pub fn f() -> u64 {
    let expr = build(17, 4);
    (0..250).map(|x| expr.evaluate(x).unsigned_abs()).sum()
}
