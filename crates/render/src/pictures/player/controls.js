const page = JSON.parse(document.querySelector("#data").textContent);
document.body.classList.toggle("several", page.searches.length > 1);
const views = page.searches.map((data) => new SearchView(page, data));
const last = Math.max(0, ...views.map((view) => view.search.count));
const control = (id) => document.getElementById(id);
const counter = (at) => `step ${at.toLocaleString("en")} of ${last.toLocaleString("en")}`;

let position = 0;
/** While playing: the animation frame that has been asked for. */
let playing = null;

function show(wanted) {
  position = Math.max(0, Math.min(wanted, last));
  control("scrub").value = position;
  control("position").textContent = counter(position);
  // A button that is truly disabled would lose the keyboard's focus.
  for (const id of ["first", "back"]) control(id).setAttribute("aria-disabled", position === 0);
  for (const id of ["forward", "last"]) control(id).setAttribute("aria-disabled", position === last);
  for (const view of views) view.show(position);
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  control("play").textContent = "Play";
}

function go(wanted) {
  pause();
  show(wanted);
}

/** Plays by the clock, so that a slow frame skips steps instead of falling behind. */
function togglePlay() {
  if (playing !== null) return pause();
  show(position === last ? 0 : position + 1);
  control("play").textContent = "Pause";
  let [before, owed] = [performance.now(), 0];
  playing = requestAnimationFrame(function tick(now) {
    // A hidden tab gets no frames, and should not leap ahead on its return.
    owed += (Math.max(0, Math.min(now - before, 500)) / 1000) * control("speed").value;
    before = now;
    if (owed >= 1) show(position + Math.floor(owed));
    owed %= 1;
    if (position === last) pause();
    else playing = requestAnimationFrame(tick);
  });
}

const jump = Math.max(5, Math.round(last / 20));
const keys = {
  ArrowLeft: () => go(position - 1),
  ArrowRight: () => go(position + 1),
  PageUp: () => go(position - jump),
  PageDown: () => go(position + jump),
  Home: () => go(0),
  End: () => go(last),
  " ": togglePlay,
};
const buttons = { first: keys.Home, back: keys.ArrowLeft, play: togglePlay, forward: keys.ArrowRight, last: keys.End };
for (const [id, action] of Object.entries(buttons)) control(id).onclick = action;
// After a click, Space should play, not press the same button again.
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
addEventListener("keydown", (event) => {
  const hasOwnUse = event.target.matches?.(event.key === " " ? "select, button" : "select");
  if (!Object.hasOwn(keys, event.key) || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
addEventListener("resize", () => show(position));

control("scrub").max = last;
control("scrub").oninput = (event) => go(Number(event.target.value));
control("position").style.minWidth = `${counter(last).length * 0.9}ch`;
// The slowest speed that plays the whole search within half a minute.
control("speed").value = [...control("speed").options].find((option) => last / option.value <= 30)?.value ?? 2000;
show(0);
