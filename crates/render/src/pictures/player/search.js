const [WAITING, EXPANDED] = [1, 2];
const FRONTIER_ROWS = 40;

const range = (from, to) => Array.from({ length: to - from }, (_, nth) => from + nth);

/** One recorded search. `done` is always a number of steps that have been made. */
class Search {
  constructor(data) {
    Object.assign(this, data, { count: data.steps.taken.length });
  }

  name(branch) {
    return this.nodes.name[this.branches.node[branch]];
  }

  number(letter, branch) {
    return this.texts[this.branches[letter][branch]];
  }

  label(branch) {
    return this.sum.replace(/\{(.)\}/g, (_, letter) => this.number(letter, branch));
  }

  parent(branch) {
    const parent = this.steps.taken[this.branches.listed[branch]];
    return parent === branch ? -1 : parent;
  }

  isTaken(branch, done) {
    const step = this.branches.left[branch];
    return step < done && this.steps.taken[step] === branch;
  }

  children(branch, done) {
    const step = this.branches.left[branch];
    return this.isTaken(branch, done) ? range(this.steps.first[step], this.steps.end[step]) : [];
  }

  state(branch, done) {
    const step = this.branches.left[branch];
    if (step >= done) return "waiting";
    if (!this.isTaken(branch, done)) return "passed";
    return this.isSolved && step === this.count - 1 ? "reached" : "expanded";
  }

  /** What became of a branch in the last step, if that is news. */
  remark(branch, done) {
    const { listed, left, fate } = this.branches;
    if (this.isTaken(branch, done)) return "";
    if (listed[branch] === done - 1) return this.texts[fate[branch]];
    return left[branch] === done - 1 ? this.whyLeft : "";
  }

  /** All that the views show. It is worked out afresh in one sweep, so a jump costs no more than a step. */
  moment(done) {
    const [{ node, left }, { taken, first, end: ends }] = [this.branches, this.steps];
    const route = [];
    for (let branch = done ? taken[done - 1] : -1; branch >= 0; branch = this.parent(branch)) route.push(branch);
    route.reverse();
    // Each pass of IDA* grows a tree of its own.
    const [root, end] = done ? [route[0], ends[done - 1]] : [0, 1];
    const states = new Uint8Array(this.nodes.name.length);
    const expansions = done - (this.isSolved && done === this.count);
    for (let step = this.branches.listed[root]; step < expansions; step++) states[node[taken[step]]] = EXPANDED;
    const frontier = [];
    for (const branch of this.ranked) {
      if (branch < root || branch >= end || left[branch] < done) continue;
      frontier.push(branch);
      states[node[branch]] = WAITING;
    }
    return { done, root, end, route, states, frontier, grown: done ? range(first[done - 1], end) : [] };
  }
}

/** The part of the page that shows one search. */
class SearchView {
  constructor(page, data) {
    const section = document.querySelector("#search").content.firstElementChild.cloneNode(true);
    document.querySelector("main").append(section);
    this.part = (selector) => section.querySelector(selector);
    this.search = new Search(data);
    this.part("h2").textContent = data.title;
    this.part(".rules").textContent = data.rules;
    this.views = [new MapView(this.part(".map"), page, this.search), new TreeView(this.part(".tree"), this.search)];
  }

  /** A search that has ended stays at its last step while the others go on. */
  show(position) {
    const { search } = this;
    const moment = search.moment(Math.min(position, search.count));
    const ending = document.createElement("b");
    ending.textContent = position >= search.count ? search.ending : "";
    const opening = search.count ? `The frontier holds only the start, ${search.name(0)}.` : "";
    this.part(".why").replaceChildren(search.steps.why[moment.done - 1] ?? opening, ending);
    this.showFrontier(moment);
    for (const view of this.views) view.show(moment);
  }

  showFrontier({ frontier, grown }) {
    const { search } = this;
    const rows = frontier.slice(0, FRONTIER_ROWS).map((branch) => {
      const row = document.createElement("tr");
      row.className = branch >= grown[0] ? "new" : "";
      row.insertCell().textContent = search.name(branch);
      for (const letter of "ghf") row.insertCell().textContent = search.number(letter, branch);
      return row;
    });
    this.part("tbody").replaceChildren(...rows);
    const size = frontier.length.toLocaleString("en");
    const shown = frontier.length > FRONTIER_ROWS ? `the first ${FRONTIER_ROWS} of ${size}` : `${size} left, best first`;
    this.part(".frontier span").textContent = frontier.length ? shown : "empty";
  }
}
