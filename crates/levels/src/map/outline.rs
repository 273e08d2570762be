//! Turns many touching shapes into few segments: edges between two shapes go, and edges in a row become one.

/// Whole numbers, with y down.
pub type GridPoint = [i64; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    All,
    /// The edges of closed shapes that face up, and the open edges that are not upright.
    Tops,
}

#[derive(Default)]
pub struct Outline {
    /// Sorted into lines only at the end, so that a map with too many is refused cheaply.
    edges: Vec<Edge>,
    /// The least and greatest corner of a row of boxes that may still grow, which saves most edges of a tile map.
    row: Option<[GridPoint; 2]>,
}

struct Edge {
    start: GridPoint,
    /// As in [`Line`], which takes more memory.
    direction: GridPoint,
    /// As in [`End`].
    stop_at: i64,
    inside: Inside,
}

/// The points whose cross product with `direction` is `offset`. The direction is in lowest terms and points right, or else down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    direction: GridPoint,
    offset: i128,
}

/// Where an edge starts (`change` is 1) or stops (-1), by x, or by y on an upright line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    at: i64,
    inside: Inside,
    change: i8,
}

/// On which side of an edge its shape lies. On an upright line, "below" is to the left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Inside {
    Below,
    Above,
    Nowhere,
}

impl Outline {
    pub fn edges(&self) -> usize {
        self.edges.len()
    }

    pub fn add(&mut self, points: &[GridPoint], closed: bool) {
        let Some([min, max]) = as_box(points).filter(|_| closed) else {
            return self.add_edges(points, closed);
        };
        match &mut self.row {
            Some([start, end]) if [end[0], start[1], end[1]] == [min[0], min[1], max[1]] => {
                *end = max
            }
            _ => {
                self.end_row();
                self.row = Some([min, max]);
            }
        }
    }

    fn end_row(&mut self) {
        if let Some([min, max]) = self.row.take() {
            self.add_edges(&[min, [max[0], min[1]], max, [min[0], max[1]]], true);
        }
    }

    fn add_edges(&mut self, points: &[GridPoint], closed: bool) {
        let following = points
            .iter()
            .skip(1)
            .chain(points.first().filter(|_| closed));
        let edges = points.iter().copied().zip(following.copied());
        let area: i128 = if closed {
            edges.clone().map(|(a, b)| cross(a, b)).sum()
        } else {
            0
        };
        for (a, b) in edges.filter(|(a, b)| a != b) {
            let inside = match (area, (area > 0) == (a < b)) {
                (0, _) => Inside::Nowhere,
                (_, true) => Inside::Below,
                (_, false) => Inside::Above,
            };
            let (start, stop) = (a.min(b), a.max(b));
            let direction = direction(start, stop);
            self.edges.push(Edge {
                start,
                direction,
                stop_at: stop[usize::from(direction[0] == 0)],
                inside,
            });
        }
    }

    /// Each segment runs to the right, or else down.
    pub fn into_segments(mut self, keep: Keep) -> Vec<[GridPoint; 2]> {
        self.end_row();
        let mut segments = Vec::new();
        let mut ends = Vec::new();
        self.edges.sort_unstable_by_key(Edge::line);
        for edges in self.edges.chunk_by(|a, b| a.line() == b.line()) {
            let line = edges[0].line();
            ends.clear();
            ends.extend(edges.iter().flat_map(Edge::ends));
            ends.sort_unstable();
            let (mut counts, mut start) = ([0i32; 3], None);
            for here in ends.chunk_by(|a, b| a.at == b.at) {
                for end in here {
                    counts[end.inside as usize] += i32::from(end.change);
                }
                let [below, above, open] = counts.map(|count| count > 0);
                let is_kept = match keep {
                    Keep::All => open || below != above,
                    Keep::Tops => !line.is_upright() && (open || (below && !above)),
                };
                if is_kept {
                    start = start.or(Some(here[0].at));
                } else if let Some(start) = start.take() {
                    segments.push([line.point(start), line.point(here[0].at)]);
                }
            }
        }
        segments
    }
}

impl Edge {
    fn line(&self) -> Line {
        Line {
            direction: self.direction,
            offset: cross(self.direction, self.start),
        }
    }

    fn ends(&self) -> [End; 2] {
        let (start_at, inside) = (
            self.start[usize::from(self.line().is_upright())],
            self.inside,
        );
        [(start_at, 1), (self.stop_at, -1)].map(|(at, change)| End { at, inside, change })
    }
}

impl Line {
    fn is_upright(self) -> bool {
        self.direction[0] == 0
    }

    /// Exact where an edge ends, since that is a grid point.
    fn point(self, at: i64) -> GridPoint {
        let [x, y] = self.direction.map(i128::from);
        match self.is_upright() {
            true => [-self.offset as i64, at],
            false => [at, ((self.offset + y * i128::from(at)) / x) as i64],
        }
    }
}

/// In lowest terms. `start` comes before `stop`.
fn direction(start: GridPoint, stop: GridPoint) -> GridPoint {
    let [x, y] = [stop[0] - start[0], stop[1] - start[1]];
    let (mut divisor, mut rest) = (x, y.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    [x / divisor, y / divisor]
}

fn cross(a: GridPoint, b: GridPoint) -> i128 {
    i128::from(a[0]) * i128::from(b[1]) - i128::from(a[1]) * i128::from(b[0])
}

/// The least and greatest corner, if the points are those of a box along the axes that has an area.
fn as_box(points: &[GridPoint]) -> Option<[GridPoint; 2]> {
    let &[a, b, c, d] = points else { return None };
    let others = [[c[0], a[1]], [a[0], c[1]]];
    let is_box = (others == [b, d] || others == [d, b]) && a[0] != c[0] && a[1] != c[1];
    is_box.then(|| [a.min(b).min(c).min(d), a.max(b).max(c).max(d)])
}
