//! The route with the fewest jumps: breadth-first search, 64 positions at a time.
//!
//! ```text
//! layer = {(first stone, 0)}
//! until the last stone is in layer:
//!     layer = {(p + j, j) for (p, k) in layer, j in k-1 ..= k+1, if p + j is a stone} - seen
//! ```
//!
//! A layer is a sorted list of (jump, word) with a bit for each position. Its three copies, one jump
//! slower, the same and one faster, are each sorted too, so merging them gives the next layer in order.

use rustc_hash::FxHashMap;

use super::river::{River, gallop};
use crate::{Error, Options, memory};

/// The stones among the 64 offsets from `64 * number`.
struct Word {
    number: u64,
    stones: u64,
}

/// The positions of one word on which one jump lands.
#[derive(Clone, Copy)]
struct Landings {
    /// The jump times 2^32, plus the word's index.
    key: u64,
    bits: u64,
}

const ONE_FASTER: u64 = 1 << 32;

impl Landings {
    fn jump(self) -> u64 {
        self.key >> 32
    }

    fn word(self) -> usize {
        self.key as u32 as usize
    }
}

/// A layer this small skips `Seen`. Meeting a state again costs time but changes no distance, and so
/// few of them cost less than remembering would.
const FORGETTABLE: usize = 4;

/// The states met so far, in pages of eight words, since a layer asks about neighbouring words in turn.
#[derive(Default)]
struct Seen {
    index: FxHashMap<u64, usize>,
    pages: Vec<[u64; 8]>,
    latest: Option<(u64, usize)>,
}

impl Seen {
    /// Adds `landings`, and returns the bits that are new.
    #[inline(always)]
    fn insert(&mut self, landings: Landings) -> Result<u64, Error> {
        let key = landings.key / 8;
        let page = match self.latest {
            Some((latest, page)) if latest == key => page,
            _ => {
                self.index.try_reserve(1)?;
                let page = *self.index.entry(key).or_insert(self.pages.len());
                if page == self.pages.len() {
                    memory::push(&mut self.pages, [0; 8])?;
                }
                self.latest = Some((key, page));
                page
            }
        };
        let seen = &mut self.pages[page][landings.word() % 8];
        let new = landings.bits & !*seen;
        *seen |= new;
        Ok(new)
    }

    fn bytes(&self) -> usize {
        memory::bytes(&self.pages) + self.index.capacity() * 20
    }
}

/// A route with the fewest jumps, if that is fewer than `known`.
pub(super) fn shorter_route(
    river: River,
    known: usize,
    options: &Options,
) -> Result<Option<Vec<i64>>, Error> {
    let goal = river.offset(river.len() - 1);
    // A frog that would fall short even if it sped up on every jump left cannot beat `known`.
    let in_time = |offset: u64, jump: u64, hops: usize| {
        let left = known.saturating_sub(hops + 1) as u64;
        offset + left * jump + left * (left + 1) / 2 >= goal
    };
    if known == 0 || !in_time(0, 0, 0) {
        return Ok(None);
    }
    let words = words(river)?;
    let mut seen = Seen::default();
    let mut layers = vec![Landings { key: 0, bits: 1 }];
    let (mut starts, mut next) = (vec![0, 1], Vec::new());
    let (mut stride, mut reported) = (0, 0);
    for hops in 1..known {
        advance(&words, &layers[starts[hops - 1]..], &mut stride, &mut next)?;
        let remember = next.len() > FORGETTABLE;
        layers.try_reserve(next.len())?;
        for landings in next.drain(..) {
            let top = 64 * words[landings.word()].number + u64::from(landings.bits.ilog2());
            if top == goal {
                return trace_back(river, &words, &layers, &starts, landings.jump()).map(Some);
            }
            if in_time(top, landings.jump(), hops) {
                let bits = if remember { seen.insert(landings)? } else { landings.bits };
                if bits != 0 {
                    layers.push(Landings { key: landings.key, bits });
                }
            }
        }
        if layers.len() == starts[hops] {
            break;
        }
        memory::push(&mut starts, layers.len())?;
        let held = memory::bytes(&words) + memory::bytes(&layers) + memory::bytes(&starts);
        options.afford(held + seen.bytes())?;
        if layers.len() > reported + (1 << 16) {
            reported = layers.len();
            options.report(hops as f64 / known as f64)?;
        }
    }
    Ok(None)
}

fn words(river: River) -> Result<Vec<Word>, Error> {
    let (mut words, mut index) = (Vec::new(), 0);
    while index < river.len() {
        let number = river.offset(index) / 64;
        let stones = river.word(index, 64 * number);
        memory::push(&mut words, Word { number, stones })?;
        index += stones.count_ones() as usize;
    }
    Ok(words)
}

/// Adds to `next`, in order, every landing one jump on from `layer`. `stride` carries how many words
/// the last jump passed, as a guess for the next.
fn advance(
    words: &[Word],
    layer: &[Landings],
    stride: &mut usize,
    next: &mut Vec<Landings>,
) -> Result<(), Error> {
    // Keys here are one jump too fast, so that the slower copy of the start is not negative.
    let mut copies = [0_u64, 1, 2].map(|change| (layer, change * ONE_FASTER));
    let head = |(rest, change): &(&[Landings], u64)| rest.first().map_or(!0, |l| l.key + change);
    loop {
        let key = head(&copies[0]).min(head(&copies[1])).min(head(&copies[2]));
        if key == !0 {
            return Ok(());
        }
        let mut bits = 0;
        for copy in &mut copies {
            if head(copy) == key {
                bits |= copy.0[0].bits;
                copy.0 = &copy.0[1..];
            }
        }
        if key < 2 * ONE_FASTER {
            continue;
        }
        let takeoffs = Landings { key: key - ONE_FASTER, bits };
        let (jump, from) = (takeoffs.jump(), takeoffs.word());
        let number = words[from].number + jump / 64;
        let first = gallop(words, from + *stride, |word| word.number < number);
        *stride = first - from;
        let moved = u128::from(bits) << (jump % 64);
        for (index, word) in words.iter().enumerate().skip(first).take(2) {
            let bits = match word.number - number {
                0 => moved as u64 & word.stones,
                1 => (moved >> 64) as u64 & word.stones,
                _ => break,
            };
            let key = jump << 32 | index as u64;
            match next.last_mut() {
                Some(last) if last.key == key => last.bits |= bits,
                _ if bits != 0 => memory::push(next, Landings { key, bits })?,
                _ => {}
            }
        }
    }
}

/// The route that reaches the last stone with `jump`, from the last of the layers.
fn trace_back(
    river: River,
    words: &[Word],
    layers: &[Landings],
    starts: &[usize],
    mut jump: u64,
) -> Result<Vec<i64>, Error> {
    let (mut offset, mut word) = (river.offset(river.len() - 1), words.len());
    let mut route = vec![river.position(offset)];
    for bounds in starts.windows(2).rev() {
        let layer = &layers[bounds[0]..bounds[1]];
        offset -= jump;
        word = gallop(words, word, |word| word.number < offset / 64);
        let lands = |&jump: &u64| {
            let found = layer.binary_search_by_key(&(jump << 32 | word as u64), |l| l.key);
            found.is_ok_and(|i| layer[i].bits >> (offset % 64) & 1 == 1)
        };
        jump = (jump - 1..=jump + 1).find(lands).expect("each layer comes from the one before");
        memory::push(&mut route, river.position(offset))?;
    }
    route.reverse();
    Ok(route)
}
