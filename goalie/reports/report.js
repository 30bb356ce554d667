// One run's section of the page: which goalie, trial and cycle it shows.

const SECONDS_PER_CYCLE = 0.2;
const ALL_TRICKS = "all";

async function unpack(bundle) {
  const bytes = Uint8Array.from(atob(bundle), character => character.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return new Map(text.trim().split("\n").map(line => JSON.parse(line)).map(trace => [trace.trial, trace.frames]));
}

class RunView {
  constructor(run) {
    const section = document.getElementById("run").content.firstElementChild.cloneNode(true);
    const part = this.part = name => section.querySelector(name);
    this.run = run;
    part(".title").textContent = run.title;
    part(".about").textContent = [run.description, run.setting].filter(Boolean).join(". ");
    part(".legend").textContent = "0%              100%";
    part(".maps").hidden = run.isMatch;
    run.table.forEach((cells, row) => {
      const line = add(part("table"), "tr");
      line.classList.toggle("worst", cells[1].endsWith("(worst)"));
      for (const cell of cells) add(line, row ? "td" : "th", {}, cell);
    });
    for (const sentence of run.differences) add(part(".differences"), "li", {}, sentence);
    for (const goalie of run.goalies) {
      goalie.trials = goalie.trials.map(([number, outcome, goals, x, y, target]) => ({ number, outcome, goals, x, y, target }));
      for (const trial of goalie.trials) trial.trick = run.tricks[trial.number % run.tricks.length];
      goalie.trials.sort((a, b) => a.number - b.number);
      goalie.unpacked = {};
      goalie.tab = add(part(".tabs"), "button", { role: "tab" }, goalie.name);
      goalie.tab.onclick = () => this.showGoalie(goalie);
    }
    part(".tricks").hidden = run.tricks.length < 2;
    for (const choice of [ALL_TRICKS, ...run.tricks]) add(part(".trick"), "option", {}, choice);
    part(".trick").onchange = () => { this.drawMaps(); this.narrowTo(null); };
    for (const choice of ["all trials", "goals", "kept out"]) add(part(".outcome"), "option", {}, choice);
    part(".outcome").onchange = () => this.step(0);
    part(".region").onclick = () => this.narrowTo(null);
    part(".previous").onclick = () => this.step(-1);
    part(".next").onclick = () => this.step(1);
    part(".number").onchange = () => this.showTrial(Number(part(".number").value));
    part(".cycle").oninput = () => { this.pause(); this.showCycle(Number(part(".cycle").value)); };
    part(".play").onclick = () => this.timer ? this.pause() : this.play();
    document.body.append(section);
    this.number = run.goalies[0].trials[0].number;
    this.showGoalie(run.goalies[0]);
  }

  // The trial stays, so that two goalies can be watched on one set-up.
  showGoalie(goalie) {
    this.goalie = goalie;
    for (const each of this.run.goalies) each.tab.setAttribute("aria-selected", each === goalie);
    if (!this.run.isMatch) this.drawMaps();
    this.region = null;
    this.part(".region").hidden = true;
    this.showTrial(this.number);
  }

  trialsOfTrick() {
    const trick = this.part(".trick").value;
    return this.goalie.trials.filter(trial => trick === ALL_TRICKS || trial.trick === trick);
  }

  drawMaps() {
    const onPick = (trials, label) => this.narrowTo(trials, label);
    drawOrigins(this.part(".origins"), this.trialsOfTrick(), onPick);
    drawMouth(this.part(".mouth"), this.trialsOfTrick(), onPick);
  }

  narrowTo(trials, label = "") {
    this.region = trials;
    Object.assign(this.part(".region"), { hidden: !trials, textContent: `${label} ✕` });
    this.step(0);
  }

  // To the next or previous of the chosen trials; with 0, to this one if it is among them.
  step(direction) {
    const wanted = this.part(".outcome").value;
    const numbers = (this.region ?? this.trialsOfTrick())
      .filter(trial => wanted === "all trials" || (trial.goals > 0) === (wanted === "goals")).map(trial => trial.number);
    if (!numbers.length) return void (this.part(".verdict").value = "There is no such trial here.");
    this.showTrial(direction < 0
      ? numbers.findLast(number => number < this.number) ?? numbers.at(-1)
      : numbers.find(number => number >= this.number + direction) ?? numbers[0]);
  }

  async showTrial(number) {
    const goalie = this.goalie, trial = goalie.trials.find(each => each.number === number);
    const bundle = Math.floor(number / this.run.bundleSize);
    this.pause();
    this.part(".number").value = this.number = number;
    const traces = goalie.bundles[bundle] && await (goalie.unpacked[bundle] ??= unpack(goalie.bundles[bundle]));
    if (goalie !== this.goalie || number !== this.number) return;
    this.frames = trial && traces?.get(number);
    const verdict = !trial ? "There is no such trial." : this.run.isMatch ? `${trial.goals} conceded` : trial.outcome;
    this.part(".verdict").value = trial?.trick ? `${trial.trick}: ${verdict}` : verdict;
    this.part(".player").hidden = !this.frames;
    if (this.frames) {
      this.part(".cycle").max = this.frames.length - 1;
      this.showCycle(Math.max(0, this.frames.length - 2));
    }
  }

  showCycle(at) {
    const frame = this.frames[at], [table, cell, action, values] = frame.choice ?? [];
    this.part(".cycle").value = this.at = at;
    drawFrame(this.part(".replay"), this.frames, at);
    this.part(".clock").textContent = this.run.isMatch ? `Time ${frame.time}` : `Cycle ${at} of ${this.frames.length - 1}`;
    this.part(".choice").textContent = frame.choice ? `Table “${table}”, cell ${cell}: ${action}`
      : frame.belief ? "No look-up in this cycle." : "The goalie's reasons are not known.";
    drawValues(this.part(".values"), this.goalie.actions[table] ?? [], values ?? [], action);
    this.part(".commands").textContent = frame.commands ?? "";
  }

  play() {
    if (this.at >= this.frames.length - 2) this.showCycle(0);
    this.part(".play").textContent = "Pause";
    const advance = () => this.at < this.frames.length - 1 ? this.showCycle(this.at + 1) : this.pause();
    this.timer = setInterval(advance, 1000 * SECONDS_PER_CYCLE);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.part(".play").textContent = "Play";
  }
}

for (const run of JSON.parse(document.getElementById("runs").textContent)) new RunView(run);
