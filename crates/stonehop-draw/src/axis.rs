//! Where things go from left to right, in pixels or in terminal columns.

use crate::river::{Place, Stones};

/// Water counts as very wide at this many times the median gap.
const VERY_WIDE: Place = 6;

/// The widths that a picture or a terminal needs.
pub(crate) struct Metrics {
    /// The least width between two places.
    pub(crate) least: f64,
    /// The greatest width for a distance of 1.
    pub(crate) most: f64,
    /// The width of very wide water, once it is shortened.
    pub(crate) shortened: f64,
    /// The width of a run of stones that are left out.
    pub(crate) skipped: f64,
}

/// What lies between two neighbouring places.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gap {
    Open(Place),
    Shortened(Place),
    /// This many stones, left out.
    Skipped(usize),
}

pub(crate) struct Axis {
    places: Vec<Place>,
    xs: Vec<f64>,
    gaps: Vec<Gap>,
    /// Whether some gap is drawn wider than it would be to scale.
    pub(crate) spread: bool,
}

impl Axis {
    /// Lays `places`, which ascend, to scale over `width`. Where they would collide, it shortens
    /// very wide water, then spreads close places apart, and only then takes more than `width`.
    pub(crate) fn fitted(
        river: &Stones,
        places: Vec<Place>,
        width: f64,
        metrics: &Metrics,
    ) -> Self {
        let mut gaps = gaps(river, &places);
        let true_scale = Self::scaled(places.clone(), gaps.clone(), width, metrics);
        let mut open: Vec<_> = gaps.iter().filter_map(Gap::open).collect();
        if !true_scale.spread || open.is_empty() {
            return true_scale;
        }
        open.sort_unstable();
        shorten(&mut gaps, VERY_WIDE * open[(open.len() - 1) / 2].max(2));
        Self::scaled(places, gaps, width, metrics)
    }

    /// Lays `places` to scale at the least width, with any water over `widest` shortened.
    pub(crate) fn strip(
        river: &Stones,
        places: Vec<Place>,
        widest: Place,
        metrics: &Metrics,
    ) -> Self {
        let mut gaps = gaps(river, &places);
        shorten(&mut gaps, widest);
        Self::at(places, gaps, metrics.least, metrics)
    }

    fn scaled(places: Vec<Place>, gaps: Vec<Gap>, width: f64, metrics: &Metrics) -> Self {
        let (mut fits, mut too_wide) = (0.0, metrics.most + 0.5);
        for _ in 0..100 {
            let unit = (fits + too_wide) / 2.0;
            let total: f64 = gaps.iter().map(|gap| gap.width(unit, metrics)).sum();
            *(if total <= width { &mut fits } else { &mut too_wide }) = unit;
        }
        // Whole units keep equal gaps equal on a terminal.
        Self::at(places, gaps, if fits >= metrics.least { fits.floor() } else { fits }, metrics)
    }

    fn at(places: Vec<Place>, gaps: Vec<Gap>, unit: f64, metrics: &Metrics) -> Self {
        let (mut x, mut xs) = (0.0, vec![0.0]);
        for gap in &gaps {
            x += gap.width(unit, metrics);
            xs.push(x.round());
        }
        let spread = gaps.iter().filter_map(Gap::open).any(|gap| gap as f64 * unit < metrics.least);
        Self { places, xs, gaps, spread }
    }

    pub(crate) fn width(&self) -> f64 {
        self.xs[self.xs.len() - 1]
    }

    /// Moves everything right.
    pub(crate) fn shift(&mut self, by: f64) {
        self.xs.iter_mut().for_each(|x| *x += by);
    }

    /// Where `place` is; for a stone left out, the middle of its gap.
    pub(crate) fn x(&self, place: Place) -> f64 {
        match self.places.binary_search(&place) {
            Ok(index) => self.xs[index],
            Err(next) => ((self.xs[next - 1] + self.xs[next]) / 2.0).floor(),
        }
    }

    /// The x of both ends of a jump. An end on a stone that is left out stops `short` of the middle
    /// of the gap. Otherwise the jump would seem to join the next one that is drawn.
    pub(crate) fn ends(&self, (from, to): (Place, Place), short: f64) -> (f64, f64) {
        let short = |place| if self.places.binary_search(&place).is_ok() { 0.0 } else { short };
        (self.x(from) + short(from), self.x(to) - short(to))
    }

    /// The least distance between neighbours.
    pub(crate) fn closest(&self) -> f64 {
        self.xs.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min)
    }

    /// Whether some water is drawn narrower than it is.
    pub(crate) fn is_shortened(&self) -> bool {
        self.gaps.iter().any(|gap| matches!(gap, Gap::Shortened(_)))
    }

    /// The middle of each gap that is not to scale.
    pub(crate) fn breaks(&self) -> impl Iterator<Item = (f64, Gap)> {
        let middles = self.xs.windows(2).map(|pair| ((pair[0] + pair[1]) / 2.0).floor());
        middles.zip(self.gaps.iter().copied()).filter(|(_, gap)| gap.open().is_none())
    }
}

impl Gap {
    fn open(&self) -> Option<Place> {
        match *self {
            Self::Open(length) => Some(length),
            _ => None,
        }
    }

    fn width(&self, unit: f64, metrics: &Metrics) -> f64 {
        match *self {
            Self::Open(length) => (length as f64 * unit).max(metrics.least),
            Self::Shortened(_) => metrics.shortened.max((3.0 * unit).floor()),
            Self::Skipped(_) => metrics.skipped,
        }
    }
}

fn gaps(river: &Stones, places: &[Place]) -> Vec<Gap> {
    let gap = |pair: &[Place]| match river.before(pair[1]) - river.before(pair[0] + 1) {
        0 => Gap::Open(pair[1] - pair[0]),
        stones => Gap::Skipped(stones),
    };
    places.windows(2).map(gap).collect()
}

fn shorten(gaps: &mut [Gap], widest: Place) {
    for gap in gaps {
        if let Some(length) = gap.open().filter(|&length| length > widest) {
            *gap = Gap::Shortened(length);
        }
    }
}
