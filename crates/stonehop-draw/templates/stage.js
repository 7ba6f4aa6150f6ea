// Draws the river and one frame on it. Every place, arc and word comes ready-made in the data.

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (selector) => document.querySelector(selector);

function create(namespace, tag, attributes, children) {
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) =>
  create(document.body.namespaceURI, tag, attributes, children);
const svg = (tag, attributes, ...children) =>
  create($("#river").namespaceURI, tag, attributes, children);

const INSET = 32;
const WIDEST_UNIT = 110;
const LEAST_STRETCH = 0.85;
const HIGHEST_ARC = 102;
const hasReaches = data.river.spots[0][3] !== null;

/** Each place's x and, for a stone, its element. */
const spots = new Map();
let radius, stoneTop, banks;

function drawRiver() {
  const { width, unit, labels, breaks } = data.river;
  const room = $("#stage").clientWidth;
  const fit = (room - 2 * INSET) / Math.max(width, 1);
  const stretch = fit < LEAST_STRETCH ? 1.15 : Math.min(fit, WIDEST_UNIT / unit);
  const total = Math.max(room, Math.floor(width * stretch + 2 * INSET));
  const toX = (x) => (total - width * stretch) / 2 + x * stretch;
  radius = Math.min(22, (unit * stretch) / 2 - 2);
  stoneTop = hasReaches ? -13 : -0.6 * radius;
  banks = [8, total - 8];
  $("#river").setAttribute("width", total);
  $("#river").setAttribute("height", labels.some(([, , row]) => row > 0) ? 202 : 186);

  const stones = [];
  for (const [place, x, isStone, reach] of data.river.spots) {
    const spot = { x: toX(x) };
    if (isStone) {
      const number = svg("text", { x: spot.x, y: 5 }, reach ?? "");
      spot.stone = svg("g", { "data-stone": place }, pebble(spot.x, 0, {}), number);
      stones.push(spot.stone);
    }
    spots.set(place, spot);
  }
  $("#stones").replaceChildren(...stones);
  $("#water").replaceChildren(
    svg("rect", { class: "water", x: banks[0], width: banks[1] - banks[0], height: 32, rx: 6 }),
    ...breaks.map(([x, caption]) => drawBreak(toX(x), caption)),
    ...labels.map(([x, offset, row, text]) =>
      svg("text", { x: toX(x) + offset, y: 49 + 18 * row }, text),
    ),
  );
}

function pebble(x, margin, attributes) {
  const [half, y] = [radius + margin, stoneTop - margin];
  const rx = Math.min(half, 3 - y);
  return svg("rect", { x: x - half, y, width: 2 * half, height: -2 * y, rx, ...attributes });
}

function drawBreak(x, caption) {
  const half = caption ? 32 : 4;
  const [left, right] = [x - half, x + half];
  return svg(
    "g",
    {},
    svg("path", { class: "break", d: `M${left + 4} -1H${right + 4}l-8 34H${left - 4}z` }),
    svg("path", { class: "rule", d: `M${left + 4} -1l-8 34M${right + 4} -1l-8 34` }),
    ...caption.split(" ").map((word, row) => svg("text", { class: "small", x, y: 14 + 13 * row }, word)),
  );
}

/** `placed` holds the labels of the arcs drawn so far, which this one rises to clear. */
function drawArc([from, to, length, look], placed, isEnd) {
  const [left, { x: right, stone }] = [spots.get(from).x, spots.get(to)];
  const half = length.length * 4.5 + 4;
  // At the end, jumps that fall short on a stone lie low under the route. Their stones show their lengths.
  const isAside = isEnd && look === "miss" && stone;
  let height = Math.min((isAside ? 10 : 36) + (right - left) * 0.16, isAside ? 50 : 70);
  let [x, y] = [(left + right) / 2, stoneTop - height];
  // Jumps into water fan out, so their labels are clearest just above where they land.
  const isLow = !stone && half <= radius + 2;
  if (isLow) [x, y] = [right - (right - left) * (5.5 / height), -28];
  const touches = (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 17;
  while (!isLow && !isAside && height < HIGHEST_ARC && placed.some(touches)) [height, y] = [height + 3, y - 3];
  placed.push({ x, y, half });

  const [lean, pull] = [(right - left) / 6, stoneTop - (height * 4) / 3];
  const curve = `C${left + lean} ${pull} ${right - lean} ${pull} ${right} ${stone ? stoneTop : -4}`;
  const line = svg("g", { class: `arc ${look}` }, svg("path", { d: `M${left} ${stoneTop}${curve}` }));
  if (!stone) {
    line.append(svg("path", { class: "splash", d: `M${right - 5} -5l10 10m0-10l-10 10` }));
    if (to.length * 3.3 < radius) line.append(svg("text", { class: "small", x: right, y: 23 }, to));
  }
  const label = svg(
    "g",
    { class: `arc ${look}` },
    svg("rect", { x: x - half, y: y - 8, width: 2 * half, height: 17, rx: 8 }),
    svg("text", { x, y: y + 6 }, length),
  );
  return { line, label: isAside ? "" : label };
}

/** Shows `method.frames[index]`; the frog takes `milliseconds` to get there. */
function drawFrame({ frames, strandedOn }, index, milliseconds) {
  const frame = frames[index];
  const findings = new Map(frames.slice(0, index + 1).flatMap((it) => (it.finding ? [it.finding] : [])));
  const isEnd = index === frames.length - 1;
  if (isEnd) for (const [, to] of frame.arcs) findings.set(to, true);
  let isBeyond = false;
  for (const [place, { stone }] of spots) {
    const found = isBeyond ? false : findings.get(place);
    stone?.setAttribute("class", `stone ${{ true: "reached", false: "unreachable" }[found] ?? ""}`);
    isBeyond ||= isEnd && place === strandedOn;
  }

  const arcs = [...frame.arcs];
  for (let at = frame.trail; at !== undefined; at = frames[at].trail) {
    arcs.unshift(...frames[at].arcs.map((arc) => [...arc.slice(0, 3), "trail"]));
  }
  const placed = [];
  const drawn = arcs.map((arc) => drawArc(arc, placed, isEnd));
  $("#arcs").replaceChildren(...drawn.map((arc) => arc.line), ...drawn.map((arc) => arc.label));
  if (frame.covered) {
    const end = spots.get(frame.covered).x + radius + 2;
    $("#arcs").prepend(
      svg("rect", { class: "covered", x: banks[0], width: end - banks[0], height: 32, rx: 6 }),
      svg("text", { class: "small farthest", x: end - 4, y: 27 }, "farthest"),
    );
  }
  const cursor = frame.cursor && pebble(spots.get(frame.cursor).x, 3, { class: "cursor" });
  $("#marks").replaceChildren(...(cursor ? [cursor] : []));

  moveFrog(frame.frog, milliseconds);
  const focus = [frame.frog, frame.cursor ?? frame.arcs.at(-1)?.[1] ?? frame.frog];
  follow(...focus.map((place) => spots.get(place).x), milliseconds > 0);
}

function moveFrog(place, milliseconds) {
  const frog = $("#frog");
  if (milliseconds > 0 && frog.dataset.on !== place) {
    const transform = ["none", "translateY(-34px)", "none"];
    $("#hop").animate({ transform }, { duration: milliseconds, easing: "ease-in-out" });
  }
  frog.dataset.on = place;
  frog.style.setProperty("--hop", `${milliseconds}ms`);
  frog.style.transform = `translate(${spots.get(place).x}px, ${stoneTop + 2}px) scale(.9)`;
}

/** Scrolls to keep the frog in view, and what it is looking at too if both fit. */
function follow(frog, other, smoothly) {
  const stage = $("#stage");
  const margin = Math.min(80, stage.clientWidth / 8);
  const room = stage.clientWidth - 2 * margin;
  const target = frog + Math.max(-room, Math.min(room, other - frog));
  const inView = (x) => x >= stage.scrollLeft + margin && x <= stage.scrollLeft + margin + room;
  if (inView(frog) && inView(target)) return;
  const left = (frog + target - stage.clientWidth) / 2;
  const isNear = Math.abs(left - stage.scrollLeft) < stage.clientWidth;
  stage.scrollTo({ left, behavior: smoothly && isNear ? "smooth" : "instant" });
}
