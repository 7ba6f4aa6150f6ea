//! The library against the peers, on rivers in memory. An argument picks rivers by name.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{Criterion, SamplingMode};
use stonehop::{Puzzle, frog, jump};
use stonehop_bench::{
    FROG_RIVERS, peers,
    table::{self, Cost},
};
use stonehop_gen::Request;

type Solver = (&'static str, peers::Peer);

const FROG_PEERS: &[Solver] = &[("memo", peers::memo), ("lists", peers::lists)];
const JUMP_RIVERS: [(&str, bool); 5] =
    [("short", true), ("late", false), ("wide", true), ("zeros", true), ("tight", true)];

struct Comparison {
    title: &'static str,
    puzzle: Puzzle,
    rivers: &'static [(&'static str, bool)],
    sizes: &'static [usize],
    ours: Solver,
    peers: &'static [Solver],
}

const COMPARISONS: [Comparison; 5] = [
    Comparison {
        title: "`frog::can_cross`",
        puzzle: Puzzle::Frog,
        rivers: &FROG_RIVERS,
        sizes: &[2_000],
        ours: ("can_cross", |river| frog::can_cross(river).unwrap()),
        peers: FROG_PEERS,
    },
    Comparison {
        title: "`frog::solve`, against the peer's bare answer",
        puzzle: Puzzle::Frog,
        rivers: &FROG_RIVERS,
        sizes: &[2_000, 100_000],
        ours: ("solve", |river| frog::solve(river).unwrap().crossable()),
        peers: FROG_PEERS,
    },
    Comparison {
        title: "`frog::fewest`, against the bare answer of `lists`",
        puzzle: Puzzle::Frog,
        rivers: &[("dense", true), ("needle", true), ("ladder", true)],
        sizes: &[100_000],
        ours: ("fewest", |river| frog::fewest(river).unwrap().crossable()),
        peers: &[("lists", peers::lists)],
    },
    Comparison {
        title: "`jump::can_cross`",
        puzzle: Puzzle::Jump,
        rivers: &JUMP_RIVERS,
        sizes: &[10_000, 1_000_000],
        ours: ("can_cross", |river| jump::can_cross(river).unwrap()),
        peers: &[("greedy", peers::greedy)],
    },
    Comparison {
        title: "`jump::can_cross`, against just reading the river",
        puzzle: Puzzle::Jump,
        rivers: &[("short", true)],
        sizes: &[1_000_000],
        ours: ("can_cross-again", |river| jump::can_cross(river).unwrap()),
        peers: &[("read", |river| river.iter().fold(0, |bits, reach| bits | reach) >= 0)],
    },
];

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(30))
        .measurement_time(Duration::from_millis(150))
        .sample_size(10)
        .nresamples(1_001);
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let mut lines = Vec::new();
    for Comparison { title, puzzle, rivers, sizes, ours, peers } in COMPARISONS {
        lines.push(table::heading(&format!("In process: {title}")));
        for (&stones, &(shape, answer)) in
            sizes.iter().flat_map(|n| rivers.iter().map(move |r| (n, r)))
        {
            let label = table::label(shape, answer);
            let name = format!("{puzzle} {} {label} {stones}", ours.0);
            if !name.contains(&filter) {
                continue;
            }
            let request = Request { shape: Some(shape), stones, answer: Some(answer), seed: 1 };
            let river = stonehop_gen::river(puzzle, &request).unwrap();
            let peer = *peers.iter().min_by_key(|peer| trial(peer, &river, answer)).unwrap();
            let [our_cost, peer_cost] = [ours, peer].map(|solver| {
                let bytes = peak_bytes(|| assert_eq!(solver.1(&river), answer, "{name}"));
                Cost {
                    time: best_time(&mut criterion, &name, solver, &river),
                    bytes,
                    finished: true,
                }
            });
            lines.push(table::row(&label, stones, our_cost, peer.0, peer_cost));
        }
    }
    println!("{}", lines.join("\n"));
}

/// A rough time, to pick the faster peer.
fn trial((name, solve): &Solver, river: &[i64], answer: bool) -> Duration {
    let (begun, mut best) = (Instant::now(), Duration::MAX);
    while begun.elapsed() < Duration::from_millis(20) {
        let start = Instant::now();
        assert_eq!(solve(black_box(river)), answer, "{name}");
        best = best.min(start.elapsed());
    }
    best
}

/// The time a call takes in the best of criterion's samples.
fn best_time(
    criterion: &mut Criterion,
    group: &str,
    (name, solve): Solver,
    river: &[i64],
) -> Duration {
    let mut best = Duration::MAX;
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        bencher.iter_custom(|calls| {
            let start = Instant::now();
            for _ in 0..calls {
                black_box(solve(black_box(river)));
            }
            let elapsed = start.elapsed();
            best = best.min(elapsed.div_f64(calls as f64));
            elapsed
        });
    });
    best
}

thread_local! {
    /// Bytes held and their peak, while they are being counted.
    static HELD: Cell<Option<(isize, isize)>> = const { Cell::new(None) };
}

fn peak_bytes(work: impl FnOnce()) -> usize {
    HELD.set(Some((0, 0)));
    work();
    HELD.take().map_or(0, |(_, peak)| peak as usize)
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    if let Some((held, peak)) = HELD.get() {
        HELD.set(Some((held + change, peak.max(held + change))));
    }
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }
}
