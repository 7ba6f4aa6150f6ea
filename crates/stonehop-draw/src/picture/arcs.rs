//! The curves of a picture's jumps, and where their lengths are written.

use crate::{
    axis::Axis,
    river::Place,
    scene::{Scene, Spot},
};

/// The least height between labels that are one above the other.
const LINE: f64 = 24.0;

type Point = (f64, f64);

pub(super) struct Arc {
    from: Point,
    to: Point,
    pub(super) height: f64,
    pub(super) length: String,
    pub(super) label: Point,
    pub(super) miss: bool,
}

impl Arc {
    pub(super) fn half_label(&self) -> f64 {
        self.length.len() as f64 * 5.0 + 4.0
    }

    /// A cubic Bézier curve whose middle is `height` above its take-off.
    fn controls(&self) -> [Point; 4] {
        let Self { from, to, .. } = *self;
        let lean = (to.0 - from.0) / 6.0;
        let pull = from.1 - self.height * 4.0 / 3.0 - (to.1 - from.1) / 6.0;
        [from, (from.0 + lean, pull), (to.0 - lean, pull), to]
    }

    pub(super) fn path(&self) -> String {
        let [a, b, c, d] = self.controls().map(|(x, y)| format!("{x:.0} {y:.0}"));
        format!("M{a}C{b} {c} {d}")
    }

    fn point(&self, t: f64) -> Point {
        let s = 1.0 - t;
        let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
        let weighted = self.controls().into_iter().zip(weights);
        let (x, y) = weighted.fold((0.0, 0.0), |(x, y), (it, w)| (x + it.0 * w, y + it.1 * w));
        (x.round(), y.round())
    }

    fn label_touches(&self, other: &Self) -> bool {
        (self.label.0 - other.label.0).abs() < self.half_label() + other.half_label()
            && (self.label.1 - other.label.1).abs() < LINE
    }
}

/// Longer jumps go higher. A jump is also raised if its label would touch an earlier label.
pub(super) fn arcs(scene: &Scene, axis: &Axis, stone_top: f64) -> Vec<Arc> {
    let misses = scene.misses.iter().map(|&miss| (miss, true));
    let mut jumps: Vec<_> = scene.jumps.iter().map(|&jump| (jump, false)).chain(misses).collect();
    // Jumps that share an end come together, the shortest first, and nest.
    jumps.sort_by_key(|&((from, to), _)| (to, to - from));

    let mut arcs: Vec<Arc> = Vec::new();
    for ((from, to), miss) in jumps {
        let (left, right) = axis.ends((from, to), 16.0);
        let mut arc = Arc {
            from: (left, stone_top),
            to: (right, if is_water(scene, to) { -4.0 } else { stone_top }),
            height: (38.0 + (right - left) * 0.22).min(130.0).round(),
            length: (to - from).to_string(),
            label: (0.0, 0.0),
            miss,
        };
        // Jumps into water fan out, so their labels are clearest just above where they land.
        if is_water(scene, to) && 2.0 * arc.half_label() <= axis.closest() {
            let descent = (50..100).map(|percent| arc.point(f64::from(percent) / 100.0));
            arc.label = descent.take_while(|point| point.1 < -30.0).last().unwrap_or(arc.to);
        } else {
            if let Some(inner) = arcs.last().filter(|it| it.from == arc.from || it.to == arc.to) {
                arc.height = arc.height.max(inner.height + LINE + 4.0);
            }
            arc.label = arc.point(0.5);
            while arcs.iter().any(|other| arc.label_touches(other)) {
                arc.height += 6.0;
                arc.label = arc.point(0.5);
            }
        }
        arcs.push(arc);
    }
    arcs
}

fn is_water(scene: &Scene, place: Place) -> bool {
    scene.spots.get(&place) == Some(&Spot::Water)
}
