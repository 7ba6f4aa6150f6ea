// Runs a JavaScript solution for Stonehop. The protocol is described in src/run/harness.rs.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const util = require("util");
const vm = require("vm");

const SOURCE = "submission.js";
const MAX_SKIPPED_LINES = 10;
const [riversPath, repliesPath, entry] = process.argv.splice(2);
const replies = fs.openSync(repliesPath, "w");
const reply = (text) => fs.writeSync(replies, `${text.replace(/\n/g, "\t")}\n`);

/** Stands for a missing module or test framework: whatever is done with it does nothing. */
const nothing = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => "" : key === "then" ? undefined : nothing),
  apply: () => nothing,
  construct: () => nothing,
});

function describe(error) {
  const frames = String(error?.stack).match(/submission\.js:\d+/g) ?? [];
  return [String(error).slice(0, 300), ...frames].join("\n");
}

function lenientRequire(name) {
  try {
    return createRequire(`${process.env.STONEHOP_ORIGIN}/`)(name);
  } catch (error) {
    reply(`note Skipped the import of ${name}: ${String(error).split("\n")[0]}`);
    return nothing;
  }
}

/** Rewrites ES module syntax as CommonJS, keeping every line where it was. */
function asScript(source) {
  const keepLines = (old, text) => text + old.replace(/[^\n]/g, "");
  const imported = (old, names, path) => {
    const bindings = names.match(/\{[^}]*\}|[\w$]+(?=\s*(,|$))/g) ?? [];
    const binding = (name) => name.replace(/\s+as\s+/g, ": ").replace(/\s+/g, " ");
    return keepLines(old, bindings.map((name) => `var ${binding(name)} = require(${path});`).join(""));
  };
  return source
    .replace(/^#!/, "//")
    .replace(/^[ \t]*import\b\s*([\w$\s,{}*]+?)\s*from\s*(["'].*?["'])/gm, imported)
    .replace(/^[ \t]*import\s*["'].*?["']/gm, "")
    .replace(/\bimport\.meta\b/g, "({})")
    .replace(/^[ \t]*export\s*\{[^}]*\}/gm, (old) => keepLines(old, ""))
    .replace(/^[ \t]*export\s+default\s+(?=(function|class)\s+[\w$])/gm, "")
    .replace(/^[ \t]*export\s+default\b/gm, "module.exports.default =")
    .replace(/(^|;)[ \t]*export\s+(?=var|let|const|function|class|async)/gm, "$1");
}

/** Runs the top level. If a statement on a line of its own throws, starts again without that line. */
async function runTopLevel(script, skipsLeft = MAX_SKIPPED_LINES) {
  const module = { exports: {} };
  let lookUp;
  const parameters = "module, exports, require, __dirname, __filename, __expose";
  // The inner function lets the file declare a `module` or a `require` of its own.
  const text = `((${parameters}) => (async function __top() { __expose((__name) => eval(__name));`;
  const run = vm.runInThisContext(`${text}${script}\n})())`, { filename: SOURCE });
  const running = run(module, module.exports, lenientRequire, ".", SOURCE, (found) => (lookUp = found));
  try {
    await Promise.race([running, new Promise(setImmediate)]);
  } catch (error) {
    const headline = describe(error).split("\n")[0];
    const line = Number(/__top \(submission\.js:(\d+)/.exec(error?.stack)?.[1]);
    const rest = script.split("\n").fill(";", line - 1, line).join("\n");
    const again = line && skipsLeft && (await runTopLevel(rest, skipsLeft - 1).catch(() => null));
    reply(`note ${again ? `Skipped line ${line}` : "The top level of the file stopped early"}: ${headline}`);
    if (again) return again;
  }
  return { module, lookUp };
}

/** The file's top-level names and exports. */
async function load(source) {
  const { module, lookUp } = await runTopLevel(asScript(source));
  const values = new Map();
  for (const name of new Set(source.match(/[\p{L}_$][\p{L}\d_$]*/gu))) {
    try {
      values.set(name, lookUp(name));
    } catch {
      // Not a variable.
    }
  }
  const exported = module.exports;
  const pairs = typeof exported === "function" ? [["default", exported]] : Object.entries(exported ?? {});
  for (const [name, value] of pairs) {
    if (![...values.values()].includes(value)) values.set(value?.name || name, value);
  }
  for (const name of ["module", "exports", "this", "arguments"]) values.delete(name);
  return values;
}

/** The name, the parameter and a caller of everything that could take a river. */
function* candidates(values, source) {
  const script = asScript(source);
  const codeOf = (value) => (typeof value === "function" && value !== nothing ? `${value}` : "\0");
  const isOwn = (value) => script.includes(codeOf(value)) || value?.name?.startsWith?.("bound ");
  const parameter = (code) => /^(?:[^(=]*\(\s*|\s*)([\w$]*)/.exec(code)[1] || "?";
  function* candidate(name, value, solver) {
    // Any parameter may be optional, but only the usual names are trusted with several.
    const fits = value?.length <= 1 || /\bcan_?(jump|cross)$/i.test(name);
    if (isOwn(value) && fits) yield [name, parameter(codeOf(value)), solver];
  }
  for (const [name, value] of values) {
    if (!codeOf(value).startsWith("class")) yield* candidate(name, value, value);
    const holders = [
      [value, () => value],
      [value?.prototype, () => new value()],
    ];
    for (const [holder, receiver] of holders) {
      if (Object(holder) !== holder || holder === nothing || holder === globalThis) continue;
      for (const [key, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
        if (key === "constructor") continue;
        yield* candidate(`${name}.${key}`, method, (river) => receiver()[key](river));
      }
    }
  }
}

function* lines(path) {
  const file = fs.openSync(path, "r");
  const buffer = Buffer.alloc(1 << 16);
  let rest = "";
  for (let size; (size = fs.readSync(file, buffer)) > 0; ) {
    const parts = (rest + buffer.toString("latin1", 0, size)).split("\n");
    rest = parts.pop();
    yield* parts;
  }
}

async function main() {
  const source = fs.readFileSync(SOURCE, "utf8");
  for (const name of Object.keys(console)) console[name] = () => {};
  for (const name of ["describe", "test", "it", "expect", "prompt"]) globalThis[name] = nothing;
  process.on("uncaughtException", () => {});
  process.exit = () => {
    throw new Error("process.exit() was called");
  };
  let found;
  try {
    found = [...candidates(await load(source), source)];
  } catch (error) {
    return reply(`invalid ${describe(error)}`);
  }
  for (const [name, parameter] of found) reply(`entry ${name} ${parameter}`);
  reply("ready");
  const solver = found.find(([name]) => name === entry)?.[2];
  for (const line of lines(riversPath)) {
    const river = line.split(" ").map(Number);
    const began = process.cpuUsage();
    let kind, text;
    try {
      const value = solver(river);
      [kind, text] = ["answer", util.inspect(value instanceof Promise ? await value : value).slice(0, 200)];
    } catch (error) {
      [kind, text] = ["error", describe(error)];
    }
    const { user, system } = process.cpuUsage(began);
    reply(`${kind} ${user + system} ${text}`);
  }
}

main();
