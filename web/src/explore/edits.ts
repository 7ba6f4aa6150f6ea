// Changes to a river. The editor's cells are named by position for the frog, and by index for jump.

import type { Puzzle } from "../core";

const [LEAST, MOST] = [-(2n ** 63n), 2n ** 63n - 1n];
/** Water cells shown beside a stone, where there are too many to show them all. */
const SHORE = 6n;

/** A new river, and the cell to select in it. */
export type Edit = [river: bigint[], selected: bigint];

interface Edits {
  /** The cells, with `undefined` for each stretch of water that is left out. */
  cells(river: bigint[]): (bigint | undefined)[];
  hasStone(river: bigint[], cell: bigint): boolean;
  /** Adds a stone in `cell`, or after it if it has one. */
  add(river: bigint[], cell: bigint): Edit | undefined;
  remove(river: bigint[], cell: bigint): Edit;
  /** Moves a stone to `target`, or past it if that is taken. */
  move(river: bigint[], cell: bigint, target: bigint): Edit | undefined;
}

const range = (first: bigint, last: bigint) =>
  Array.from({ length: Number(last - first) + 1 }, (_, offset) => first + BigInt(offset));

/** Puts a frog stone in the first free position from `cell` on, going in `direction`. */
function place(river: bigint[], cell: bigint, direction: bigint): Edit | undefined {
  if (river.includes(cell)) return place(river, cell + direction, direction);
  if (cell < LEAST || cell > MOST) return undefined;
  return [[...river, cell].sort((a, b) => (a < b ? -1 : 1)), cell];
}

const without = (river: bigint[], stone: bigint) => river.filter((other) => other !== stone);

const frog: Edits = {
  cells(river) {
    // Position 0 stays in view if it is near, so that the first stone can be put back.
    const start = river[0] > 0n && river[0] <= SHORE ? 0n : river[0];
    const stretches = river.flatMap((stone, index) => {
      const next = river[index + 1] ?? stone + SHORE + 1n;
      return next - stone <= 2n * SHORE + 2n
        ? range(stone, next - 1n)
        : [...range(stone, stone + SHORE), undefined, ...range(next - SHORE, next - 1n)];
    });
    return [...range(start, river[0] - 1n), ...stretches].filter((it) => (it ?? 0n) <= MOST);
  },
  hasStone: (river, cell) => river.includes(cell),
  add: (river, cell) => place(river, cell, 1n),
  remove: (river, cell) => [without(river, cell), cell],
  move: (river, cell, target) => place(without(river, cell), target, target > cell ? 1n : -1n),
};

const jump: Edits = {
  cells: (river) => range(0n, BigInt(river.length)),
  hasStone: (river, cell) => cell < river.length,
  add(river, cell) {
    const index = Math.min(Number(cell) + 1, river.length);
    return [river.toSpliced(index, 0, 1n), BigInt(index)];
  },
  remove(river, cell) {
    const index = Number(cell);
    return [river.toSpliced(index, 1), BigInt(Math.min(index, river.length - 2))];
  },
  move(river, cell, target) {
    const [from, to] = [Number(cell), Math.max(0, Math.min(Number(target), river.length - 1))];
    return [river.toSpliced(from, 1).toSpliced(to, 0, river[from]), BigInt(to)];
  },
};

export const EDITS: Record<Puzzle, Edits> = { frog, jump };

export function withReach(river: bigint[], cell: bigint, reach: bigint): Edit | undefined {
  return reach < 0n || reach > MOST ? undefined : [river.with(Number(cell), reach), cell];
}
