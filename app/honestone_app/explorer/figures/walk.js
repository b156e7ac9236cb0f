// An anonymous walk, such as 1-2-3-1, as a row of its steps. An arc joins two visits to the same node.

import { html } from "../core/html.js";

const STEP = 24;
const RADIUS = 8.5;
const ROW = 30; // the height of the steps' centres

/** @param {string} walk */
export function walkPicture(walk) {
  const nodes = walk.split("-");
  const x = (/** @type {number} */ step) => STEP * (step + 0.5);
  const arcs = nodes.flatMap((node, step) => {
    const before = nodes.slice(0, step).lastIndexOf(node);
    const rise = Math.min(8 + 3 * (step - before), ROW - RADIUS - 2);
    const path = `M${x(before)},${ROW - RADIUS}A${(x(step) - x(before)) / 2},${rise} 0 0 1 ${x(step)},${ROW - RADIUS}`;
    return before < 0 ? [] : [html`<path class="return" d=${path} />`];
  });
  const steps = nodes.map((node, step) => {
    const isRevisited = nodes.indexOf(node) !== nodes.lastIndexOf(node);
    return html`<g class=${isRevisited ? "marked" : null} transform="translate(${x(step)} ${ROW})">
      <circle r=${RADIUS} /><text dy="0.35em">${node}</text>
    </g>`;
  });
  const width = STEP * nodes.length;
  return html`<svg class="walk" width=${width} viewBox="0 0 ${width} 40" role="img" aria-label="The walk ${walk}">
    <path d="M${x(0)},${ROW}H${x(nodes.length - 1)}" />${arcs}${steps}
  </svg>`;
}

/** The steps that go along a link a second time, and those that close a loop by a new link. @param {string} walk */
function returnsOf(walk) {
  const nodes = walk.split("-");
  const links = d3.pairs(nodes).map((ends) => ends.sort().join());
  const steps = d3.range(1, nodes.length).filter((step) => nodes.indexOf(nodes[step]) < step);
  const isRetraced = (/** @type {number} */ step) => links.indexOf(links[step - 1]) < step - 1;
  return { retraced: steps.filter(isRetraced), closing: steps.filter((step) => !isRetraced(step)) };
}

const listed = new Intl.ListFormat("en-GB");

/** @param {number[]} steps */
const atSteps = (steps) => `at step${steps.length > 1 ? "s" : ""} ${listed.format(steps.map(String))}`;

/** Such as "turns back at step 2". @param {string} walk */
export function walkInWords(walk) {
  const { retraced, closing } = returnsOf(walk);
  const parts = [
    closing.length && `closes a loop ${atSteps(closing)}`,
    retraced.length && `turns back ${atSteps(retraced)}`,
  ];
  return parts.filter(Boolean).join(", and ") || "never meets a node twice";
}

/** Where in a graph such a walk is common. @param {string} walk */
export function walkMeaning(walk) {
  const { retraced, closing } = returnsOf(walk);
  if (closing.length) return "Walks close loops where neighbours are linked to each other, as in a tight group.";
  if (!retraced.length) return "Walks keep finding new nodes where nodes have many links, or few loops.";
  const distance = retraced[0] - 1;
  const where = distance === 1 ? "right beside the start" : `${distance} steps from the start`;
  return `Walks turn back at nodes with few links. This one first does so ${where}.`;
}
