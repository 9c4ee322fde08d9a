// Shows one recorded step at a time. A move costs the same however long the run is.
(() => {
  /**
   * @typedef {{ name: string, file: number, line: number, caller: number | null }} Call
   * @typedef {{ call: number | null, written: number, picture: number, events?: string[] }} Step
   * @typedef {{ steps: Step[], calls: Call[], pieces: string[], pictures: [number, number][][] }} Recording
   */

  const CALLS_SHOWN = 100;
  const BYTES_SHOWN = 20000;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @type {Recording & { output: string, ending: string }} */
  const run = JSON.parse(element("run").textContent ?? "");
  const output = new TextEncoder().encode(run.output);
  const last = run.steps.length - 1;
  const slider = /** @type {HTMLInputElement} */ (element("slider"));
  const files = [...element("files").children].map((pane) => ({
    pane: /** @type {HTMLElement} */ (pane),
    lines: /** @type {HTMLElement[]} */ ([...pane.querySelectorAll(".line")]),
  }));

  let current = 0;
  let picture = -1;
  let addressTimer = 0;

  /** @param {number | null} index */
  const callAt = (index) => (index === null ? undefined : run.calls[index]);

  /** @param {Call | undefined} call */
  const lineOf = (call) => call && files[call.file].lines[call.line - 1];

  /** @param {string} text */
  const item = (text) => Object.assign(document.createElement("li"), { textContent: text });

  /** @param {Call | undefined} call */
  function showLine(call) {
    document.querySelector(".line[aria-current]")?.removeAttribute("aria-current");
    const line = lineOf(call);
    const source = line?.closest("pre");
    if (!line || !source) return;
    for (const { pane } of files) pane.hidden = !pane.contains(line);
    line.setAttribute("aria-current", "step");
    const top = line.offsetTop - source.scrollTop;
    if (top < 0 || top + line.offsetHeight > source.clientHeight) {
      source.scrollTop = line.offsetTop - source.clientHeight / 2;
    }
  }

  /** @param {Call | undefined} innermost */
  function showStack(innermost) {
    const items = [];
    let call = innermost;
    for (; call && items.length < CALLS_SHOWN; call = callAt(call.caller)) {
      items.push(item(`${call.name}, line ${call.line}`));
    }
    if (call) items.push(item("…"));
    element("stack").replaceChildren(...items);
  }

  /** @param {number} written */
  function showOutput(written) {
    const start = Math.max(0, written - BYTES_SHOWN);
    element("output").textContent = (start > 0 ? "…" : "") + new TextDecoder().decode(output.subarray(start, written));
    element("ending").textContent = current === last ? run.ending : "";
    element("output").parentElement?.scrollTo(0, Number.MAX_SAFE_INTEGER);
  }

  /** @param {number} index */
  function showPicture(index) {
    if (index === picture) return;
    picture = index;
    const diagram = element("diagram");
    // This is SVG that objlens drew, in which the program's text is already escaped.
    diagram.innerHTML = run.pictures[index].map(([from, to]) => run.pieces.slice(from, to).join("")).join("");
    const svg = /** @type {SVGSVGElement} */ (diagram.firstElementChild);
    svg.ariaHidden = "true";
    diagram.style.setProperty("--points", String(svg.viewBox.baseVal.width));
    diagram.style.setProperty("--height", String(svg.viewBox.baseVal.height));
  }

  /**
   * The nearest step in a direction that passes a test, or else the current one.
   * @param {1 | -1} direction
   * @param {(step: Step) => unknown} test
   */
  function seek(direction, test) {
    for (let index = current + direction; index >= 0 && index <= last; index += direction) {
      if (test(run.steps[index])) return index;
    }
    return current;
  }

  /** @type {Record<string, { keys: string[], target: () => number }>} */
  const moves = {
    first: { keys: ["Home"], target: () => 0 },
    "previous-event": { keys: ["p", "P"], target: () => seek(-1, (step) => step.events) },
    back: { keys: ["ArrowLeft"], target: () => Math.max(0, current - 1) },
    forward: { keys: ["ArrowRight"], target: () => Math.min(last, current + 1) },
    "next-event": { keys: ["n", "N"], target: () => seek(1, (step) => step.events) },
    last: { keys: ["End"], target: () => last },
  };

  /** @param {number} index */
  function show(index) {
    current = Math.max(0, Math.min(last, index));
    const step = run.steps[current];
    showPicture(step.picture);
    showStack(callAt(step.call));
    element("events").replaceChildren(...(step.events ?? []).map(item));
    for (const [id, move] of Object.entries(moves)) element(id).ariaDisabled = String(move.target() === current);
    slider.valueAsNumber = current + 1;
    const address = `#step=${current + 1}`;
    element("position").textContent = `Step ${current + 1} of ${last + 1}`;
    element("position").setAttribute("href", address);
    showLine(callAt(step.call));
    showOutput(step.written);
    // Browsers refuse a page that changes its address many times a second.
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => history.replaceState(null, "", address), 150);
  }

  function showLinkedStep() {
    const linked = /^#step=(\d+)$/.exec(location.hash);
    show(linked ? Number(linked[1]) - 1 : current);
  }

  for (const [id, move] of Object.entries(moves)) element(id).addEventListener("click", () => show(move.target()));
  slider.addEventListener("input", () => show(slider.valueAsNumber - 1));
  element("files").addEventListener("click", (event) => {
    const line = /** @type {Element} */ (event.target).closest(".line");
    if (!line || getSelection()?.isCollapsed === false) return;
    /** @param {Step} step */
    const runsIt = (step) => lineOf(callAt(step.call)) === line;
    const later = seek(1, runsIt);
    show(later === current ? seek(-1, runsIt) : later);
  });
  addEventListener("keydown", (event) => {
    const move = Object.values(moves).find(({ keys }) => keys.includes(event.key));
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(move.target());
  });
  addEventListener("hashchange", showLinkedStep);
  showLinkedStep();
})();
