//! `Duration`. There is no clock.

use crate::fmt::{self, Debug, Display, Formatter, digits, padded};
use crate::iter::Sum;
use crate::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

const BILLION: u32 = 1_000_000_000;

#[derive(Clone, Copy, Default, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Duration {
    secs: u64,
    /// Below a billion.
    nanos: u32,
}

impl Duration {
    pub const ZERO: Duration = Duration { secs: 0, nanos: 0 };
    pub const MAX: Duration = Duration {
        secs: u64::MAX,
        nanos: BILLION - 1,
    };

    /// `count` parts, of which a second has `per_second`.
    fn of_parts(count: u64, per_second: u32) -> Duration {
        Duration {
            secs: count / per_second as u64,
            nanos: (count % per_second as u64) as u32 * (BILLION / per_second),
        }
    }
    fn of_nanos(nanos: u128) -> Option<Duration> {
        let secs = u64::try_from(nanos / BILLION as u128).ok()?;
        Some(Duration {
            secs,
            nanos: (nanos % BILLION as u128) as u32,
        })
    }

    pub fn new(secs: u64, nanos: u32) -> Duration {
        let secs = secs
            .checked_add((nanos / BILLION) as u64)
            .expect("overflow in Duration::new");
        Duration {
            secs,
            nanos: nanos % BILLION,
        }
    }
    pub fn from_secs(secs: u64) -> Duration {
        Duration { secs, nanos: 0 }
    }
    pub fn from_millis(millis: u64) -> Duration {
        Duration::of_parts(millis, 1_000)
    }
    pub fn from_micros(micros: u64) -> Duration {
        Duration::of_parts(micros, 1_000_000)
    }
    pub fn from_nanos(nanos: u64) -> Duration {
        Duration::of_parts(nanos, BILLION)
    }
    pub fn from_mins(minutes: u64) -> Duration {
        Duration::from_secs(minutes.strict_mul(60))
    }
    pub fn from_hours(hours: u64) -> Duration {
        Duration::from_secs(hours.strict_mul(3600))
    }

    pub fn is_zero(&self) -> bool {
        self.secs == 0 && self.nanos == 0
    }
    pub fn as_secs(&self) -> u64 {
        self.secs
    }
    pub fn subsec_millis(&self) -> u32 {
        self.nanos / 1_000_000
    }
    pub fn subsec_micros(&self) -> u32 {
        self.nanos / 1_000
    }
    pub fn subsec_nanos(&self) -> u32 {
        self.nanos
    }
    pub fn as_millis(&self) -> u128 {
        self.secs as u128 * 1_000 + self.subsec_millis() as u128
    }
    pub fn as_micros(&self) -> u128 {
        self.secs as u128 * 1_000_000 + self.subsec_micros() as u128
    }
    pub fn as_nanos(&self) -> u128 {
        self.secs as u128 * BILLION as u128 + self.nanos as u128
    }

    pub fn checked_add(self, other: Duration) -> Option<Duration> {
        Duration::of_nanos(self.as_nanos() + other.as_nanos())
    }
    pub fn checked_sub(self, other: Duration) -> Option<Duration> {
        Duration::of_nanos(self.as_nanos().checked_sub(other.as_nanos())?)
    }
    pub fn checked_mul(self, factor: u32) -> Option<Duration> {
        Duration::of_nanos(self.as_nanos() * factor as u128)
    }
    pub fn checked_div(self, divisor: u32) -> Option<Duration> {
        Duration::of_nanos(self.as_nanos().checked_div(divisor as u128)?)
    }
    pub fn saturating_add(self, other: Duration) -> Duration {
        self.checked_add(other).unwrap_or(Duration::MAX)
    }
    pub fn saturating_sub(self, other: Duration) -> Duration {
        self.checked_sub(other).unwrap_or(Duration::ZERO)
    }
    pub fn saturating_mul(self, factor: u32) -> Duration {
        self.checked_mul(factor).unwrap_or(Duration::MAX)
    }
    pub fn abs_diff(self, other: Duration) -> Duration {
        if self < other {
            other - self
        } else {
            self - other
        }
    }

    pub fn as_secs_f32(&self) -> f32 {
        self.secs as f32 + self.nanos as f32 / 1e9
    }
    pub fn from_secs_f32(secs: f32) -> Duration {
        Duration::try_from_secs_f32(secs).expect("cannot convert float seconds to Duration")
    }
    pub fn as_secs_f64(&self) -> f64 {
        self.secs as f64 + self.nanos as f64 / 1e9
    }
    pub fn from_secs_f64(secs: f64) -> Duration {
        Duration::try_from_secs_f64(secs).expect("cannot convert float seconds to Duration")
    }
    pub fn mul_f64(self, factor: f64) -> Duration {
        Duration::from_secs_f64(factor * self.as_secs_f64())
    }
    pub fn div_f64(self, divisor: f64) -> Duration {
        Duration::from_secs_f64(self.as_secs_f64() / divisor)
    }
    pub fn try_from_secs_f32(secs: f32) -> Result<Duration, TryFromFloatSecsError> {
        Duration::try_from_secs_f64(secs as f64)
    }
    pub fn try_from_secs_f64(secs: f64) -> Result<Duration, TryFromFloatSecsError> {
        if !(secs >= 0.0 && secs < 18446744073709551616.0) {
            let kind = if secs < 0.0 {
                FloatSecsFault::Negative
            } else {
                FloatSecsFault::OverflowOrNan
            };
            return Err(TryFromFloatSecsError { kind });
        }
        // A fraction of half a nanosecond or more has no bits past these 90, so the product is exact.
        let scaled = (secs.fract() * (1u128 << 90) as f64) as u128;
        let nanos = rounded_ratio(scaled * BILLION as u128, 1 << 90);
        Ok(Duration::new(secs as u64, nanos as u32))
    }
}

/// To the even neighbour on a tie.
fn rounded_ratio(dividend: u128, divisor: u128) -> u128 {
    let (down, twice_rest) = (dividend / divisor, dividend % divisor * 2);
    if twice_rest > divisor || twice_rest == divisor && down % 2 == 1 {
        down + 1
    } else {
        down
    }
}

impl Add<Duration> for Duration {
    type Output = Duration;
    fn add(self, other: Duration) -> Duration {
        self.checked_add(other)
            .expect("overflow when adding durations")
    }
}
impl AddAssign<Duration> for Duration {
    fn add_assign(&mut self, other: Duration) {
        *self = Add::add(*self, other);
    }
}
impl Sub<Duration> for Duration {
    type Output = Duration;
    fn sub(self, other: Duration) -> Duration {
        self.checked_sub(other)
            .expect("overflow when subtracting durations")
    }
}
impl SubAssign<Duration> for Duration {
    fn sub_assign(&mut self, other: Duration) {
        *self = Sub::sub(*self, other);
    }
}
impl Mul<u32> for Duration {
    type Output = Duration;
    fn mul(self, other: u32) -> Duration {
        self.checked_mul(other)
            .expect("overflow when multiplying a duration")
    }
}
impl MulAssign<u32> for Duration {
    fn mul_assign(&mut self, other: u32) {
        *self = Mul::mul(*self, other);
    }
}
impl Div<u32> for Duration {
    type Output = Duration;
    fn div(self, other: u32) -> Duration {
        self.checked_div(other)
            .expect("a duration is divided by zero")
    }
}
impl DivAssign<u32> for Duration {
    fn div_assign(&mut self, other: u32) {
        *self = Div::div(*self, other);
    }
}
impl Mul<Duration> for u32 {
    type Output = Duration;
    fn mul(self, other: Duration) -> Duration {
        other * self
    }
}
impl Sum<Duration> for Duration {
    fn sum<I: Iterator<Item = Duration>>(all: I) -> Duration {
        let (mut secs, mut nanos) = (0u64, 0u128);
        for each in all {
            secs = secs.strict_add(each.secs);
            nanos += each.nanos as u128;
        }
        Duration::of_nanos(secs as u128 * BILLION as u128 + nanos)
            .expect("overflow in a sum of durations")
    }
}
impl Sum<&Duration> for Duration {
    fn sum<I: Iterator<Item = &Duration>>(all: I) -> Duration {
        let (mut secs, mut nanos) = (0u64, 0u128);
        for each in all {
            secs = secs.strict_add(each.secs);
            nanos += each.nanos as u128;
        }
        Duration::of_nanos(secs as u128 * BILLION as u128 + nanos)
            .expect("overflow in a sum of durations")
    }
}

impl Debug for Duration {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (places, unit): (usize, &str) = match self.nanos {
            _ if self.secs > 0 => (9, "s"),
            1_000_000.. => (6, "ms"),
            1_000.. => (3, "µs"),
            _ => (0, "ns"),
        };
        let style = f.flags_now();
        let kept = places.min(style.precision.unwrap_or(places));
        let scaled = rounded_ratio(self.as_nanos(), 10u128.pow((places - kept) as u32));
        let one = 10u128.pow(kept as u32);
        // The leading 1 keeps the fraction's own leading zeros.
        let padded_fraction = digits(one + scaled % one, 10, b'a');
        let fraction = match style.precision {
            Some(wanted) => {
                String::from(&padded_fraction[1..]) + "0".repeat(wanted - kept).as_str()
            }
            None => String::from(padded_fraction[1..].trim_end_matches('0')),
        };
        let point = if fraction.is_empty() { "" } else { "." };
        let text = String::from(style.sign_for(false))
            + digits(scaled / one, 10, b'a').as_str()
            + point
            + fraction.as_str()
            + unit;
        f.write_loose(padded(text.as_str(), text.chars().count(), style, '<').as_str())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum FloatSecsFault {
    Negative,
    OverflowOrNan,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryFromFloatSecsError {
    kind: FloatSecsFault,
}

impl crate::error::Error for TryFromFloatSecsError {}
impl Display for TryFromFloatSecsError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self.kind {
            FloatSecsFault::Negative => {
                "cannot convert float seconds to Duration: value is negative"
            }
            FloatSecsFault::OverflowOrNan => {
                "cannot convert float seconds to Duration: value is either too big or NaN"
            }
        })
    }
}
