// Runs a JavaScript function or program for Stonehop. The protocol is described in src/harness.rs.
// Its first argument is the staged file. With no others, that is run as a program. With --check, it is only parsed.
"use strict";

const fs = require("fs");
const path = require("path");
const util = require("util");
const vm = require("vm");

const [source, entry, argumentNames, riversPath, repliesPath] = process.argv.splice(2);
const replies = repliesPath && fs.openSync(repliesPath, "w");
const reply = (kind, number, text) => fs.writeSync(replies, `${kind} ${number} ${text.replace(/\n/g, "\t")}\n`);
const exit = process.exit.bind(process);

/** What LeetCode defines for a solution, by the package that it comes from. */
const SUPPLIED = {
  lodash: ["_"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
  "@datastructures-js/stack": ["Stack"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
};

let isSolving = !entry;
const loaded = new Map();

/** Replaces a missing value. It does nothing while the file loads, and fails in a solution. */
function standIn(fail) {
  const use = () => (isSolving ? fail() : proxy);
  const get = (_, key) => (key === Symbol.toPrimitive ? () => "" : key === "then" || key === Symbol.iterator ? undefined : use());
  const proxy = new Proxy(function () {}, { get, apply: use, construct: use });
  return proxy;
}

function requirePackage(name) {
  try {
    return require(name);
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    const advice = `It needs ${name}, which is not installed. Install it with: npm install --global ${name}`;
    return standIn(() => {
      if (entry) reply("missing", 0, advice);
      else fs.writeSync(2, `${advice}\n`);
      exit(1);
    });
  }
}

function requireFrom(file, name) {
  if (!name.startsWith(".")) return requirePackage(name);
  const stem = path.join(path.dirname(file), name.replace(/\.js$/, ""));
  const endings = process.env.STONEHOP_ENDINGS.split(",");
  const found = endings.map((ending) => stem + ending).find((it) => fs.existsSync(it) && fs.statSync(it).isFile());
  if (!found) {
    return standIn(() => {
      throw new Error(`Cannot find module '${name}'`);
    });
  }
  return (loaded.get(found) ?? load(found)).exports;
}

function describe(error) {
  const frames = String(error?.stack).match(/[^\s(:]+:\d+/g) ?? [];
  const own = frames.filter((frame) => loaded.has(frame.replace(/:\d+$/, "")));
  return [String(error).slice(0, 300), ...own].join("\n");
}

/** Starts a file's top level. Its `lookUp` then gives the value of a top-level name. */
function load(file) {
  const module = { exports: {} };
  loaded.set(file, module);
  const __skipped = (line, error) => {
    if (file === source && !process.env.STONEHOP_READS_INPUT) reply("skipped", line, String(error));
  };
  const __guarded = (line, compute) => {
    try {
      return compute();
    } catch (error) {
      __skipped(line, error);
      return standIn(() => {
        throw error;
      });
    }
  };
  const own = Object.assign((name) => requireFrom(file, name), { main: entry ? undefined : loaded.get(source) });
  const given = { module, exports: module.exports, require: own, __dirname: ".", __filename: file, __skipped, __guarded };
  // The inner function lets the file declare a `module` or a `require` of its own.
  const head = `((__module, ${Object.keys(given)}) => (async function () { __module.lookUp = (__name) => eval(__name);`;
  const run = vm.runInThisContext(`${head}${fs.readFileSync(file, "utf8")}\n})())`, { filename: file });
  if (entry === "--check") exit(0);
  module.running = run(module, ...Object.values(given));
  return module;
}

/** A function of the river that calls the entry, on a new instance if it is a method. */
function bind(module) {
  const [first, ...rest] = entry.split(".");
  let owner;
  try {
    owner = module.lookUp(first);
  } catch {
    owner = module.exports[first] ?? module.exports.default?.[first] ?? module.exports.default ?? module.exports;
  }
  const name = rest.pop();
  owner = rest.reduce((outer, inner) => outer[inner], owner);
  const order = argumentNames.split(",");
  return (river) => {
    const given = order.map((argument) => (argument === "length" ? river.length : river));
    if (!name) return owner(...given);
    return (typeof owner[name] === "function" ? owner : new owner())[name](...given);
  };
}

function typed(value) {
  if (typeof value === "boolean") return ["truth", `${value}`];
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return ["whole", `${value}`];
  return [value === undefined || value === null ? "nothing" : "other", util.inspect(value).slice(0, 200)];
}

function* lines(pipe) {
  const file = fs.openSync(pipe, "r");
  const buffer = Buffer.alloc(1 << 16);
  let rest = "";
  for (let size; (size = fs.readSync(file, buffer)) > 0; ) {
    const parts = (rest + buffer.toString("latin1", 0, size)).split("\n");
    rest = parts.pop();
    yield* parts;
  }
}

async function serve() {
  if (!process.env.STONEHOP_WATCH) for (const name of Object.keys(console)) console[name] = () => {};
  for (const name of ["describe", "test", "it", "expect", "prompt"]) globalThis[name] = standIn(() => {});
  process.on("uncaughtException", () => {});
  process.exit = () => {
    throw new Error("process.exit() was called");
  };
  let solver;
  try {
    const module = load(source);
    await Promise.race([module.running, new Promise(setImmediate)]).catch((error) => {
      if (!process.env.STONEHOP_READS_INPUT) reply("note", 0, `The top level of the file stopped early: ${error}`);
    });
    solver = bind(module);
  } catch (error) {
    return reply("invalid", 0, describe(error));
  }
  reply("ready", 0, "");
  isSolving = true;
  for (const line of lines(riversPath)) {
    const river = line.split(" ").map(Number);
    const began = process.cpuUsage();
    let kind, text;
    try {
      const value = solver(river);
      [kind, text] = typed(value instanceof Promise ? await value : value);
    } catch (error) {
      const isDeep = error instanceof RangeError && error.message.startsWith("Maximum call stack");
      [kind, text] = [isDeep ? "stack" : "error", describe(error)];
    }
    const { user, system } = process.cpuUsage(began);
    reply(kind, user + system, text);
  }
}

for (const [name, exported] of Object.entries(SUPPLIED)) {
  for (const key of exported) {
    const set = (value) => Object.defineProperty(globalThis, key, { value, writable: true })[key];
    const get = () => set(key === "_" ? requirePackage(name) : requirePackage(name)[key]);
    Object.defineProperty(globalThis, key, { get, set, configurable: true });
  }
}
if (replies) {
  serve();
} else {
  process.on("uncaughtException", (error) => {
    fs.writeSync(2, `${describe(error)}\n`);
    exit(1);
  });
  load(source);
}
