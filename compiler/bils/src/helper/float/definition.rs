//! Each helper on floats in plain bils: the exact result as a ratio of integers, and then the nearest float.
//!
//! In these texts `_F` ends the name of a helper of the same format, and `_G` of the other. `INF` and `NAN` are
//! ranks, `BINADE` is how many floats share an exponent, and `ONE` is `1.0` in units.

use super::{FloatOp, Format, MAX_PRECISION, Notation, Rounding};
use crate::helper::Helper;
use crate::helper::float::Support;

/// `over e` is the magnitude divided by `10^e`, as a ratio. `top` is the place of its first digit.
const DIGITS: &str = "let m = abs_F v in
    let over e = (units_F v * raise_F (10, -e), ONE * raise_F (10, e)) in
    let rec first e = let (n, d) = over e in if n >= d then e else first (e - 1) in
    let top = if m = 0 then 0 else first 309 in
    let rec shortest e = let (n, d) = over e in
      let down = decimal_F (n / d, e) = m in
      let up = decimal_F (n / d + 1, e) = m in
      if up && (not down || 2 * (n mod d) >= d) then (n / d + 1, e)
      else if down then (n / d, e) else shortest (e - 1) in
    let rec numeral q = let (n, least, rest) = q in
      if n = 0 && least <= 0 then rest else numeral (n / 10, least - 1, 48 + n mod 10 :: rest) in
    let pointed q = let (n, places, rest) = q in
      let size = raise_F (10, places) in
      numeral (n / size, 1, if places > 0 then 46 :: numeral (n mod size, places, rest) else rest) in
    let places = if precision > MAX_PRECISION then MAX_PRECISION else precision in";

const PLAIN: &str = "let (n, e) = if places >= 0 then (ratio_F (over (-places)), -places)
      else if m = 0 then (0, 0) else shortest (top + 1) in
    pointed (n * raise_F (10, e), -e, [])";

const SCIENTIFIC: &str =
    "let (n, e) = if places >= 0 then (ratio_F (over (top - places)), top - places)
      else if m = 0 then (0, 0) else shortest (top + 1) in
    let (n, e) = if places >= 0 && n = raise_F (10, places + 1) then (n / 10, e + 1) else (n, e) in
    let rec count k = if k < 10 then 0 else 1 + count (k / 10) in
    let places = if places >= 0 then places else count n in
    let e = e + places in
    pointed (n, places, 101 :: (if e < 0 then 45 :: numeral (-e, 1, []) else numeral (e, 1, [])))";

impl FloatOp {
    pub(in crate::helper) fn body(self, format: Format) -> String {
        let (own, other) = (format.name(), format.other());
        let one = |format: Format| format!("raise_{own} (2, {})", format.unit_bits());
        self.template()
            .replace("OTHER_ONE", &one(other))
            .replace("OTHER_INF", &other.infinity().to_string())
            .replace("ONE", &one(format))
            .replace("INF", &format.infinity().to_string())
            .replace("NAN", &format.nan().to_string())
            .replace("BINADE", &(1u64 << format.fraction_bits()).to_string())
            .replace("MAX_PRECISION", &MAX_PRECISION.to_string())
            .replace("_F", &format!("_{own}"))
            .replace("_G", &format!("_{}", other.name()))
    }

    pub(in crate::helper) fn callees(self, format: Format) -> Vec<Helper> {
        let body = self.body(format);
        let mut callees = Vec::new();
        for word in body.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            if let Some((op, format)) = FloatOp::named(word)
                && !callees.contains(&Helper::Float(op, format))
            {
                callees.push(Helper::Float(op, format));
            }
        }
        callees
    }

    fn template(self) -> String {
        let text = match self {
            FloatOp::Is => "v >= -1 - INF && v <= NAN",
            FloatOp::IsNan => "v < -1 - INF || v > INF",
            FloatOp::Equal => "le_F (a, b) && le_F (b, a)",
            FloatOp::Less => "le_F (a, b) && not (le_F (b, a))",
            FloatOp::LessEqual => "not (is_nan_F a || is_nan_F b) && (a <= b || a = 0 && b = -1)",
            FloatOp::Greater => "lt_F (b, a)",
            FloatOp::GreaterEqual => "le_F (b, a)",
            FloatOp::Neg => "if is_nan_F v then NAN else -1 - v",
            FloatOp::Abs => "if is_nan_F v then NAN else if v < 0 then -1 - v else v",
            FloatOp::Add => {
                "if is_nan_F a || is_nan_F b || abs_F a = INF && a + b = -1 then NAN
                 else if abs_F a = INF then a else if abs_F b = INF then b else
                 let signed v = if v < 0 then -(units_F v) else units_F v in
                 let sum = signed a + signed b in
                 nearest_F (sum < 0 || a < 0 && b < 0, (if sum < 0 then -sum else sum), 1)"
            }
            FloatOp::Sub => "add_F (a, neg_F b)",
            FloatOp::Mul => {
                "let (x, y) = (abs_F a, abs_F b) in
                 if x = NAN || y = NAN || x = INF && y = 0 || x = 0 && y = INF then NAN
                 else nearest_F ((a < 0) <> (b < 0), units_F a * units_F b, if x = INF || y = INF then 0 else ONE)"
            }
            FloatOp::Div => {
                "let (x, y) = (abs_F a, abs_F b) in
                 if x = NAN || y = NAN || x = y && (x = 0 || x = INF) then NAN
                 else nearest_F ((a < 0) <> (b < 0),
                   (if y = INF then 0 else units_F a * ONE), if x = INF then 0 else units_F b)"
            }
            FloatOp::Rem => {
                "if abs_F a >= INF || is_nan_F b || abs_F b = 0 then NAN
                 else nearest_F (a < 0, units_F a mod units_F b, 1)"
            }
            FloatOp::Sqrt => {
                "if is_nan_F v || v < -1 then NAN else if v = INF then v else
                 let rec root n = if n < 2 then n
                   else (let r = 2 * root (n / 4) in if (r + 1) * (r + 1) <= n then r + 1 else r) in
                 let square = 4 * units_F v * ONE in
                 let r = root square in
                 nearest_F (v < 0, 2 * r + (if r * r < square then 1 else 0), 4)"
            }
            FloatOp::MulAdd => {
                "if abs_F a >= INF || abs_F b >= INF then add_F (mul_F (a, b), c)
                 else if abs_F c >= INF then add_F (0, c) else
                 let signed v = if v < 0 then -(units_F v) else units_F v in
                 let sum = signed a * signed b + signed c * ONE in
                 nearest_F (sum < 0 || (a < 0) <> (b < 0) && c < 0, (if sum < 0 then -sum else sum), ONE)"
            }
            FloatOp::Round(rounding) => {
                let whole = match rounding {
                    Rounding::Floor => "(if v < 0 then n + d - 1 else n) / d",
                    Rounding::Ceil => "(if v < 0 then n else n + d - 1) / d",
                    Rounding::Trunc => "n / d",
                    Rounding::TiesAway => "(n + d / 2) / d",
                    Rounding::TiesEven => "ratio_F (n, d)",
                };
                return format!(
                    "if is_nan_F v then NAN else
                     let (n, d) = (units_F v, ONE) in nearest_F (v < 0, {whole} * d, 1)"
                );
            }
            FloatOp::Decimal => {
                "let n = if digits < 0 then -digits else digits in
                 nearest_F (digits < 0, n * raise_F (10, exponent) * ONE, raise_F (10, -exponent))"
            }
            FloatOp::FromInt => "decimal_F (n, 0)",
            FloatOp::Convert => {
                "if is_nan_G v then NAN
                 else nearest_F (v < 0, units_G v * ONE, if abs_G v = OTHER_INF then 0 else OTHER_ONE)"
            }
            FloatOp::ToInt(width) => {
                let (least, greatest) = (width.least(), width.greatest());
                return format!(
                    "if is_nan_F v then 0 else
                     let whole = units_F v / ONE in
                     let n = if v < 0 then -whole else whole in
                     if n < {least} then {least} else if n > {greatest} then {greatest} else n"
                );
            }
            FloatOp::Text(notation) => {
                let digits = match notation {
                    Notation::Plain => PLAIN,
                    Notation::Scientific => SCIENTIFIC,
                };
                return format!(
                    "if is_nan_F v then 78 :: 97 :: 78 :: [] else
                     let text = if abs_F v = INF then 105 :: 110 :: 102 :: [] else ({DIGITS} {digits}) in
                     if v < 0 then 45 :: text else text"
                );
            }
            FloatOp::Inexact(_) => "let left_to_the_platform = _bot_ in left_to_the_platform + 0",
            FloatOp::Support(Support::Raise) => {
                "let rec power k = if k <= 0 then 1
                   else (let half = power (k / 2) in half * half * (if k mod 2 = 1 then base else 1)) in
                 power n"
            }
            FloatOp::Support(Support::Units) => {
                "let m = abs_F v in
                 if m < BINADE then m else (BINADE + m mod BINADE) * raise_F (2, m / BINADE - 1)"
            }
            FloatOp::Support(Support::Ratio) => {
                "let twice = 2 * (n mod d) in
                 if twice > d || twice = d && n / d mod 2 = 1 then n / d + 1 else n / d"
            }
            FloatOp::Support(Support::Nearest) => {
                "let rec from q = let (start, spacing) = q in
                   if start >= INF then INF
                   else if n >= 2 * BINADE * spacing then from (start + BINADE, 2 * spacing)
                   else start + ratio_F (n, spacing) in
                 let m = from (0, d) in
                 let m = if m > INF then INF else m in
                 if negative then -1 - m else m"
            }
        };
        text.into()
    }
}
