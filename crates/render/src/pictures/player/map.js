/** Scrolls a view so that a point of its content is well inside it. */
function keepInView(view, x, y) {
  const follow = (at, offset, size) => (at < offset + size * 0.15 || at > offset + size * 0.85 ? at - size / 2 : offset);
  view.scrollTo(follow(x, view.scrollLeft, view.clientWidth), follow(y, view.scrollTop, view.clientHeight));
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The map, with the state of one search painted over it. */
class MapView {
  constructor(figure, page, search) {
    Object.assign(this, { page, search, zoom: 1, shrink: 1, current: -1 });
    this.part = (name) => figure.querySelector(`.${name}`);
    for (const layer of figure.querySelectorAll("svg")) layer.setAttribute("viewBox", page.frame.join(" "));
    this.part("signs").innerHTML = search.signs;
    this.everyCircle = figure.querySelectorAll(".live .node");
    this.circles = search.nodes.circle.map((circle) => this.everyCircle[circle]);
    figure.querySelectorAll(".lettering text:not(.inside)").forEach((label, nth) => {
      label.style.transformOrigin = page.anchors[nth].map((at) => `${at}px`).join(" ");
    });
    this.part("in").onclick = () => this.resize(Math.min(this.zoom * 2, page.square ? 8 : 4));
    this.part("out").onclick = () => this.resize(Math.max(this.zoom / 2, 1));
    this.part("layers").onpointermove = (event) => this.label(this.nodeAt(event));
    this.part("layers").onpointerleave = () => this.label(this.current);
    new ResizeObserver(() => this.resize(this.zoom)).observe(figure);
  }

  resize(zoom) {
    const [, , width, height] = this.page.frame;
    const room = this.part("view").getBoundingClientRect();
    this.zoom = zoom;
    this.scale = Math.min((room.width - 4) / width, (room.height - 4) / height, 1.4) * zoom;
    Object.assign(this.part("layers").style, { width: `${width * this.scale}px`, height: `${height * this.scale}px` });
    // On a crowded map, dots and labels grow less than the map, so that zooming draws them apart.
    this.shrink = this.page.isCrowded ? 1 / Math.sqrt(zoom) : 1;
    this.part("layers").classList.toggle("fine", this.shrink < 1);
    this.part("layers").style.setProperty("--shrink", this.shrink);
    for (const circle of this.everyCircle) circle.setAttribute("r", this.page.radius * this.shrink);
    this.mark();
  }

  /** Rings and names the current node, and scrolls to it. */
  mark() {
    const { x, y } = this.search.nodes;
    const r = this.current < 0 ? 0 : (this.page.radius + 2) * this.shrink;
    setAttributes(this.part("current"), { cx: x[this.current] ?? 0, cy: y[this.current] ?? 0, r });
    this.label(this.current);
    this.follow();
  }

  follow() {
    if (this.zoom === 1 || this.current < 0) return;
    const [{ x, y }, [left, top]] = [this.search.nodes, this.page.frame];
    keepInView(this.part("view"), (x[this.current] - left) * this.scale, (y[this.current] - top) * this.scale);
  }

  /** The node under the pointer, or else the current one. */
  nodeAt(event) {
    const [{ x, y }, [left, top]] = [this.search.nodes, this.page.frame];
    const corner = this.part("layers").getBoundingClientRect();
    const at = [left + (event.clientX - corner.left) / this.scale, top + (event.clientY - corner.top) / this.scale];
    let [nearest, least] = [this.current, 12 * this.shrink];
    for (let node = 0; node < x.length; node++) {
      const distance = Math.hypot(x[node] - at[0], y[node] - at[1]);
      if (distance < least) [nearest, least] = [node, distance];
    }
    return nearest;
  }

  /** Names a node that the map had no room to name. */
  label(node) {
    const [{ name, x, y, isLabelled }, [left, top, width]] = [this.search.nodes, this.page.frame];
    const text = this.part("pointed");
    text.textContent = node < 0 || isLabelled[node] ? "" : name[node];
    if (!text.textContent) return;
    const half = (name[node].length * 4 + 4) * this.shrink;
    const middle = Math.max(left + half, Math.min(x[node], left + width - half));
    setAttributes(text, { x: middle, y: y[node] + (y[node] - top < 30 ? 23 : -13) * this.shrink });
  }

  show({ states, route, grown }) {
    const { branches, texts } = this.search;
    if (this.page.square) {
      this.part("area").setAttribute("d", this.squares(states, EXPANDED));
      this.part("area-waiting").setAttribute("d", this.squares(states, WAITING));
    } else {
      const classes = { [EXPANDED]: "node expanded", [WAITING]: "node waiting" };
      this.circles.forEach((circle, node) => circle?.setAttribute("class", classes[states[node]] ?? "node"));
    }
    const ways = (list) => list.map((branch) => texts[branches.way[branch]]).join("");
    this.part("route").setAttribute("d", ways(route));
    this.part("tried").setAttribute("d", ways(grown.slice(0, 500)));
    this.current = route.length ? branches.node[route.at(-1)] : -1;
    this.mark();
  }

  /** The squares that hold a node in this state, joined along their rows. */
  squares(states, state) {
    const [{ x, y }, { side, origin }] = [this.search.nodes, this.page.square];
    this.rows ??= y.map((at) => Math.round((at - origin.y) / side));
    this.columns ??= x.map((at) => Math.round((at - origin.x) / side));
    const { rows, columns } = this;
    this.inRows ??= x.map((_, node) => node).sort((a, b) => rows[a] - rows[b] || columns[a] - columns[b]);
    const runs = [];
    let run;
    for (const node of this.inRows) {
      if (states[node] !== state) continue;
      if (run?.row === rows[node] && columns[node] <= run.end) run.end = columns[node] + 1;
      else runs.push((run = { row: rows[node], start: columns[node], end: columns[node] + 1 }));
    }
    const transform = `translate(${origin.x} ${origin.y}) scale(${side}) translate(-0.5 -0.5)`;
    for (const area of ["area", "area-waiting"]) this.part(area).setAttribute("transform", transform);
    return runs.map(({ row, start, end }) => `M${start} ${row}H${end}v1H${start}z`).join("");
  }
}
