//! Connectives, comparisons and conditionals.

use bils::Int;

use super::{FALSE, Linear, Node, ONE, Range, Sort, TRUE, Term, Terms, ZERO, floor_div, gcd};

fn truth(holds: bool) -> Term {
    if holds { TRUE } else { FALSE }
}

impl Terms {
    fn formula(&mut self, node: Node) -> Term {
        self.intern(node, Sort::Bool, Range::new(0, 1))
    }

    pub fn not(&mut self, a: Term) -> Term {
        match self.node(a) {
            Node::Not(inner) => *inner,
            Node::Constant(..) => truth(a == FALSE),
            _ => self.formula(Node::Not(a)),
        }
    }

    /// The formula without its negation, and whether it had none.
    pub fn literal(&self, formula: Term) -> (Term, bool) {
        if let Node::Not(inner) = self.node(formula) {
            (*inner, false)
        } else {
            (formula, true)
        }
    }

    /// The term that a comparison with a constant confines when it has this outcome, and to what.
    pub(super) fn confinement(&self, (atom, holds): (Term, bool)) -> Option<(Term, Range)> {
        match (self.node(atom), holds) {
            (Node::AtMost(term, bound), true) => Some((
                *term,
                Range {
                    low: None,
                    high: Some(bound.clone()),
                },
            )),
            (Node::AtMost(term, bound), false) => Some((
                *term,
                Range {
                    low: Some(bound + 1),
                    high: None,
                },
            )),
            (Node::Equals(term, value), true) => Some((*term, Range::point(value.clone()))),
            _ => None,
        }
    }

    /// What a glance shows about `question` where `fact` holds.
    pub fn glance(&self, fact: Term, question: Term) -> Option<bool> {
        let ((known, known_holds), (asked, asked_holds)) =
            (self.literal(fact), self.literal(question));
        if known == asked {
            return Some(known_holds == asked_holds);
        }
        let (Node::AtMost(subject, bound) | Node::Equals(subject, bound)) = self.node(asked) else {
            return None;
        };
        let (Node::AtMost(confined, _) | Node::Equals(confined, _)) = self.node(known) else {
            return None;
        };
        if subject != confined {
            return None;
        }
        let range = self.confinement((known, known_holds))?.1;
        let holds = match self.node(asked) {
            Node::Equals(..) if !range.contains(bound) => false,
            Node::AtMost(..) if range.is_at_most(bound) => true,
            Node::AtMost(..) if range.is_at_least(&(bound + 1)) => false,
            _ => return None,
        };
        Some(holds == asked_holds)
    }

    /// Whether `whole` is seen to be `part` with more conjuncts.
    pub fn is_conjunct(&self, part: Term, whole: Term) -> bool {
        let mut pending = vec![whole];
        for _ in 0..64 {
            match pending.pop().map(|formula| (formula, self.node(formula))) {
                Some((formula, _)) if formula == part => return true,
                Some((formula, Node::And(a, b))) if formula > part => pending.extend([*a, *b]),
                _ => {}
            }
        }
        part == TRUE
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        let (a, b) = (a.min(b), a.max(b));
        if a == FALSE || a == TRUE {
            return if a == TRUE { b } else { FALSE };
        }
        for (one, other) in [(a, b), (b, a)] {
            let facts = if let Node::And(x, y) = self.node(one) {
                [one, *x, *y]
            } else {
                [one; 3]
            };
            if let Some(holds) = facts.into_iter().find_map(|fact| self.glance(fact, other)) {
                return if holds { one } else { FALSE };
            }
        }
        if let (Node::Not(x), Node::Not(y)) = (self.node(a), self.node(b))
            && let (&Node::And(p, q), &Node::And(r, s)) = (self.node(*x), self.node(*y))
        {
            // `(p && q) || (p && not q)` is `p`.
            for [p, q, r, s] in [[p, q, r, s], [p, q, s, r], [q, p, r, s], [q, p, s, r]] {
                if p == r && q != s && self.literal(q).0 == self.literal(s).0 {
                    return self.not(p);
                }
            }
        }
        self.formula(Node::And(a, b))
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        let (a, b) = (self.not(a), self.not(b));
        let neither = self.and(a, b);
        self.not(neither)
    }

    /// `a && not b`
    pub fn unless(&mut self, a: Term, b: Term) -> Term {
        let b = self.not(b);
        self.and(a, b)
    }

    pub fn implies(&mut self, a: Term, b: Term) -> Term {
        let refuted = self.unless(a, b);
        self.not(refuted)
    }

    pub fn all(&mut self, formulas: impl IntoIterator<Item = Term>) -> Term {
        formulas
            .into_iter()
            .fold(TRUE, |all, formula| self.and(all, formula))
    }

    /// Writes `sum` as `factor * term + constant`, where the term's multiples are coprime and start positive.
    fn factored(&mut self, mut sum: Linear) -> (Int, Term, Int) {
        let mut factor = sum
            .parts
            .iter()
            .fold(Int::ZERO, |factor, (_, multiple)| gcd(&factor, multiple));
        if sum.parts[0].1 < Int::ZERO {
            factor = -factor;
        }
        sum.parts
            .iter_mut()
            .for_each(|(_, multiple)| *multiple /= &factor);
        let constant = std::mem::take(&mut sum.constant);
        (factor, self.sum(sum), constant)
    }

    /// `a <= b`
    pub fn at_most(&mut self, a: Term, b: Term) -> Term {
        let difference = self.difference(a, b);
        if difference.parts.is_empty() {
            return truth(difference.constant <= Int::ZERO);
        }
        let (factor, term, constant) = self.factored(difference);
        if factor > Int::ZERO {
            return self.compare(term, floor_div(&-constant, &factor), false);
        }
        let below = self.compare(term, floor_div(&(constant - 1), &-factor), false);
        self.not(below)
    }

    pub fn less(&mut self, a: Term, b: Term) -> Term {
        let opposite = self.at_most(b, a);
        self.not(opposite)
    }

    /// Of two integers, or of two formulas.
    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        if self.sort(a) == Sort::Bool {
            let (a, b) = (a.min(b), a.max(b));
            let opposite = self.not(b);
            return self.ite(a, b, opposite);
        }
        let difference = self.difference(a, b);
        if difference.parts.is_empty() {
            return truth(difference.constant.is_zero());
        }
        let (factor, term, constant) = self.factored(difference);
        if (&constant % &factor).is_zero() {
            self.compare(term, -constant / factor, true)
        } else {
            FALSE
        }
    }

    /// An integer as it is, and a formula as 1 or 0.
    pub fn as_number(&mut self, term: Term) -> Term {
        if self.sort(term) == Sort::Bool {
            self.ite(term, ONE, ZERO)
        } else {
            term
        }
    }

    pub fn differ(&mut self, a: Term, b: Term) -> Term {
        let equal = self.equal(a, b);
        self.not(equal)
    }

    fn compare(&mut self, term: Term, bound: Int, is_equality: bool) -> Term {
        let decide = |range: &Range| match is_equality {
            true if range.only_value().is_some() || !range.contains(&bound) => {
                Some(range.contains(&bound))
            }
            false if range.is_at_most(&bound) => Some(true),
            false if range.is_at_least(&(&bound + 1)) => Some(false),
            _ => None,
        };
        let range = self.range(term);
        if let Some(holds) = decide(range) {
            return truth(holds);
        }
        if let Node::Ite(condition, a, b) = *self.node(term)
            && let (Some(then), Some(otherwise)) = (decide(self.range(a)), decide(self.range(b)))
        {
            return self.ite(condition, truth(then), truth(otherwise));
        }
        // At an end of the range, `x = 0`, `x <= 0` and `not (x > 0)` all become one formula.
        match is_equality {
            true if range.low.as_ref() == Some(&bound) => self.formula(Node::AtMost(term, bound)),
            true if range.high.as_ref() == Some(&bound) => {
                let below = self.formula(Node::AtMost(term, bound - 1));
                self.not(below)
            }
            true => self.formula(Node::Equals(term, bound)),
            false => self.formula(Node::AtMost(term, bound)),
        }
    }

    pub fn within(&mut self, term: Term, range: &Range) -> Term {
        if range.meet(self.range(term)) == *self.range(term) {
            return TRUE;
        }
        let [low, high] = [&range.low, &range.high]
            .map(|end| end.clone().map(|end| self.constant(self.sort(term), end)));
        if self.sort(term) == Sort::Bool {
            return match low {
                Some(value) if low == high => self.equal(term, value),
                _ => FALSE,
            };
        }
        let above = low.map_or(TRUE, |low| self.at_most(low, term));
        let below = high.map_or(TRUE, |high| self.at_most(term, high));
        self.and(above, below)
    }

    pub fn ite(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        if then == otherwise || condition == TRUE {
            return then;
        } else if condition == FALSE {
            return otherwise;
        } else if let Node::Not(inner) = self.node(condition) {
            return self.ite(*inner, otherwise, then);
        } else if self.sort(then) == Sort::Bool {
            let (first, second) = (self.and(condition, then), self.unless(otherwise, condition));
            return self.or(first, second);
        }
        match (self.node(then), self.node(otherwise)) {
            (&Node::Ite(inner, then, _), _) if inner == condition => {
                self.ite(condition, then, otherwise)
            }
            (_, &Node::Ite(inner, _, otherwise)) if inner == condition => {
                self.ite(condition, then, otherwise)
            }
            _ => self.select(condition, then, otherwise),
        }
    }

    fn select(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        let opposite = self.not(condition);
        let [first, second] = [(condition, then), (opposite, otherwise)]
            .map(|(fact, arm)| self.range_given(fact, arm));
        let range = first.hull(&second);
        // `if c then n + 1 else n` is `n + (if c then 1 else 0)`, unless that loses some of its range.
        let step = self.difference(then, otherwise);
        if step.parts.is_empty() && self.value(then).is_none() {
            let indicator = self.ite(condition, ONE, ZERO);
            let sum = self.combine(
                [(otherwise, Int::ONE), (indicator, step.constant)],
                Int::ZERO,
            );
            if *self.range(sum) == range {
                return sum;
            }
        }
        self.intern(Node::Ite(condition, then, otherwise), Sort::Int, range)
    }

    fn range_given(&self, fact: Term, term: Term) -> Range {
        let range = self.range(term);
        let Some((subject, confined)) = self.confinement(self.literal(fact)) else {
            return range.clone();
        };
        let (subject, sum) = (self.linear(subject), self.linear(term));
        for sign in [Int::ONE, Int::NEG_ONE] {
            let signed = subject
                .parts
                .iter()
                .map(|(part, multiple)| (*part, multiple * &sign));
            if subject.constant.is_zero() && signed.eq(sum.parts.iter().cloned()) {
                let narrowed = confined
                    .scaled(&sign)
                    .map(|end| end + &sum.constant)
                    .meet(range);
                return if narrowed.is_empty() {
                    range.clone()
                } else {
                    narrowed
                };
            }
        }
        range.clone()
    }
}
