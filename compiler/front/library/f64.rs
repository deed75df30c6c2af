//! The constants of `f64`.

impl f64 {
    pub const RADIX: u32 = 2;
    pub const MANTISSA_DIGITS: u32 = 53;
    pub const DIGITS: u32 = 15;
    pub const MIN_EXP: i32 = -1021;
    pub const MAX_EXP: i32 = 1024;
    pub const MIN_10_EXP: i32 = -307;
    pub const MAX_10_EXP: i32 = 308;
    pub const EPSILON: f64 = 2.220446049250313e-16;
    pub const MAX: f64 = 1.7976931348623157e308;
    pub const MIN: f64 = -1.7976931348623157e308;
    pub const MIN_POSITIVE: f64 = 2.2250738585072014e-308;
    pub const INFINITY: f64 = 1.0 / 0.0;
    pub const NEG_INFINITY: f64 = -1.0 / 0.0;
    pub const NAN: f64 = 0.0 / 0.0;
}

pub const RADIX: u32 = <f64>::RADIX;
pub const MANTISSA_DIGITS: u32 = <f64>::MANTISSA_DIGITS;
pub const DIGITS: u32 = <f64>::DIGITS;
pub const MIN_EXP: i32 = <f64>::MIN_EXP;
pub const MAX_EXP: i32 = <f64>::MAX_EXP;
pub const MIN_10_EXP: i32 = <f64>::MIN_10_EXP;
pub const MAX_10_EXP: i32 = <f64>::MAX_10_EXP;
pub const EPSILON: f64 = <f64>::EPSILON;
pub const MAX: f64 = <f64>::MAX;
pub const MIN: f64 = <f64>::MIN;
pub const MIN_POSITIVE: f64 = <f64>::MIN_POSITIVE;
pub const INFINITY: f64 = <f64>::INFINITY;
pub const NEG_INFINITY: f64 = <f64>::NEG_INFINITY;
pub const NAN: f64 = <f64>::NAN;

pub mod consts {
    pub const PI: f64 = 3.141592653589793;
    pub const TAU: f64 = 6.283185307179586;
    pub const E: f64 = 2.718281828459045;
    pub const GOLDEN_RATIO: f64 = 1.618033988749895;
    pub const EULER_GAMMA: f64 = 0.5772156649015329;
    pub const FRAC_PI_2: f64 = 1.5707963267948966;
    pub const FRAC_PI_3: f64 = 1.0471975511965979;
    pub const FRAC_PI_4: f64 = 0.7853981633974483;
    pub const FRAC_PI_6: f64 = 0.5235987755982989;
    pub const FRAC_PI_8: f64 = 0.39269908169872414;
    pub const FRAC_1_PI: f64 = 0.3183098861837907;
    pub const FRAC_2_PI: f64 = 0.6366197723675814;
    pub const FRAC_2_SQRT_PI: f64 = 1.1283791670955126;
    pub const SQRT_2: f64 = 1.4142135623730951;
    pub const FRAC_1_SQRT_2: f64 = 0.7071067811865476;
    pub const LN_2: f64 = 0.6931471805599453;
    pub const LN_10: f64 = 2.302585092994046;
    pub const LOG2_E: f64 = 1.4426950408889634;
    pub const LOG2_10: f64 = 3.321928094887362;
    pub const LOG10_E: f64 = 0.4342944819032518;
    pub const LOG10_2: f64 = 0.3010299956639812;
}
