//! The kernel for dense water: the river 64 positions at a time, every speed at once.
//!
//! [`tile`](super::tile) moves the frogs. This file keeps the tiles: a queue for each group of 64
//! jump lengths, holding only tiles that have a frog in the air. Words with no stone and groups with
//! no frog cost nothing, so work and memory follow the live part of the river, not its span.

use std::{collections::VecDeque, ops::RangeInclusive};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    river::{Flight, River},
    tile::{Rows, Tile},
};
use crate::{Error, memory};

/// The slot of a tile that stays empty, and stands for every tile not held.
const EMPTY: u32 = 0;

/// Where the takeoffs of one word and group are kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Held {
    word: i64,
    group: u32,
    slot: u32,
}

/// The tiles of one group that may still land, oldest first.
#[derive(Clone)]
struct Band {
    group: u32,
    tiles: VecDeque<Held>,
}

#[derive(Clone)]
pub(super) struct Sweep {
    /// The first stone swept, and its offset, where word 0 begins.
    start: usize,
    origin: u64,
    /// The first stone not swept yet.
    next: usize,
    /// One past the last stone of the last word landed on.
    landed_before: usize,
    /// Slowest first. Group 0 is always there, since it can be entered and left within a word.
    bands: Vec<Band>,
    /// Frogs that leave these groups are dropped.
    groups: RangeInclusive<u32>,
    pool: Vec<Tile>,
    free: Vec<u32>,
    /// Tiles that have landed: all of them when `recording`, and otherwise those that the last word
    /// landed on may have come from.
    spent: Vec<Held>,
    recording: bool,
}

impl Sweep {
    /// Takes over at stone `start`, with `flights` in the air, in order.
    pub(super) fn new(river: River, start: usize, flights: &[Flight]) -> Result<Self, Error> {
        let mut sweep = Self {
            start,
            origin: river.offset(start),
            next: start,
            landed_before: start,
            bands: vec![Band { group: 0, tiles: VecDeque::new() }],
            groups: 0..=u32::MAX,
            pool: Vec::with_capacity(16),
            free: Vec::new(),
            spent: Vec::new(),
            recording: false,
        };
        sweep.pool.push(Tile::EMPTY);
        for &flight in flights {
            let (word, bit) = sweep.locate(river.offset(flight.from as usize));
            sweep.add(word, river.jump(flight), bit)?;
        }
        Ok(sweep)
    }

    /// From now on, follows only frogs near `jumps` and keeps every tile.
    pub(super) fn record(&mut self, jumps: &RangeInclusive<u64>) {
        self.groups = (jumps.start() / 64) as u32..=(jumps.end() / 64) as u32;
        self.recording = true;
        for band in self.bands.iter_mut().filter(|band| !self.groups.contains(&band.group)) {
            self.free.extend(band.tiles.drain(..).map(|held| held.slot));
        }
    }

    /// The word and the bit of an offset.
    fn locate(&self, offset: u64) -> (i64, u64) {
        let relative = offset as i64 - self.origin as i64;
        (relative >> 6, 1 << (relative & 63))
    }

    /// Adds takeoffs from `word`, which no tile held is later than.
    fn add(&mut self, word: i64, jump: u64, bits: u64) -> Result<(), Error> {
        let group = (jump / 64) as u32;
        if !self.groups.contains(&group) {
            return Ok(());
        }
        let index =
            self.bands.binary_search_by_key(&group, |band| band.group).unwrap_or_else(|i| {
                self.bands.insert(i, Band { group, tiles: VecDeque::new() });
                i
            });
        let tiles = &mut self.bands[index].tiles;
        let slot = match tiles.back() {
            Some(held) if held.word == word => held.slot,
            _ => {
                let slot = vacant_slot(&mut self.pool, &mut self.free)?;
                self.pool[slot as usize] = Tile::EMPTY;
                tiles.push_back(Held { word, group, slot });
                slot
            }
        };
        self.pool[slot as usize][jump as usize % 64] |= bits;
        Ok(())
    }

    /// Moves on toward stone `end` until it has done `least` work, and returns the work, in tiles.
    pub(super) fn run(
        &mut self,
        level: Level,
        river: River,
        end: usize,
        least: usize,
    ) -> Result<usize, Error> {
        dispatch!(level, simd => self.run_with(simd, river, end, least))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        river: River,
        end: usize,
        least: usize,
    ) -> Result<usize, Error> {
        let (mut done, mut strays) = (0, Vec::new());
        while self.next < end && done < least {
            let (word, _) = self.locate(river.offset(self.next));
            let stones = river.word(self.next, self.origin + 64 * word as u64);
            self.next += stones.count_ones() as usize;
            done += self.bands.len();
            self.sweep_word(simd, word, stones, &mut strays)?;
            for (jump, bits) in strays.drain(..) {
                self.add(word, jump, bits)?;
            }
        }
        self.bands.retain(|band| band.group == 0 || !band.tiles.is_empty());
        Ok(done)
    }

    /// Lands every group on one word, fastest first. A frog on a group's edge can take off in the
    /// next group; if that has no tile on this word yet, its jump and bits go to `strays`.
    #[inline(always)]
    fn sweep_word<S: Simd>(
        &mut self,
        simd: S,
        word: i64,
        stones: u64,
        strays: &mut Vec<(u64, u64)>,
    ) -> Result<(), Error> {
        // The group before this one, if it landed: its slot and its row 0.
        let mut above: Option<(u32, u32, u64)> = None;
        let mut stray = |jump: u64, bits: u64| {
            if bits != 0 {
                strays.push((jump, bits));
            }
        };
        for Band { group, tiles } in self.bands.iter_mut().rev() {
            let (group, source) = (*group, word - i64::from(*group));
            let mut older = None;
            while let Some(held) = tiles.pop_front_if(|held| held.word < source) {
                self.spent.extend(older.replace(held));
            }
            let slot_of = |held: Option<&Held>, word| {
                held.filter(|held| held.word == word).map_or(EMPTY, |held| held.slot) as usize
            };
            let from = [slot_of(tiles.front(), source), slot_of(older.as_ref(), source - 1)];
            let neighbour = above.take_if(|(faster, ..)| *faster == group + 1);
            let edge = neighbour.map_or(0, |(.., first_row)| first_row);
            if let Some((faster, _, first_row)) = above.take() {
                stray(64 * u64::from(faster) - 1, first_row);
            }
            let landed = if from == [EMPTY as usize; 2] && (group > 0 || edge == 0) {
                None
            } else if group == 0 {
                Some(Rows::land_within_word(simd, &self.pool[from[1]], stones, edge))
            } else {
                Some(Rows::land(simd, &self.pool[from[0]], &self.pool[from[1]], stones))
            };
            match landed {
                Some(landed) if !landed.is_empty(simd) => {
                    if self.landed_before != self.next {
                        self.landed_before = self.next;
                        if !self.recording {
                            self.free.extend(self.spent.drain(..).map(|held| held.slot));
                        }
                    }
                    let slot = vacant_slot(&mut self.pool, &mut self.free)?;
                    landed.takeoffs(simd, edge).store(&mut self.pool[slot as usize]);
                    tiles.push_back(Held { word, group, slot });
                    match neighbour {
                        Some((_, faster, _)) => self.pool[faster as usize][0] |= landed.last_row(),
                        None => stray(64 * u64::from(group) + 64, landed.last_row()),
                    }
                    above = Some((group, slot, landed.first_row()));
                }
                _ => stray(64 * u64::from(group) + 63, edge),
            }
            self.spent.extend(older);
        }
        Ok(())
    }

    pub(super) fn start(&self) -> usize {
        self.start
    }

    pub(super) fn next(&self) -> usize {
        self.next
    }

    fn in_air(&self) -> impl Iterator<Item = &Held> {
        self.bands.iter().flat_map(|band| &band.tiles)
    }

    pub(super) fn tiles_in_air(&self) -> usize {
        self.bands.iter().map(|band| band.tiles.len()).sum()
    }

    /// Whether the tiles in the air hold at least `takeoffs` in all.
    pub(super) fn holds(&self, takeoffs: usize) -> bool {
        let mut total = 0;
        self.in_air().any(|held| {
            total += self.pool[held.slot as usize].count_ones();
            total >= takeoffs
        })
    }

    /// The flights still in the air.
    pub(super) fn flights(&self, river: River) -> Vec<Flight> {
        let (mut flights, mut from, mut to) = (Vec::new(), self.next, self.next);
        for held in self.in_air() {
            let tile = &self.pool[held.slot as usize];
            for row in 0..64 {
                let (jump, mut bits) = (64 * u64::from(held.group) + row as u64, tile[row]);
                while bits != 0 {
                    let relative = 64 * held.word + i64::from(bits.trailing_zeros());
                    let takeoff = self.origin.wrapping_add_signed(relative);
                    bits &= bits - 1;
                    if let Some(stone) = river.find(to, takeoff + jump).filter(|&i| i >= self.next)
                    {
                        (from, to) = (river.seek(from, takeoff), stone);
                        flights.push(Flight { from: from as u32, to: to as u32 });
                    }
                }
            }
        }
        flights
    }

    /// Ends the sweep, and readies it for [`lands`](Self::lands) and [`farthest`](Self::farthest).
    pub(super) fn close(&mut self) {
        self.spent.extend(self.bands.iter_mut().flat_map(|band| band.tiles.drain(..)));
        self.spent.sort_unstable();
    }

    /// Whether a jump of `jump` lands on the stone at `offset`, going by the tiles kept.
    pub(super) fn lands(&self, offset: u64, jump: u64) -> bool {
        let Some((word, bit)) = offset.checked_sub(jump).map(|takeoff| self.locate(takeoff)) else {
            return false;
        };
        let key = (word, (jump / 64) as u32);
        let found = self.spent.binary_search_by_key(&key, |held| (held.word, held.group));
        found.is_ok_and(|i| self.pool[self.spent[i].slot as usize][jump as usize % 64] & bit != 0)
    }

    /// The farthest stone landed on, and every jump that lands there, in no order.
    pub(super) fn farthest(&self, river: River) -> Option<(usize, Vec<u64>)> {
        (self.start..self.landed_before).rev().find_map(|stone| {
            let (word, bit) = self.locate(river.offset(stone));
            let mut jumps = Vec::new();
            for held in &self.spent {
                // Each row has one bit that could land here: in `newer` if the row's shift fits.
                let column = u64::from(bit.trailing_zeros());
                let rows = match word - i64::from(held.group) - held.word {
                    0 => 0..column + 1,
                    1 => column + 1..64,
                    _ => continue,
                };
                let tile = &self.pool[held.slot as usize];
                let landing = rows.filter(|&r| tile[r as usize] & bit.rotate_right(r as u32) != 0);
                jumps.extend(landing.map(|row| 64 * u64::from(held.group) + row));
            }
            jumps.retain(|&jump| jump > 0);
            (!jumps.is_empty()).then_some((stone, jumps))
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.pool.len() * (size_of::<Tile>() + size_of::<Held>())
    }
}

/// The slot freed last, which is the likeliest to be in cache, or else a new one.
#[inline(always)]
fn vacant_slot(pool: &mut Vec<Tile>, free: &mut Vec<u32>) -> Result<u32, Error> {
    if let Some(slot) = free.pop() {
        return Ok(slot);
    }
    memory::push(pool, Tile::EMPTY)?;
    Ok(pool.len() as u32 - 1)
}
