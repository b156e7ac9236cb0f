// Nodes as dots, with or without links. A dot is chosen by a click, or by the arrow keys and Enter.

import { html, useMemo, useState } from "../core/html.js";
import { labels } from "./labels.js";
import { useZoom } from "./zoom.js";

/**
 * @typedef {object} Dot
 * @property {string} node
 * @property {number} x
 * @property {number} y
 * @property {number} degree
 * @property {string} colour
 * @property {number} layer Higher ones are drawn on top.
 * @property {string} about What to say while it is pointed at.
 */
/** @typedef {import("./network.js").Link} Link */

const SIZE = 400;
const MARGINS = { x: 18, y: 30 }; // with room for names above, and for the readout below
const linkOpacity = d3.scaleLinear([50, 400], [0.8, 0.4]).clamp(true);
const REACH = 16; // how near a pointer must come, since a finger is larger than a dot
/** @type {Partial<Record<string, [number, number]>>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Dot[]} dots @returns {[number, number][]} */
function fitted(dots) {
  const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const [low = 0, high = 0] = d3.extent(dots, (dot) => dot[axis]);
    return d3.scaleLinear([low, high], [MARGINS[axis], SIZE - MARGINS[axis]]);
  });
  return dots.map((dot) => [x(dot.x), y(dot.y)]);
}

/** The nearest place that lies in a direction, or `from` if none does.
 * @param {[number, number][]} places @param {number} from @param {[number, number]} direction */
function nextTowards(places, from, [right, down]) {
  const cost = (/** @type {[number, number]} */ [x, y]) => {
    const [dx, dy] = [x - places[from][0], y - places[from][1]];
    const ahead = dx * right + dy * down;
    return ahead > 0.01 ? ahead + 2 * Math.abs(dx * down + dy * right) : Number.NaN;
  };
  const best = d3.minIndex(places, cost);
  return best < 0 ? from : best;
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {Dot[]} props.dots
 * @param {Link[]} [props.drawnLinks]
 * @param {Link[]} [props.links] Those of the chosen dot, or of the one that is pointed at, are drawn too.
 * @param {string | undefined} props.chosen
 * @param {(node: string) => void} props.choose
 */
export function Dots({ label, dots, drawnLinks = [], links = [], chosen, choose }) {
  const { ref, transform, zoomBy } = useZoom(SIZE);
  const [pointed, setPointed] = useState(-1);
  const places = useMemo(() => fitted(dots).map((place) => transform.apply(place)), [dots, transform]);
  const order = useMemo(() => d3.sort(dots.keys(), (at) => dots[at].layer), [dots]);
  const chosenAt = dots.findIndex((dot) => dot.node === chosen);
  const active = dots[pointed] ? pointed : chosenAt;

  const largest = Math.min(Math.max(130 / Math.sqrt(dots.length), 4.5), 10) * Math.min(transform.k ** 0.25, 1.6);
  const radius = d3.scaleSqrt([0, d3.max(dots, (dot) => dot.degree) || 1], [largest * 0.55, largest]);
  const lines = (/** @type {Link[]} */ some) => some.map(([from, to]) => `M${places[from]}L${places[to]}`).join("");
  const circle = (/** @type {number} */ at) =>
    html`<circle cx=${places[at][0]} cy=${places[at][1]} r=${radius(dots[at].degree)} fill=${dots[at].colour} />`;
  const name = (/** @type {number} */ at) => ({
    text: dots[at].node,
    x: places[at][0],
    y: places[at][1] - radius(dots[at].degree),
  });
  const drawn = useMemo(() => [order.map(circle), labels(order.toReversed().map(name), SIZE)], [order, places]);

  /** @param {MouseEvent} event */
  function under(event) {
    const [x, y] = d3.pointer(event, ref.current);
    const distance = (/** @type {number} */ at) => Math.hypot(places[at][0] - x, places[at][1] - y);
    const nearest = d3.least(order.toReversed(), distance) ?? -1;
    return nearest >= 0 && distance(nearest) <= REACH ? nearest : -1;
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const direction = ARROWS[event.key];
    if (direction) setPointed(active < 0 ? order[order.length - 1] : nextTowards(places, active, direction));
    else if (event.key === "Enter" && active >= 0) choose(dots[active].node);
    else return;
    event.preventDefault();
  }

  const ring = (/** @type {number} */ at, /** @type {string} */ kind) =>
    at >= 0 && html`<path class=${kind} transform="translate(${places[at]})" d=${ringOf(radius(dots[at].degree))} />`;
  const leave = () => setPointed(-1);
  return html`<div class="dots">
    <svg ref=${ref} viewBox="0 0 ${SIZE} ${SIZE}" tabindex="0" role="application" class=${pointed >= 0 ? "on-dot" : null}
      aria-label="${label}. The arrow keys move among the nodes, and Enter chooses one."
      onKeyDown=${onKeyDown} onBlur=${leave} onPointerLeave=${leave}
      onPointerMove=${(/** @type {PointerEvent} */ event) => setPointed(under(event))}
      onClick=${(/** @type {MouseEvent} */ event) => under(event) >= 0 && choose(dots[under(event)].node)}>
      <path class="links" stroke-opacity=${linkOpacity(drawnLinks.length)} d=${lines(drawnLinks)} />
      <path class="own-links" d=${lines(links.filter((link) => link.includes(active)))} />
      <g>${drawn}</g>
      ${ring(chosenAt, "ring chosen")}${active !== chosenAt && ring(active, "ring")}
    </svg>
    <div class="zoom">
      <button type="button" aria-label="Zoom in" onClick=${() => zoomBy(2, places[chosenAt])}>+</button>
      <button type="button" aria-label="Zoom out" onClick=${() => zoomBy(0.5)}>−</button>
    </div>
    <p class="readout" aria-live="polite">${dots[active]?.about}</p>
  </div>`;
}

/** @param {number} radius Of the dot inside it. */
const ringOf = (radius) => d3.symbol(d3.symbolCircle, Math.PI * (radius + 3) ** 2)();
