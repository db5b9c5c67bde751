// Draws what explorer.py has computed. No formula of a measure stands here.
"use strict";

const element = (id) => document.getElementById(id);
const content = JSON.parse(element("content").textContent);
const unpack = (text) => new Float32Array(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
const unpackAll = (object, keys) => keys.forEach((key) => (object[key] = unpack(object[key])));
unpackAll(content, ["margins", "e"]);
unpackAll(content.places, Object.keys(content.places));
content.measures.forEach((measure) => unpackAll(measure, ["scores", "thresholds", "surfaces", "lines"]));

const { places, counts, words, margins } = content;
const ROWS = words.map((_, row) => row);
const COLOURS = ["#0072b2", "#d55e00"];
const CONFIG = { displaylogo: false, responsive: true, modeBarButtons: [["toImage", "resetViews"]] };

// Plotly reads tags and entities in any text, so users' words are escaped.
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const grouped = (number) => number.toLocaleString("en");
const slice = (values, index, size) =>
  Array.from(values.subarray(index * size, (index + 1) * size), (x) => (Number.isFinite(x) ? x : null));
const TIPS = words.map(literal);

function chosenMeasures() {
  const indices = new Set([element("first").value, element("second").value]);
  return [...indices].filter((index) => index !== "").map((index) => content.measures[index]);
}

function groupsOfPairs(measures, step) {
  const accepts = (measure, row) => measure.scores[row] >= measure.thresholds[step];
  const kinds = ROWS.map((row) => measures.reduce((sum, m, i) => sum + (accepts(m, row) << i), 0));
  const group = (name, color, symbol, size, keep) => ({ name, color, symbol, size, rows: ROWS.filter(keep) });
  const groups = [
    group("rejected", "#b4b4b4", "square", 1.5, (row) => kinds[row] === 0),
    group("accepted", "#000000", "circle", 2.6, (row) => kinds[row] === 2 ** measures.length - 1),
  ];
  if (measures.length === 2) {
    measures.forEach(({ name }, i) =>
      groups.push(group(`only ${name}`, COLOURS[i], ["square", "diamond"][i], 3, (row) => kinds[row] === 1 << i)),
    );
  }
  const sought = element("find").value.trim().toLowerCase();
  if (sought) {
    const matches = (row) => ` ${words[row].toLowerCase()} `.includes(` ${sought} `);
    groups.push(group("found", "#009e73", "circle-open", 7, matches));
  }
  return groups;
}

function pointTrace(group, type, axes, scale) {
  const trace = {
    type,
    mode: "markers",
    name: literal(group.name),
    customdata: group.rows,
    text: group.rows.map((row) => TIPS[row]),
    hoverinfo: "text",
    marker: { color: group.color, symbol: group.symbol, size: group.size * scale },
  };
  for (const [axis, values] of Object.entries(axes)) trace[axis] = group.rows.map((row) => values[row]);
  return trace;
}

function surfaceTrace(measure, index, step) {
  const edge = margins.length;
  const quiet = { highlight: false };
  return {
    type: "surface",
    x: Array.from(margins),
    y: Array.from(margins),
    z: Array.from(margins, (_, row) => slice(measure.surfaces, step * edge + row, edge)),
    colorscale: [0, 1].map((end) => [end, COLOURS[index]]),
    showscale: false,
    opacity: 0.45,
    hoverinfo: "skip",
    contours: { x: quiet, y: quiet, z: quiet },
  };
}

function lineTrace(measure, index, step) {
  return {
    type: "scatter",
    mode: "lines",
    name: literal(measure.name),
    x: Array.from(content.e),
    y: slice(measure.lines, step, content.e.length),
    line: { color: COLOURS[index], width: 2.5, dash: ["solid", "dash"][index] },
    hoverinfo: "skip",
  };
}

function logAxis(text, values) {
  const range = [values.reduce((a, b) => Math.min(a, b)) - 0.1, values.reduce((a, b) => Math.max(a, b)) + 0.1];
  const tickvals = [];
  for (let power = Math.ceil(range[0]); power <= range[1]; power++) tickvals.push(power);
  const ticktext = tickvals.map((power) => (power < 0 ? (10 ** power).toFixed(-power) : grouped(10 ** power)));
  return { title: { text }, range, tickvals, ticktext, zeroline: false, showspikes: false };
}

// A constant uirevision keeps the reader's camera and zoom through each redrawing.
const spaceLayout = () => ({
  uirevision: 1,
  showlegend: false,
  margin: { l: 0, r: 0, t: 0, b: 0 },
  scene: {
    xaxis: logAxis("f1", margins),
    yaxis: logAxis("f2", margins),
    zaxis: logAxis("f", places.o),
    aspectmode: "cube",
    camera: { eye: { x: -0.7, y: -2.0, z: 0.55 }, center: { x: 0, y: 0, z: -0.12 } },
  },
});
const planeLayout = () => ({
  uirevision: 1,
  hovermode: "closest",
  margin: { l: 65, r: 10, t: 35, b: 45 },
  legend: { x: 0.01, y: 0.99, itemsizing: "constant" },
  xaxis: logAxis("expected frequency e", content.e),
  yaxis: logAxis("observed frequency o", places.o),
});

async function draw() {
  const step = Number(element("size").value);
  const measures = chosenMeasures();
  const groups = groupsOfPairs(measures, step);
  const inSpace = groups.map((g) => pointTrace(g, "scatter3d", { x: places.R1, y: places.C1, z: places.o }, 1));
  const inPlane = groups.map((g) => pointTrace(g, "scatter", { x: places.e, y: places.o }, 2));
  inSpace.push(...measures.map((measure, index) => surfaceTrace(measure, index, step)));
  inPlane.push(...measures.map((measure, index) => lineTrace(measure, index, step)));
  element("best").textContent = `the ${grouped(content.sizes[step])} best, with ties`;
  element("status").textContent = measures.map((m) => `${m.name} ≥ ${m.levels[step]}. ${m.about}`).join("\n");
  await Plotly.react("space", inSpace, spaceLayout(), CONFIG);
  await Plotly.react("plane", inPlane, planeLayout(), CONFIG);
}

function describe({ points: [{ customdata: row }] }) {
  const signature = Object.entries(counts).map(([name, values]) => `${name} = ${grouped(values[row])}`);
  const scores = chosenMeasures().map((m) => `${m.name} = ${Number(m.scores[row].toPrecision(4))}`);
  element("pair").textContent = `${words[row]}: ${[...signature, ...scores].join("; ")}`;
}

for (const id of ["first", "second"]) content.measures.forEach((m, i) => element(id).add(new Option(m.name, i)));
Object.assign(element("size"), { max: content.sizes.length - 1, value: content.step });
if (words.length < content.total) {
  element("sample").textContent =
    `Of ${grouped(content.total)} pairs, ${grouped(words.length)} are shown: ` +
    "each measure's best, and a random sample. The thresholds are those of all pairs.";
}
element("controls").addEventListener("input", draw);
draw().then(() => {
  for (const id of ["space", "plane"]) element(id).on("plotly_hover", describe);
  document.body.dataset.ready = "yes";
});
