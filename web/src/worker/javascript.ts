// JavaScript, on the browser's own engine. It loads and calls a solution as harness.cjs does for the
// command.

import type { Ask, Load, Reply, Runtime } from "../check/protocol";
import { Source } from "./outline";
import type { Prints } from "./prints";

const FILE = "submission.js";
/** What LeetCode defines for a solution, from packages. */
const SUPPLIED = "_ Queue Deque Stack PriorityQueue MinPriorityQueue MaxPriorityQueue".split(" ");
const TEST_WORDS = ["describe", "test", "it", "expect", "prompt", "alert", "process"];

// biome-ignore lint/suspicious/noExplicitAny: the solution's values can be anything.
type Any = any;
type Solver = (river: number[]) => unknown;

const scope: Any = globalThis;
let isSolving = false;
/** What the solution has used that the playground does not have. */
let missing: string | undefined;

/** Replaces a missing value. It does nothing while the file loads, and fails in a solution. */
function standIn(fail: () => void): Any {
  const use = () => (isSolving ? fail() : proxy);
  const get = (_: unknown, key: string | symbol) =>
    key === Symbol.toPrimitive ? () => "" : key === Symbol.iterator ? undefined : use();
  // Unlike an arrow function, this can be called with `new`.
  const proxy: Any = new Proxy(Object.bind(null), { get, apply: use, construct: use });
  return proxy;
}

function lacking(name: string): Any {
  return standIn(() => {
    missing = name;
    throw new Error(name);
  });
}

/** A value as a console shows it. */
function shown(value: unknown, depth = 0): string {
  const list = (items: Iterable<unknown>) => [...items].map((it) => shown(it, depth + 1));
  const pairs = (items: Iterable<[unknown, unknown]>, sign: string) =>
    [...items].map(([key, it]) => `${key}${sign} ${shown(it, depth + 1)}`);
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "function") return "[Function]";
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (depth > 2) return "…";
  if (value instanceof Map) return `Map { ${pairs(value, " =>").join(", ")} }`;
  if (value instanceof Set) return `Set { ${list(value).join(", ")} }`;
  if (Array.isArray(value)) return `[${list(value).join(", ")}]`;
  return `{ ${pairs(Object.entries(value), ":").join(", ")} }`;
}

/** The error, then the solution's own lines, innermost first. */
function describe(error: Any): string {
  const headline = error instanceof Error ? `${error}` : shown(error);
  return [headline, ...(`${error?.stack}`.match(/submission\.js:\d+/g) ?? [])].join("\n");
}

/** The file's top level, as a function. It gives `module` a `lookUp` for its top-level names. */
function compile(source: Source): (...given: unknown[]) => Promise<void> {
  const given = "module, exports, require, console, __skipped, __guarded";
  // The inner function lets the file declare a `module` or a `require` of its own.
  const head = `((__module, ${given}) => (async function () { __module.lookUp = (__name) => eval(__name);`;
  return scope.eval(
    `${head}${source.script()}\n;__module.hasRun = true; })())\n//# sourceURL=${FILE}`,
  );
}

function outline(text: string): object {
  const source = new Source(text);
  try {
    compile(source);
    return source.outline();
  } catch (error) {
    // Only Firefox says where the error is.
    const line = (error as Any).lineNumber ?? source.brokenLine();
    return { syntax_error: line ? `${error}\n${FILE}:${line}` : `${error}` };
  }
}

/** A function of the river that calls the entry, on a new instance if it is a method. */
function bind(module: Any, { entry, arguments: order }: Load): Solver {
  const [first, ...rest] = entry.split(".");
  let owner: Any;
  try {
    owner = module.lookUp(first);
  } catch {
    if (!module.hasRun) missing = "support for await at the top level";
    const exported = module.exports.default ?? module.exports;
    owner = module.exports[first] ?? exported[first] ?? exported;
  }
  if (missing) return () => {};
  const name = rest.pop();
  owner = rest.reduce((outer, inner) => outer[inner], owner);
  return (river) => {
    const given = order.split(",").map((it) => (it === "length" ? river.length : river));
    if (!name) return owner(...given);
    return (typeof owner[name] === "function" ? owner : new owner())[name](...given);
  };
}

function attempt(solver: Solver, river: number[]): Reply {
  try {
    const value = solver(river);
    if (value instanceof Promise) return { kind: "missing", text: "support for async functions" };
    if (typeof value === "boolean") return { kind: "truth", text: `${value}` };
    const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
    const isNothing = value === undefined || value === null;
    return { kind: isWhole ? "whole" : isNothing ? "nothing" : "other", text: shown(value) };
  } catch (error) {
    const isDeep = /^(RangeError: Maximum call stack|InternalError: too much)/.test(
      describe(error),
    );
    return { kind: isDeep ? "shallow" : "error", text: describe(error) };
  }
}

export function javascript(prints: Prints): Runtime {
  const usualNames = new Set(Object.keys(scope));
  let solver: Solver;

  function load(order: Load): Reply {
    // A variable that was assigned without a declaration must not outlive its "process".
    for (const name of Object.keys(scope)) if (!usualNames.has(name)) delete scope[name];
    for (const name of SUPPLIED) scope[name] = lacking(name === "_" ? "lodash" : name);
    for (const name of TEST_WORDS) scope[name] = standIn(() => {});
    [isSolving, missing] = [false, undefined];

    const print = (...values: unknown[]) => {
      if (order.mode !== "watched" || !isSolving) return;
      prints.add(`${values.map((it) => (typeof it === "string" ? it : shown(it))).join(" ")}\n`);
    };
    const skipped: [number, string][] = [];
    const skip = (line: number, error: unknown) => skipped.push([line, `${error}`]);
    const guarded = (line: number, compute: () => unknown) => {
      try {
        return compute();
      } catch (error) {
        skip(line, error);
        return standIn(() => {
          throw error;
        });
      }
    };
    const module = { exports: {} };
    const console = new Proxy({}, { get: () => print });
    try {
      const topLevel = compile(new Source(order.source));
      topLevel(module, module, module.exports, lacking, console, skip, guarded);
      solver = bind(module, order);
    } catch (error) {
      return { kind: "invalid", text: describe(error) };
    }
    isSolving = true;
    return { kind: "ready", skipped };
  }

  function answer(ask: Ask): Reply {
    if (ask.ask === "outline") return { kind: "ready", text: JSON.stringify(outline(ask.source)) };
    if (ask.ask === "load") return load(ask);
    if (ask.ask === "inspect") return { kind: "missing", text: "a tracer for JavaScript" };
    const began = performance.now();
    const reply = attempt(solver, ask.river);
    const seconds = (performance.now() - began) / 1000;
    return missing ? { kind: "missing", text: missing } : { ...reply, seconds };
  }
  return { answer, grace: 0.5 };
}
