// Reads a JavaScript file with the editor's parser: its functions, for the judge to choose among, and
// its text as a script that can be run.

import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/javascript";

const FUNCTION = /^(FunctionDeclaration|FunctionExpression|ArrowFunction)$/;
const CLASS = /^Class(Declaration|Expression)$/;
const NAME = /^(Variable|Property|PrivateProperty)(Name|Definition)$/;
const GROUP = /^(ExpressionStatement|ParenthesizedExpression|ClassBody|ObjectExpression)$/;

type Found = [name: string, node: SyntaxNode];
type Edit = [from: number, to: number, text: string];

function children(node: SyntaxNode | null): SyntaxNode[] {
  const all = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) all.push(child);
  return all.filter((child) => !child.type.isSkipped);
}

function descendants(node: SyntaxNode): SyntaxNode[] {
  return [node, ...children(node).flatMap(descendants)];
}

/** What follows each `=` or `:` in a declaration or a property, with what comes before. */
function assignments(node: SyntaxNode): [target: SyntaxNode, value: SyntaxNode][] {
  const parts = children(node);
  const isSign = (part: SyntaxNode, at: number) => /^(Equals|:)$/.test(part.name) && parts[at + 1];
  return parts.flatMap((it, at) => (isSign(it, at) ? [[parts[at - 1], parts[at + 1]]] : []));
}

export class Source {
  #root: SyntaxNode;
  #statements: SyntaxNode[];
  /** The top-level definitions that a later one of the same name replaces. */
  #attempts: Found[];

  constructor(private readonly source: string) {
    this.#root = parser.parse(source).topNode;
    const all = children(this.#root);
    const defined = all.flatMap((it): Found[] => this.#defines(it).map((name) => [name, it]));
    this.#attempts = defined.filter(([name], at) =>
      defined.slice(at + 1).some(([n]) => n === name),
    );
    this.#statements = all.filter((it) => !this.#attempts.some(([, attempt]) => attempt === it));
  }

  /** What `Outline` in check.rs holds. */
  outline(): object {
    const readsInput = this.#names(this.#root).some((it) => /^(stdin|readFileSync)$/.test(it));
    return {
      functions: this.#statements.flatMap((it) => this.#find("", it)).map((it) => this.#shape(it)),
      reads_input: readsInput,
      replaced: this.#attempts.map(([name, node]) => [name, this.#line(node)]),
    };
  }

  /** The first line that the parser cannot read. */
  brokenLine(): number | undefined {
    const cursor = this.#root.cursor();
    while (cursor.next()) if (cursor.type.isError) return this.#line(cursor.node);
    return undefined;
  }

  /**
   * The text without `import` and `export`, in which a top-level statement that throws is
   * skipped. Every line stays where it is.
   */
  script(): string {
    const removed = this.#attempts.map(([, node]): Edit => [node.from, node.to, ";"]);
    const edits = [...removed, ...this.#statements.flatMap((it) => this.#edits(it))];
    let [text, done] = ["", 0];
    for (const [from, to, replacement] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
      text += this.source.slice(done, from) + replacement;
      text += this.source.slice(from, to).replace(/[^\n]/g, "");
      done = to;
    }
    return (text + this.source.slice(done)).replace(/^#!/, "//");
  }

  #edits(statement: SyntaxNode): Edit[] {
    const { name, from, to } = statement;
    const line = this.#line(statement);
    const around = (node: SyntaxNode, before: string, after: string): Edit[] => [
      [node.from, node.from, before],
      [node.to, node.to, after],
    ];
    if (name === "ImportDeclaration") {
      const module = `require(${this.#text(statement.getChild("String"))})`;
      const names = descendants(statement).filter((it) => it.name === "VariableDefinition");
      return [[from, to, `${names.map((it) => `var ${this.#text(it)} = ${module};`).join("")};`]];
    }
    if (name === "ExportDeclaration") {
      const [first, second] = children(statement).slice(1);
      const inner = first.name === "default" ? second : first;
      const isNamed = inner.name.endsWith("Declaration") && inner.getChild("VariableDefinition");
      if (isNamed) return [[from, inner.from, ""], ...this.#edits(inner)];
      return [inner === first ? [from, to, ";"] : [from, inner.from, "module.exports.default = "]];
    }
    if (name === "VariableDeclaration") {
      const values = assignments(statement).map(([, value]) => value);
      const isDefinition = (it: SyntaxNode) => FUNCTION.test(it.name) || CLASS.test(it.name);
      const waits = (node: SyntaxNode) => descendants(node).some((it) => it.name === "await");
      const mayThrow = values.filter((it) => !isDefinition(it) && !waits(it));
      return mayThrow.flatMap((it) => around(it, `__guarded(${line}, () => (`, "))"));
    }
    const caught = ` } catch (error) { __skipped(${line}, error); }`;
    return name.endsWith("Statement") ? around(statement, "try { ", caught) : [];
  }

  /** The name of the function or class that is all that `statement` defines, if there is one. */
  #defines(statement: SyntaxNode): string[] {
    const inner = statement.name === "ExportDeclaration" ? children(statement)[1] : statement;
    const values = inner?.name === "VariableDeclaration" ? assignments(inner) : [[inner, inner]];
    const kind = values.length === 1 ? (values[0][1]?.name ?? "") : "";
    const name = (FUNCTION.test(kind) || CLASS.test(kind)) && inner.getChild("VariableDefinition");
    return name ? [this.#text(name)] : [];
  }

  /** The functions that `node` defines. `name` is what it is assigned to, if anything. */
  #find(name: string, node: SyntaxNode): Found[] {
    const member = (own: string) => (name && name !== "default" ? `${name}.${own}` : own);
    const inside = (named: (target: SyntaxNode) => string) =>
      assignments(node).flatMap(([target, value]) => this.#find(named(target), value));
    const declared = this.#text(node.getChild("VariableDefinition"));
    const own = (name !== "default" && name) || declared || "default";
    if (FUNCTION.test(node.name)) return [[own, node]];
    if (CLASS.test(node.name))
      return children(node)
        .slice(-1)
        .flatMap((it) => this.#find(own, it));
    if (GROUP.test(node.name)) return children(node).flatMap((it) => this.#find(name, it));
    switch (node.name) {
      case "ExportDeclaration":
        return children(node).flatMap((it) => this.#find("default", it));
      case "VariableDeclaration":
        return inside((target) => this.#text(target));
      case "Property":
      case "PropertyDeclaration":
      case "MethodDeclaration": {
        const key = member(this.#text(node.getChild("PropertyDefinition")));
        return node.getChild("ParamList") ? [[key, node]] : inside(() => key);
      }
      case "AssignmentExpression": {
        const isOwn = (part: string) => !["module", "exports", "prototype"].includes(part);
        return inside((target) => this.#names(target).filter(isOwn).join(".") || "default");
      }
      case "CallExpression": {
        // A wrapper, as in `memoize(function (nums) {})`.
        const wrapped = children(node.getChild("ArgList"))[1];
        return name && wrapped && FUNCTION.test(wrapped.name) ? [[name, wrapped]] : [];
      }
      default:
        return [];
    }
  }

  /** A function as `entry::Function` has it. */
  #shape([name, node]: Found): object {
    const list = node.getChild("ParamList");
    const optional = new Set(list ? assignments(list).map(([target]) => target.from) : []);
    const given = children(list).filter((it) => /^VariableDefinition$|Pattern$/.test(it.name));
    const required = given.filter((it, at) => at === 0 || !optional.has(it.from));
    const calls = descendants(node).filter((it) => it.name === "CallExpression");
    return {
      name,
      parameters: name.endsWith(".constructor")
        ? []
        : required.map((it) => ({ name: this.#names(it)[0] ?? "" })),
      is_lenient: true,
      calls: calls.flatMap((call) => this.#names(children(call)[0]).slice(-1)),
    };
  }

  #names(node: SyntaxNode): string[] {
    return descendants(node).flatMap((it) => (NAME.test(it.name) ? this.#text(it) : []));
  }

  #text(node: SyntaxNode | null): string {
    return node ? this.source.slice(node.from, node.to) : "";
  }

  #line(node: SyntaxNode): number {
    return this.source.slice(0, node.from).split("\n").length;
  }
}
