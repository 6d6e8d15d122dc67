/** A tree with more branches than this is folded down to the last levels of the way to the current node. */
const WHOLE_TREE = 60;
const LEVELS = 4;
const SIBLINGS = 12;
const [BOX_HEIGHT, ROW, COLUMN_GAP] = [34, 39, 22];

/** The search tree, growing from left to right. */
class TreeView {
  constructor(figure, search) {
    this.search = search;
    [this.note, this.view, this.svg] = ["span", ".view", "svg"].map((part) => figure.querySelector(part));
    this.ruler = document.createElement("canvas").getContext("2d");
  }

  add(tag, attributes, text = "") {
    const element = setAttributes(document.createElementNS(this.svg.namespaceURI, tag), attributes);
    element.textContent = text;
    return this.svg.appendChild(element);
  }

  width(text, size) {
    this.ruler.font = `${size}px Helvetica, Arial, "Liberation Sans", sans-serif`;
    return this.ruler.measureText(text).width;
  }

  /** The boxes to draw, each before its children. Leaves take a row each, and a parent stands midway. */
  boxes({ done, root, end, route }) {
    const { search } = this;
    const isFolded = end - root > WHOLE_TREE;
    const open = route.slice(-LEVELS);
    const boxes = [];
    let rows = 0;
    const grow = (branch, depth, parent) => {
      const all = search.children(branch, done);
      const children = isFolded && !open.includes(branch) ? [] : all;
      const shown = children.filter((child, nth) => !isFolded || nth < SIBLINGS || open.includes(child));
      const hidden = all.length - shown.length;
      const name = search.name(branch) + (hidden ? ` (+${hidden.toLocaleString("en")})` : "");
      const box = { branch, depth, parent, name, sum: search.label(branch), state: search.state(branch, done) };
      box.remark = search.remark(branch, done);
      boxes.push(box);
      const below = shown.map((child) => grow(child, depth + 1, box));
      box.row = below.length ? (below[0].row + below.at(-1).row) / 2 : rows++;
      return box;
    };
    grow(isFolded ? open[0] : root, 0, null);
    const above = isFolded ? route.length - open.length : 0;
    this.note.textContent = !isFolded ? "" : `near the current node${above ? `, from depth ${above}` : ""}`;
    return [boxes, rows];
  }

  show(moment) {
    this.svg.replaceChildren();
    if (!this.search.count) return;
    const [boxes, rows] = this.boxes(moment);
    const widths = [];
    for (const { depth, name, sum } of boxes) {
      widths[depth] = Math.max(widths[depth] ?? 30, this.width(name, 13) + 14, this.width(sum, 11.5) + 14);
    }
    const lefts = widths.reduce((lefts, width) => [...lefts, lefts.at(-1) + width + COLUMN_GAP], [8]);
    const onRoute = new Set(moment.route.slice(-WHOLE_TREE));
    let right = 0;
    for (const box of boxes) {
      Object.assign(box, { x: lefts[box.depth], y: 6 + ROW * (box.row + 0.5), width: widths[box.depth] });
      right = Math.max(right, box.x + box.width + 10 + this.width(box.remark, 10.5));
      this.draw(box, onRoute.has(box.branch), box.branch === moment.route.at(-1));
    }
    const bottom = rows * ROW + 12;
    const scale = Math.max(0.72, Math.min(1, (this.view.offsetWidth - 16) / right, (this.view.offsetHeight - 4) / bottom));
    setAttributes(this.svg, { viewBox: `0 0 ${right} ${bottom}`, width: right * scale, height: bottom * scale });
    const current = boxes.find((box) => box.branch === moment.route.at(-1)) ?? boxes[0];
    keepInView(this.view, (current.x + current.width * 1.5) * scale, current.y * scale);
  }

  draw({ parent, name, sum, remark, state, x, y, width }, isOnRoute, isCurrent) {
    const [outline, faint] = [isOnRoute ? " on-route" : "", state === "passed" ? " faint" : ""];
    if (parent) {
      const [from, bend] = [parent.x + parent.width, x - COLUMN_GAP / 2];
      const d = `M${from} ${parent.y}C${bend} ${parent.y} ${bend} ${y} ${x} ${y}`;
      this.add("path", { class: faint ? "twig" : `edge${outline}`, d });
    }
    const look = `node ${state}${isCurrent ? " taken" : outline}`;
    this.add("rect", { class: look, x, y: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx: 7 });
    this.add("text", { class: `inside${faint}`, x: x + width / 2, y: y - 2 }, name);
    this.add("text", { class: `sum${faint}`, x: x + width / 2, y: y + 12 }, sum);
    const middle = x + width + 5 + this.width(remark, 10.5) / 2;
    if (remark) this.add("text", { class: "fate faint", x: middle, y: y + 4 }, remark);
  }
}
