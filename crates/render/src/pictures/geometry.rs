//! Points, boxes and curves on the page, where y points down.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// A length that prints to a tenth of a pixel.
#[derive(Clone, Copy)]
pub struct Px(pub f64);

impl fmt::Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        write!(out, "{}", (self.0 * 10.0).round() / 10.0 + 0.0)
    }
}

/// A point or a direction. It prints as `x y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Xy {
    pub x: f64,
    pub y: f64,
}

pub const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Xy {
    /// The place of a node that is not drawn.
    pub const NOWHERE: Self = xy(f64::NAN, f64::NAN);

    /// The `n`th of a series of directions, each far from those before it.
    pub fn spoke(n: usize) -> Self {
        const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
        Self::at_angle(n as f64 * GOLDEN_ANGLE)
    }

    /// Sixteen directions: the four of the axes, then the diagonals, then those between.
    pub fn compass() -> impl Iterator<Item = Self> {
        let sixteenths = [12, 0, 8, 4, 14, 10, 2, 6, 15, 1, 9, 7, 13, 11, 3, 5];
        sixteenths.into_iter().map(|n| Self::at_angle(f64::from(n) * std::f64::consts::FRAC_PI_8))
    }

    pub fn at_angle(radians: f64) -> Self {
        xy(radians.cos(), radians.sin())
    }

    pub fn is_somewhere(self) -> bool {
        !self.x.is_nan()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1, or `None` if there is no direction.
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-9).then(|| self / length)
    }

    /// Turned by a right angle.
    pub fn across(self) -> Self {
        xy(self.y, -self.x)
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let along = to - from;
        let share = ((self - from).dot(along) / along.dot(along).max(1e-12)).clamp(0.0, 1.0);
        (from + along * share - self).length()
    }
}

impl Add for Xy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Xy {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Xy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Xy {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        xy(self.x / divisor, self.y / divisor)
    }
}

impl fmt::Display for Xy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", Px(self.x), Px(self.y))
    }
}

/// An upright box. It prints as a `viewBox`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Xy,
    pub max: Xy,
}

impl Rect {
    pub fn centred(centre: Xy, size: Xy) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// The smallest box around those of the points that are somewhere.
    pub fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        let boxes = points.into_iter().filter(|point| point.is_somewhere()).map(|at| Self { min: at, max: at });
        let union = |a: Self, b: Self| Self {
            min: xy(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: xy(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        };
        boxes.reduce(union).unwrap_or_default()
    }

    pub fn size(self) -> Xy {
        self.max - self.min
    }

    pub fn longer_side(self) -> f64 {
        self.size().x.max(self.size().y)
    }

    pub fn centre(self) -> Xy {
        (self.min + self.max) / 2.0
    }

    pub fn padded(self, margin: f64) -> Self {
        Self { min: self.min - xy(margin, margin), max: self.max + xy(margin, margin) }
    }

    pub fn contains(self, point: Xy) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The part of a segment that lies inside.
    pub fn clip(self, from: Xy, to: Xy) -> Option<(Xy, Xy)> {
        if self.contains(from) && self.contains(to) {
            return Some((from, to));
        }
        let (along, low, high) = (to - from, self.min - from, self.max - from);
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (along, low, high) in [(along.x, low.x, high.x), (along.y, low.y, high.y)] {
            if !along.is_finite() || along == 0.0 && (low > 0.0 || high < 0.0) {
                return None;
            } else if along != 0.0 {
                enter = enter.max((low / along).min(high / along));
                leave = leave.min((low / along).max(high / along));
            }
        }
        // Rounding can leave the end of a very long segment far outside.
        let inside = |at: Xy| xy(at.x.clamp(self.min.x, self.max.x), at.y.clamp(self.min.y, self.max.y));
        (enter <= leave).then(|| (inside(from + along * enter), inside(from + along * leave)))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.min, self.size())
    }
}

/// A straight line or a cubic Bézier curve. It prints as path data.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    pub from: Xy,
    pub to: Xy,
    pub handles: Option<[Xy; 2]>,
}

impl Curve {
    pub fn straight(from: Xy, to: Xy) -> Self {
        Self { from, to, handles: None }
    }

    /// A curve whose middle lies `bulge` to one side of the straight line.
    pub fn bowed(from: Xy, to: Xy, bulge: f64) -> Self {
        let aside = (to - from).unit().filter(|_| bulge != 0.0).map(|along| along.across() * (bulge / 0.75));
        let handles = aside.map(|aside| [0.25, 0.75].map(|share| from + (to - from) * share + aside));
        Self { from, to, handles }
    }

    /// A loop that reaches `reach` away from a point.
    pub fn looped(at: Xy, reach: Xy) -> Self {
        let handles = [-0.9, 0.9].map(|side| at + reach / 0.75 + reach.across() * side);
        Self { from: at, to: at, handles: Some(handles) }
    }

    /// The point at `t`, from 0 to 1.
    pub fn at(&self, t: f64) -> Xy {
        let s = 1.0 - t;
        match self.handles {
            Some([a, b]) => {
                self.from * (s * s * s) + a * (3.0 * s * s * t) + b * (3.0 * s * t * t) + self.to * (t * t * t)
            }
            None => self.from * s + self.to * t,
        }
    }

    pub fn direction(&self, t: f64) -> Xy {
        (self.at(t + 0.01) - self.at(t - 0.01)).unit().unwrap_or(xy(1.0, 0.0))
    }

    /// Points along the curve, ends included, no more than about `gap` apart.
    pub fn points(&self, gap: f64) -> impl DoubleEndedIterator<Item = Xy> + Clone + use<> {
        let [a, b] = self.handles.unwrap_or([self.from, self.to]);
        let length = (a - self.from).length() + (b - a).length() + (self.to - b).length();
        let (curve, steps) = (*self, whole(length / gap).min(5000) + 1);
        (0..=steps).map(move |step| curve.at(step as f64 / steps as f64))
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.handles {
            Some([a, b]) => write!(out, "M{}C{a} {b} {}", self.from, self.to),
            None => write!(out, "M{} {}", self.from, self.to),
        }
    }
}

/// Rounds down to a count. Anything below zero is 0.
#[expect(clippy::cast_sign_loss, reason = "the cast saturates, as is wanted")]
pub fn whole(value: f64) -> usize {
    value as usize
}
