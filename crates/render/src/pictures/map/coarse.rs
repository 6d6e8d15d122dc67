//! Great numbers of lines and points as single paths, snapped to a grid that is coarse enough to keep the file small.

use crate::pictures::geometry::{Curve, Rect, Xy, whole, xy};

/// Squares of one side, the first of them centred on `origin`.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Mesh {
    pub origin: Xy,
    pub side: f64,
}

impl Mesh {
    /// The row and column of a point.
    fn square(self, point: Xy) -> (i32, i32) {
        let at = (point - self.origin) / self.side;
        (at.y.round() as i32, at.x.round() as i32)
    }

    fn doubled(self) -> Self {
        Self { origin: self.origin + xy(0.5, 0.5) * self.side, side: self.side * 2.0 }
    }

    /// The attribute under which a path counts in squares.
    fn transform(self) -> String {
        format!("transform=\"translate({}) scale({:.6})\"", self.origin, self.side)
    }
}

/// The squares that hold a point, in at most `most` runs along the rows.
pub fn area(class: &str, points: &(impl Iterator<Item = Xy> + Clone), mut mesh: Mesh, most: usize) -> String {
    loop {
        let mut squares: Vec<_> = points.clone().map(|point| mesh.square(point)).collect();
        squares.sort_unstable();
        squares.dedup();
        let runs = || squares.chunk_by(|a, b| (a.0, a.1 + 1) == *b);
        if runs().count() <= most {
            let (mut data, mut pen) = ("M-.5-.5".to_owned(), (0, 0));
            for run in runs() {
                let ((row, column), length) = (run[0], run.len());
                put!(&mut data, "m{} {}h{length}v1h-{length}z", column - pen.1, row - pen.0);
                pen = (row, column);
            }
            return format!("<path class=\"{class}\" {} d=\"{data}\"/>\n", mesh.transform());
        }
        mesh = mesh.doubled();
    }
}

/// Straight lines within `frame`. Those that snap to the same place are drawn once.
pub fn roads(lines: &(impl Iterator<Item = Curve> + Clone), frame: Rect) -> String {
    const MOST_LINES: usize = 200_000;
    /// In pixels. More ink than this is a blot, and slow to draw.
    const MOST_LENGTH: f64 = 1_500_000.0;
    let mut mesh = Mesh { origin: frame.min, side: 0.5 };
    let snapped = |mesh: Mesh| {
        let ends = lines.clone().map(|line| (mesh.square(line.from), mesh.square(line.to)));
        let mut ends: Vec<_> = ends.filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))).collect();
        ends.sort_unstable();
        ends.dedup();
        ends
    };
    let mut ends = snapped(mesh);
    while ends.len() > MOST_LINES && mesh.side < 2.0 {
        mesh = mesh.doubled();
        ends = snapped(mesh);
    }
    let length: f64 = ends.iter().map(|(a, b)| xy((a.0 - b.0).into(), (a.1 - b.1).into()).length() * mesh.side).sum();
    let stride = ends.len().div_ceil(MOST_LINES).max(whole(length / MOST_LENGTH) + 1);
    let (mut data, mut pen) = ("M0 0".to_owned(), (0, 0));
    for &(a, b) in ends.iter().step_by(stride) {
        put!(&mut data, "m{} {} {} {}", a.1 - pen.1, a.0 - pen.0, b.1 - a.1, b.0 - a.0);
        pen = b;
    }
    let width = (400_000.0 / length.max(1.0)).sqrt().clamp(0.5, 2.0) * 0.55;
    format!("<path class=\"roads\" {} stroke-width=\"{:.2}\" d=\"{data}\"/>\n", mesh.transform(), width / mesh.side)
}
