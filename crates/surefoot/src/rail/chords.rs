//! A rail as straight pieces, for drawing.

use super::Rail;
use super::span::Span;
use crate::Vector;

/// A curved span turns by at most 41 degrees, so each of these turns by about 5.
const CHORDS_A_CURVE: u8 = 8;

impl<V: Vector> Rail<V> {
    /// The ends of each piece, from the rail's start to its end.
    pub(crate) fn chords(&self) -> impl Iterator<Item = [V; 2]> {
        (0..self.path.span_count()).flat_map(|index| {
            let span = self.path.span(index);
            let count = match span {
                Span::Line(..) => 1,
                Span::Curve(_) => CHORDS_A_CURVE,
            };
            let at = move |step: u8| span.position(f64::from(step) / f64::from(count)).narrow();
            (0..count).map(move |step| [at(step), at(step + 1)])
        })
    }
}
