//! The numbers that a search can add up.

use std::fmt::Debug;

use ordered_float::{NotNan, OrderedFloat};

/// The cost of an edge or a route: an integer of up to 64 bits, a float or an ordered float.
///
/// A search orders costs by their [`key`](Cost::key), so one queue of integers serves every type.
pub trait Cost: Copy + Debug + PartialOrd {
    /// The key of the largest value, which for floats is infinity.
    const MAX_KEY: u64;

    /// How far apart the keys of two sums can lie through rounding alone.
    const ROUNDING: u64 = 0;

    /// The share by which the audit and the cross-check let two costs differ.
    const TOLERANCE: f64 = TOLERANCE;

    /// An integer that sorts as `self` does, with 0 for zero. `self` must not be negative.
    fn key(self) -> u64;

    /// The inverse of [`key`](Cost::key).
    fn from_key(key: u64) -> Self;

    /// Whether an edge may cost this much: finite and not negative.
    fn is_valid(self) -> bool;

    /// The sum, unless it overflows.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// `self` times a factor that is not negative, rounded down and at most the largest value.
    #[must_use]
    fn scaled(self, factor: f64) -> Self;

    /// The cost of going nowhere.
    #[inline]
    fn zero() -> Self {
        Self::from_key(0)
    }

    /// The sum, or the largest value if it overflows.
    #[inline]
    #[must_use]
    fn saturating_add(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or(Self::from_key(Self::MAX_KEY))
    }
}

macro_rules! integer_cost {
    ($($integer:ty)*) => {$(
        #[allow(unused_comparisons, clippy::cast_lossless, clippy::cast_possible_wrap, clippy::cast_sign_loss)]
        impl Cost for $integer {
            const MAX_KEY: u64 = Self::MAX as u64;

            #[inline]
            fn key(self) -> u64 {
                self as u64
            }
            #[inline]
            fn from_key(key: u64) -> Self {
                key as Self
            }
            #[inline]
            fn is_valid(self) -> bool {
                self >= 0
            }
            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Self::checked_add(self, other)
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline]
            fn scaled(self, factor: f64) -> Self {
                (self as f64 * factor) as Self
            }
        }
    )*};
}

integer_cost!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! float_cost {
    ($cost:ty, $float:ty, $wrap:expr, rounding = $rounding:expr, tolerance = $tolerance:expr) => {
        impl Cost for $cost {
            const MAX_KEY: u64 = <$float>::INFINITY.to_bits() as u64;
            const ROUNDING: u64 = $rounding;
            const TOLERANCE: f64 = $tolerance;

            #[inline]
            fn key(self) -> u64 {
                <$float>::from(self).abs().to_bits().into()
            }
            #[inline]
            fn from_key(key: u64) -> Self {
                $wrap(<$float>::from_bits(key as _))
            }
            #[inline]
            fn is_valid(self) -> bool {
                // One comparison settles all but -0.
                let value = <$float>::from(self);
                value.to_bits() < <$float>::INFINITY.to_bits() || value == 0.0
            }
            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                let sum = <$float>::from(self) + <$float>::from(other);
                (sum <= <$float>::MAX).then(|| $wrap(sum))
            }
            #[inline]
            fn to_f64(self) -> f64 {
                <$float>::from(self).into()
            }
            #[inline]
            fn scaled(self, factor: f64) -> Self {
                $wrap((self.to_f64() * factor) as $float)
            }
        }
    };
    ($float:ty, rounding = $rounding:expr, tolerance = $tolerance:expr) => {
        float_cost!($float, $float, std::convert::identity, rounding = $rounding, tolerance = $tolerance);
        float_cost!(OrderedFloat<$float>, $float, OrderedFloat, rounding = $rounding, tolerance = $tolerance);
        float_cost!(
            NotNan<$float>,
            $float,
            |x| NotNan::new(x).unwrap_or_default(),
            rounding = $rounding,
            tolerance = $tolerance
        );
    };
}

// 256 steps of an f64 are 6e-14 of its value. An f32 has no steps to spare.
float_cost!(f64, rounding = 256, tolerance = TOLERANCE);
float_cost!(f32, rounding = 0, tolerance = 1e-5);

/// The share by which two costs may differ through rounding and still count as equal.
pub const TOLERANCE: f64 = 1e-9;

/// Whether `cost` is above `other` by more than rounding explains.
pub fn exceeds(cost: f64, other: f64) -> bool {
    exceeds_by(TOLERANCE, cost, other)
}

pub(crate) fn exceeds_by(tolerance: f64, cost: f64, other: f64) -> bool {
    cost - other > other * tolerance
}
