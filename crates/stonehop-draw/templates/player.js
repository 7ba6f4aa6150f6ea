// The controls, and the panels that follow the current frame.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const grouped = (number) => number.toLocaleString("en");
let method, timer;

function choose(chosen) {
  pause();
  method = chosen;
  for (const other of data.methods) other.button.setAttribute("aria-pressed", other === method);
  $("#idea").textContent = method.idea;
  $("#complexity").textContent = method.complexity;
  $("#code").replaceChildren(...method.code.map((line) => html("li", {}, line)));
  const headings = ["step", ...method.headings].map((text) => html("th", { scope: "col" }, text));
  $("thead").replaceChildren(html("tr", {}, ...headings));
  $("tbody").replaceChildren();
  $("#scrubber").max = method.frames.length - 1;
  // Wide enough for the longest count, so that the scrubber keeps its length under the pointer.
  $("#counter").style.minWidth = `${2 * grouped(method.stepCount).length + 7}ch`;
  show(method.index ?? 0);
}

function show(wanted, milliseconds = 0) {
  const last = method.frames.length - 1;
  const index = (method.index = Math.max(0, Math.min(last, wanted)));
  const frame = method.frames[index];
  const count = frame.step
    ? `step ${grouped(frame.step)} of ${grouped(method.stepCount)}`
    : ({ 0: "start", [last]: "end" }[index] ?? "steps left out");
  $("#counter").textContent = count;
  $("#scrubber").value = index;
  $("#scrubber").setAttribute("aria-valuetext", count);
  $("#caption").textContent = frame.caption;
  for (const id of ["#first", "#back"]) $(id).setAttribute("aria-disabled", index === 0);
  for (const id of ["#next", "#last"]) $(id).setAttribute("aria-disabled", index === last);
  light($("#code"), $("#code").children[frame.line]);
  showWatch(index);
  showMemory(index);
  drawFrame(method, index, stillness.matches ? 0 : milliseconds);
}

function light(list, item) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item?.setAttribute("aria-current", "step");
}

function showWatch(index) {
  const body = $("tbody");
  while (body.children.length > index + 1) body.lastChild.remove();
  for (const { step, row } of method.frames.slice(body.children.length, index + 1)) {
    const across = row.length === 1 ? { colspan: method.headings.length } : {};
    const cells = row.map((cell) => html("td", across, cell));
    body.append(html("tr", {}, html("td", {}, step ? grouped(step) : ""), ...cells));
  }
  light(body, body.lastChild);
  $("#watch").scrollTop = $("#watch").scrollHeight;
}

function showMemory(index) {
  const entries = new Map();
  let heading = method.memory;
  for (const { entry, skips } of method.frames.slice(0, index + 1)) {
    if (skips && entries.size > 0) {
      entries.clear();
      heading += " (since the steps left out)";
    }
    if (entry) entries.set(...entry);
  }
  const keys = [...entries.keys()].sort((a, b) => (BigInt(a) < BigInt(b) ? -1 : 1));
  const items = keys.map((key) => html("li", {}, `${key}: ${entries.get(key)}`));
  const changed = items[keys.indexOf(method.frames[index].entry?.[0])];
  $("#memory-heading").textContent = heading;
  $("#memory").replaceChildren(...items);
  light($("#memory"), changed);
  if (changed) $("#memory").scrollTop = changed.offsetTop;
}

function play() {
  if (method.index === method.frames.length - 1) show(0);
  $("#play").textContent = "Pause";
  // A screen reader cannot keep up with playback.
  $("#caption").setAttribute("aria-live", "off");
  const advance = () => {
    const interval = Number($("#speed").value);
    show(method.index + 1, Math.min(320, interval * 0.8));
    if (method.index === method.frames.length - 1) pause();
    else timer = setTimeout(advance, interval);
  };
  timer = setTimeout(advance, 150);
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  $("#play").textContent = "Play";
  $("#caption").setAttribute("aria-live", "polite");
}

function go(index, milliseconds) {
  pause();
  show(index, milliseconds);
}

const actions = {
  first: () => go(0),
  back: () => go(method.index - 1, 240),
  play: () => (timer === undefined ? play() : pause()),
  next: () => go(method.index + 1, 240),
  last: () => go(Infinity),
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  " ": actions.play,
  ArrowRight: actions.next,
  End: actions.last,
};

for (const [id, action] of Object.entries(actions)) $(`#${id}`).onclick = action;
data.methods.forEach((it, index) => {
  it.button = html("button", {}, it.name, " ", html("small", {}, it.cost));
  it.button.onclick = keys[index + 1] = () => choose(it);
  $("#methods").append(it.button);
});
$("#scrubber").oninput = (event) => go(event.target.valueAsNumber);
$("tbody").onclick = (event) => go(event.target.closest("tr")?.sectionRowIndex ?? method.index);

// After a click with the pointer, Space should play rather than press that button again.
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
addEventListener("keydown", (event) => {
  const isTheControls = event.target.matches(event.key === " " ? "button, select" : "select");
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (isTheControls || isShortcut || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});

drawRiver();
choose(data.methods.find((it) => it.name === data.opening));
new ResizeObserver(() => {
  drawRiver();
  show(method.index);
}).observe($("#player"));
