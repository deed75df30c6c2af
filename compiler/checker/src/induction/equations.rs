//! Equations that samples satisfy, found by linear algebra over the integers or modulo a power of two.
//!
//! With the columns `1, i, s`, the samples `(i, s) = (0, 5), (1, 8), (2, 11)` are the rows `1 0 5`, `1 1 8` and `1 2 11`.
//! Their kernel is spanned by `5 3 -1`, which gives `s = 5 + 3 * i`. A column for each product finds sums of squares too.

use bils::Int;
use bils::helper::Width;
use dashu_int::ops::Abs;

use crate::term::{ONE, Term, Terms, bit_length, floor_mod, gcd, power_of_two};

/// With more variables, products have too many columns.
const MAX_FACTORS: usize = 9;
const MAX_SUMMANDS: usize = 60;
/// Samples with longer numbers only test an equation, since elimination multiplies their lengths.
const MAX_BITS: usize = 130;
const SPARE_SAMPLES: usize = 4;

/// A product of variables, by their indices.
type Monomial = Vec<usize>;

/// A kind of equation to look for.
#[derive(Clone, Copy, Default)]
pub(super) struct Template {
    pub has_products: bool,
    /// The equation holds after wrapping into this width.
    pub width: Option<Width>,
}

/// `divisor * variable = the sum`, or with a width, `variable = the sum, wrapped`.
pub(super) struct Equation {
    pub variable: usize,
    divisor: Int,
    sum: Vec<(Monomial, Int)>,
    width: Option<Width>,
}

impl Equation {
    /// A term for the variable, and the equation as a formula, which implies that the term is right.
    pub fn terms(&self, terms: &mut Terms, numbers: &[Term]) -> (Term, Term) {
        let mut parts = Vec::new();
        for (monomial, multiple) in &self.sum {
            parts.push((
                monomial.iter().fold(ONE, |product, index| {
                    terms.multiply(product, numbers[*index])
                }),
                multiple.clone(),
            ));
        }
        let sum = terms.combine(parts, Int::ZERO);
        let sum = self.width.map_or(sum, |width| terms.wrap(sum, width));
        let scaled = terms.scale(numbers[self.variable], self.divisor.clone());
        (terms.div(sum, &self.divisor), terms.equal(scaled, sum))
    }

    pub fn has_products(&self) -> bool {
        self.sum
            .iter()
            .any(|(monomial, multiple)| monomial.len() > 1 && !multiple.is_zero())
    }

    fn fits(&self, samples: &[&[Int]]) -> bool {
        samples.iter().all(|sample| {
            let sum: Int = self
                .sum
                .iter()
                .map(|(monomial, multiple)| product(monomial, sample) * multiple)
                .sum();
            &sample[self.variable] * &self.divisor
                == self.width.map_or(sum.clone(), |width| width.wrap(&sum))
        })
    }
}

fn product(monomial: &[usize], sample: &[Int]) -> Int {
    monomial.iter().map(|index| &sample[*index]).product()
}

/// Takes out of `free` each variable that is a constant or an earlier variable in every sample.
pub(super) fn copies(samples: &[&[Int]], free: &mut Vec<usize>) -> Vec<Equation> {
    let mut equations = Vec::new();
    for variable in std::mem::take(free) {
        let first = &samples[0][variable];
        let is_copy_of = |other: &&usize| {
            samples
                .iter()
                .all(|sample| sample[variable] == sample[**other])
        };
        let part = if samples.iter().all(|sample| sample[variable] == *first) {
            (Vec::new(), first.clone())
        } else if let Some(other) = free.iter().find(is_copy_of) {
            (vec![*other], Int::ONE)
        } else {
            free.push(variable);
            continue;
        };
        equations.push(Equation {
            variable,
            divisor: Int::ONE,
            sum: vec![part],
            width: None,
        });
    }
    equations
}

/// Takes out of `free` one variable that the others determine. One that `is_preferred` goes first.
pub(super) fn solve_one(
    samples: &[&[Int]],
    free: &mut Vec<usize>,
    template: Template,
    is_preferred: impl Fn(usize) -> bool,
) -> Option<Equation> {
    if free.len()
        > if template.has_products {
            MAX_FACTORS
        } else {
            MAX_SUMMANDS
        }
    {
        return None;
    }
    let mut candidates = equations_among(samples, free, free, template);
    // Modulo a power of two, `2^31 * (x * x + x)` is zero, and may hide in a row that would give `x`.
    if candidates.is_empty() && template.has_products && template.width.is_some() {
        for variable in free.iter() {
            let others: Vec<_> = free
                .iter()
                .copied()
                .filter(|other| other != variable)
                .collect();
            candidates.extend(equations_among(samples, free, &others, template));
        }
    }
    let best = candidates.into_iter().min_by_key(|equation| {
        let size: usize = equation
            .sum
            .iter()
            .map(|(_, multiple)| bit_length(multiple))
            .sum();
        (
            !is_preferred(equation.variable),
            !equation.divisor.is_one(),
            size,
            std::cmp::Reverse(equation.variable),
        )
    })?;
    free.retain(|variable| *variable != best.variable);
    Some(best)
}

/// Only the `factors` stand in products.
fn equations_among(
    samples: &[&[Int]],
    free: &[usize],
    factors: &[usize],
    template: Template,
) -> Vec<Equation> {
    let mut columns: Vec<Monomial> = vec![Vec::new()];
    if template.has_products {
        columns.extend(
            factors
                .iter()
                .enumerate()
                .flat_map(|(place, a)| factors[..=place].iter().map(|b| vec![*a, *b])),
        );
    }
    columns.extend(free.iter().map(|variable| vec![*variable]));
    if template.has_products && samples.len() < columns.len() + SPARE_SAMPLES {
        return Vec::new();
    }
    let modulus = template
        .width
        .map(|width| power_of_two(width.bits as usize));
    let rows = kernel(samples, &columns, modulus.as_ref());
    let isolated = rows.iter().flat_map(|row| {
        free.iter()
            .filter_map(|variable| isolate(row, &columns, *variable, template.width))
    });
    isolated
        .map(|equation| tidy(equation, samples))
        .filter(|equation| equation.fits(samples))
        .collect()
}

/// Rows of multiples that span all those whose sum is zero in every sample.
fn kernel(samples: &[&[Int]], columns: &[Monomial], modulus: Option<&Int>) -> Vec<Vec<Int>> {
    let reduce = |value: Int| modulus.map_or(value.clone(), |modulus| floor_mod(&value, modulus));
    let unit = |place| {
        (0..columns.len())
            .map(|column| Int::from(column == place))
            .collect()
    };
    let mut rows: Vec<Vec<Int>> = (0..columns.len()).map(unit).collect();
    for sample in samples
        .iter()
        .filter(|sample| sample.iter().all(|value| bit_length(value) <= MAX_BITS))
    {
        let values: Vec<_> = columns
            .iter()
            .map(|monomial| product(monomial, sample))
            .collect();
        let sum = |row: &Vec<Int>| {
            reduce(
                row.iter()
                    .zip(&values)
                    .filter(|(a, _)| !a.is_zero())
                    .map(|(a, b)| a * b)
                    .sum(),
            )
        };
        let sums: Vec<_> = rows.iter().map(sum).collect();
        // Modulo a power of two, only the sum with the fewest factors of two divides all the others.
        let twos = |place: usize| modulus.and(sums[place].trailing_zeros()).unwrap_or(0);
        let Some(pivot) = (0..rows.len())
            .filter(|place| !sums[*place].is_zero())
            .min_by_key(|place| twos(*place))
        else {
            continue;
        };
        let (shift, pivot_row) = (twos(pivot), rows[pivot].clone());
        for (row, sum) in rows.iter_mut().zip(&sums).filter(|(_, sum)| !sum.is_zero()) {
            let (own, other) = (&sums[pivot] >> shift, sum >> shift);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(a, b)| *a = reduce(&*a * &own - b * &other));
            let common = row
                .iter()
                .fold(Int::ZERO, |common, multiple| gcd(&common, multiple));
            if modulus.is_none() && !common.is_zero() {
                row.iter_mut().for_each(|multiple| *multiple /= &common);
            }
        }
        if let Some(modulus) = modulus {
            rows[pivot] = pivot_row
                .iter()
                .map(|multiple| reduce(multiple * (modulus >> shift)))
                .collect();
        }
        rows.retain(|row| row.iter().any(|multiple| !multiple.is_zero()));
    }
    rows
}

fn isolate(
    row: &[Int],
    columns: &[Monomial],
    variable: usize,
    width: Option<Width>,
) -> Option<Equation> {
    let parts = columns
        .iter()
        .zip(row)
        .filter(|(_, multiple)| !multiple.is_zero());
    let (own, others): (Vec<_>, Vec<_>) =
        parts.partition(|(monomial, _)| monomial.contains(&variable));
    let [(monomial, multiple)] = own[..] else {
        return None;
    };
    let (factor, divisor) = match width {
        _ if monomial.len() > 1 => return None,
        Some(width) => (-inverse(multiple, width)?, Int::ONE),
        None => (-multiple.signum(), multiple.clone().abs()),
    };
    let sum = others
        .into_iter()
        .map(|(monomial, multiple)| (monomial.clone(), multiple * &factor))
        .collect();
    Some(Equation {
        variable,
        divisor,
        sum,
        width,
    })
}

/// Of an odd number, by Newton's method: each step doubles the bits that are right.
fn inverse(odd: &Int, width: Width) -> Option<Int> {
    (odd.trailing_zeros() == Some(0)).then(|| {
        (0..7).fold(odd.clone(), |guess, _| {
            width.wrap(&(&guess * (2 - odd * &guess)))
        })
    })
}

/// Prefers small multiples, since a row may carry one such as `2^31 * (x * x + x)` that is always zero.
fn tidy(mut equation: Equation, samples: &[&[Int]]) -> Equation {
    let Some(width) = equation.width else {
        return equation;
    };
    let (bits, exact) = (width.bits as usize, std::mem::take(&mut equation.sum));
    for size in [bits * 3 / 4, bits].map(power_of_two) {
        let nearest = |multiple: &Int| floor_mod(&(multiple + &size / 2), &size) - &size / 2;
        equation.sum = exact
            .iter()
            .map(|(monomial, multiple)| (monomial.clone(), nearest(multiple)))
            .collect();
        if equation.fits(samples) {
            break;
        }
    }
    equation
}
