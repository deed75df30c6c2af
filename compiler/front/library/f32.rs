//! The constants of `f32`.

impl f32 {
    pub const RADIX: u32 = 2;
    pub const MANTISSA_DIGITS: u32 = 24;
    pub const DIGITS: u32 = 6;
    pub const MIN_EXP: i32 = -125;
    pub const MAX_EXP: i32 = 128;
    pub const MIN_10_EXP: i32 = -37;
    pub const MAX_10_EXP: i32 = 38;
    pub const EPSILON: f32 = 1.1920929e-7;
    pub const MAX: f32 = 3.4028235e38;
    pub const MIN: f32 = -3.4028235e38;
    pub const MIN_POSITIVE: f32 = 1.1754944e-38;
    pub const INFINITY: f32 = 1.0 / 0.0;
    pub const NEG_INFINITY: f32 = -1.0 / 0.0;
    pub const NAN: f32 = 0.0 / 0.0;
}

pub const RADIX: u32 = <f32>::RADIX;
pub const MANTISSA_DIGITS: u32 = <f32>::MANTISSA_DIGITS;
pub const DIGITS: u32 = <f32>::DIGITS;
pub const MIN_EXP: i32 = <f32>::MIN_EXP;
pub const MAX_EXP: i32 = <f32>::MAX_EXP;
pub const MIN_10_EXP: i32 = <f32>::MIN_10_EXP;
pub const MAX_10_EXP: i32 = <f32>::MAX_10_EXP;
pub const EPSILON: f32 = <f32>::EPSILON;
pub const MAX: f32 = <f32>::MAX;
pub const MIN: f32 = <f32>::MIN;
pub const MIN_POSITIVE: f32 = <f32>::MIN_POSITIVE;
pub const INFINITY: f32 = <f32>::INFINITY;
pub const NEG_INFINITY: f32 = <f32>::NEG_INFINITY;
pub const NAN: f32 = <f32>::NAN;

pub mod consts {
    pub const PI: f32 = 3.141592653589793;
    pub const TAU: f32 = 6.283185307179586;
    pub const E: f32 = 2.718281828459045;
    pub const GOLDEN_RATIO: f32 = 1.618033988749895;
    pub const EULER_GAMMA: f32 = 0.5772156649015329;
    pub const FRAC_PI_2: f32 = 1.5707963267948966;
    pub const FRAC_PI_3: f32 = 1.0471975511965979;
    pub const FRAC_PI_4: f32 = 0.7853981633974483;
    pub const FRAC_PI_6: f32 = 0.5235987755982989;
    pub const FRAC_PI_8: f32 = 0.39269908169872414;
    pub const FRAC_1_PI: f32 = 0.3183098861837907;
    pub const FRAC_2_PI: f32 = 0.6366197723675814;
    pub const FRAC_2_SQRT_PI: f32 = 1.1283791670955126;
    pub const SQRT_2: f32 = 1.4142135623730951;
    pub const FRAC_1_SQRT_2: f32 = 0.7071067811865476;
    pub const LN_2: f32 = 0.6931471805599453;
    pub const LN_10: f32 = 2.302585092994046;
    pub const LOG2_E: f32 = 1.4426950408889634;
    pub const LOG2_10: f32 = 3.321928094887362;
    pub const LOG10_E: f32 = 0.4342944819032518;
    pub const LOG10_2: f32 = 0.3010299956639812;
}
