// Drawing. All of it is in metres, with the goal at the top: the pitch's (x, y) is the picture's (-y, x).

const GOAL_LINE = -52.5, POST = 7.01;
const ENOUGH_TRIALS = 5; // for a square of the map to be drawn full size, with its rate

function add(parent, tag, attributes = {}, text = "") {
  const node = parent instanceof SVGElement
    ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

// Clears the picture and frames the goal and the given places. Returns a group that takes the pitch's coordinates.
function drawPitch(svg, places) {
  let depth = 16, half = 10;
  for (const [x, y] of places) [depth, half] = [Math.max(depth, x - GOAL_LINE + 3), Math.max(half, Math.abs(y) + 3)];
  half = Math.max(half, (depth + 4) * 0.7);
  svg.replaceChildren();
  svg.setAttribute("viewBox", `${-half} ${GOAL_LINE - 4} ${2 * half} ${half / 0.7}`);
  const pitch = add(svg, "g", { transform: "rotate(90)" });
  for (const [x, width, y] of [[GOAL_LINE, 105, 34], [GOAL_LINE, 16.5, 20.16], [GOAL_LINE, 5.5, 9.16], [GOAL_LINE - 2.44, 2.44, POST]]) {
    add(pitch, "rect", { x, y: -y, width, height: 2 * y, class: "chalk" });
  }
  return pitch;
}

function groupBy(trials, keyOf) {
  const groups = new Map();
  for (const trial of trials) {
    const key = keyOf(trial);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(trial);
  }
  return groups;
}

function pickable(node, label, trials, onPick) {
  node.classList.add("pick");
  add(node, "title", {}, label);
  node.addEventListener("click", () => onPick(trials, label));
}

function drawOrigins(svg, trials, onPick) {
  const pitch = drawPitch(svg, trials.map(trial => [trial.x, trial.y]));
  const size = trials.length < 1000 ? 4 : trials.length < 4000 ? 3 : 2;
  for (const [key, group] of groupBy(trials, t => `${Math.floor((t.x - GOAL_LINE) / size)} ${Math.round(t.y / size)}`)) {
    const [row, column] = key.split(" ").map(Number), x = GOAL_LINE + row * size, y = (column - 0.5) * size;
    const saves = group.filter(trial => !trial.goals).length, rate = saves / group.length;
    const fill = `color-mix(in srgb, var(${rate > 0.5 ? "--save" : "--goal"}) ${Math.abs(rate - 0.5) * 200}%, #f7f7f7)`;
    const side = size * 0.96 * Math.min(1, Math.sqrt(group.length / ENOUGH_TRIALS)), inset = (size * 0.96 - side) / 2;
    const square = add(pitch, "rect", { x: x + inset, y: y + inset, width: side, height: side, style: `fill: ${fill}` });
    pickable(square, `${saves} of ${group.length} kept out from near (${x + size / 2}, ${y + size / 2})`, group, onPick);
    const label = { x: -y - size * 0.48, y: x + size * 0.6, "font-size": size * 0.36, "text-anchor": "middle" };
    if (group.length >= ENOUGH_TRIALS) add(svg, "text", { ...label, style: rate > 0.85 ? "fill: #fff" : "" }, Math.round(100 * rate));
  }
}

function drawMouth(svg, trials, onPick) {
  const aimed = trials.filter(trial => trial.target !== null), step = 2 * POST / 14, middle = 5.2;
  const bins = groupBy(aimed, t => `${Math.max(0, Math.min(13, Math.floor((POST - t.target) / step)))} ${Math.sign(t.goals)}`);
  const tallest = Math.max(1, ...[...bins.values()].map(group => group.length));
  svg.replaceChildren();
  svg.setAttribute("viewBox", "-8 0 16 11.4");
  add(svg, "path", { d: `M${-POST - 0.1} 10.4V0.2H${POST + 0.1}V10.4`, fill: "none", stroke: "#59636e", "stroke-width": 0.14 });
  for (const [key, group] of bins) {
    const [bin, isGoal] = key.split(" ").map(Number), x = bin * step - POST, height = 4.2 * group.length / tallest;
    const bar = add(svg, "rect", { x: x + 0.05, y: isGoal ? middle : middle - height, width: step - 0.1, height, class: isGoal ? "goal" : "save" });
    pickable(bar, `${group.length} ${isGoal ? "goals" : "kept out,"} aimed near y = ${(-x - step / 2).toFixed(1)}`, group, onPick);
    const y = isGoal ? middle + height + 0.5 : middle - height - 0.15;
    add(svg, "text", { x: x + step / 2, y, "font-size": 0.4, "text-anchor": "middle" }, group.length);
  }
  add(svg, "path", { d: `M${-POST} ${middle}H${POST}`, stroke: "#59636e", "stroke-width": 0.03 });
  for (let y = -6; y <= 6; y += 2) add(svg, "text", { x: -y, y: 11, "font-size": 0.42, "text-anchor": "middle" }, y ? y : "y = 0");
}

const SHIRTS = { goalie: "#4aa3ff", mate: "#a8d2ff", opponent: "#ff8a70" };
const goalieOf = frame => frame.players.find(player => player[0] === "goalie");

function drawFrame(svg, frames, at) {
  // In the last cycle the referee may already have placed the ball for a restart, so that one frames nothing.
  const pitch = drawPitch(svg, frames.slice(0, -1).flatMap(frame => [frame.ball, goalieOf(frame).slice(1, 3)]));
  const frame = frames[at], thin = { fill: "none", "vector-effect": "non-scaling-stroke", "stroke-width": 1.5 };
  const line = (points, look) => add(pitch, "polyline", { points: points.join(" "), ...thin, ...look });
  const dot = ([cx, cy], r, look) => add(pitch, "circle", { cx, cy, r, ...look });
  const toward = (x, y, length, degrees) => [x + length * Math.cos(degrees * Math.PI / 180), y + length * Math.sin(degrees * Math.PI / 180)];

  let start = at;
  while (start > 0 && frames[start - 1].time >= frames[start].time - 1) start--;
  const past = frames.slice(start, at + 1);
  line(past.map(each => goalieOf(each).slice(1, 3)), { stroke: SHIRTS.goalie, "stroke-width": 3 });
  for (const each of past) dot(each.ball, 0.1, { fill: "#fff", opacity: 0.6 });
  for (const [role, x, y, body, neck] of frame.players) {
    if (role === "goalie") {
      const edges = [-30, 0, 30].map(edge => toward(x, y, 4, body + neck + edge));
      add(pitch, "polygon", { points: [[x, y], ...edges].join(" "), fill: "#fff", opacity: 0.15 });
    }
    dot([x, y], 0.42, { fill: SHIRTS[role] });
    line([[x, y], toward(x, y, 0.8, body)], { stroke: "#10202c", "stroke-width": 2 });
  }
  dot(frame.ball, 0.22, { fill: "#fff", stroke: "#10202c", "stroke-width": 0.04, class: "ball" });
  if (frame.belief) {
    const [x, y, ballX, ballY, vx, vy] = frame.belief, look = { ...thin, stroke: "#ffe14d", "stroke-dasharray": "4 3", class: "belief" };
    dot([x, y], 0.62, look);
    dot([ballX, ballY], 0.42, look);
    line([[ballX, ballY], [ballX + 5 * vx, ballY + 5 * vy]], look);
  }
}

function drawValues(svg, names, values, chosen) {
  const low = Math.min(0, ...values), span = Math.max(1, ...values) - low;
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 400 ${22 * values.length + 8}`);
  values.forEach((value, row) => {
    const isChosen = names[row] === chosen, y = 22 * row, width = 200 * (value - low) / span;
    add(svg, "text", { x: 140, y: y + 14, "font-size": 13, "text-anchor": "end", "font-weight": isChosen ? 700 : 400 }, names[row]);
    if (value === null) return void add(svg, "text", { x: 148, y: y + 14, "font-size": 13, style: "fill: #8c959f" }, "not possible");
    add(svg, "rect", { x: 148, y: y + 2, width, height: 16, fill: isChosen ? "#2166ac" : "#c3ccd5" });
    add(svg, "text", { x: 153 + width, y: y + 14, "font-size": 13 }, value.toFixed(3));
  });
}
