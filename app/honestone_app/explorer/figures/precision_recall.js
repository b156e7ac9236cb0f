// Precision against recall as a threshold falls, with the chosen threshold and what it should be compared with.

import { percent } from "../core/format.js";
import { html } from "../core/html.js";

/** @typedef {{threshold: number, precision: number, recall: number, precision_interval: number[]}} Cut */
/** @typedef {{name: string, precision: number, recall: number}} Rival */

const [WIDTH, HEIGHT] = [400, 290];
const x = d3.scaleLinear([0, 1], [54, WIDTH - 18]);
const y = d3.scaleLinear([0, 1], [HEIGHT - 42, 20]);
const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** On the side that has room. @param {Omit<Rival, "name">} point @param {string} text @param {number} down */
function labelAt({ recall, precision }, text, down) {
  const side = recall > 0.6 ? -1 : 1;
  return html`<text class="label" x=${x(recall) + 8 * side} y=${y(precision) + down}
    text-anchor=${side > 0 ? "start" : "end"}>${text}</text>`;
}

/** @param {{across: string, up: string}} titles */
function axes({ across, up }) {
  const ticks = TICKS.map(
    (tick) => html`<path class="grid" d="M${x(0)},${y(tick)}H${x(1)}M${x(tick)},${y(0)}V${y(1)}" />
      <text x=${x(tick)} y=${y(0) + 16} text-anchor="middle">${percent(tick)}</text>
      <text x=${x(0) - 6} y=${y(tick) + 4} text-anchor="end">${percent(tick)}</text>`,
  );
  return html`${ticks}
    <text x=${x(0.5)} y=${HEIGHT - 6} text-anchor="middle">${across}</text>
    <text transform="translate(11 ${y(0.5)}) rotate(-90)" text-anchor="middle">${up}</text>`;
}

/**
 * @param {object} props
 * @param {Cut[]} props.cuts
 * @param {Cut | undefined} props.chosen
 * @param {{name: string, precision: number}} props.level A line across, such as the precision that was asked for.
 * @param {Rival[]} [props.rivals]
 * @param {{across: string, up: string}} props.titles
 * @param {Children} props.caption
 */
export function PrecisionRecall({ cuts, chosen, level, rivals = [], titles, caption }) {
  const falling = d3.sort(cuts, (cut) => -cut.threshold);
  const across = (/** @type {Cut} */ cut) => x(cut.recall);
  const curve = d3.line(across, (cut) => y(cut.precision));
  const band = d3.area(
    across,
    (cut) => y(cut.precision_interval[0]),
    (cut) => y(cut.precision_interval[1]),
  );
  const said = (/** @type {Cut} */ { threshold, precision, recall }) =>
    `From ${threshold}: precision ${percent(precision)}, recall ${percent(recall)}`;
  const point = (/** @type {Cut} */ cut) =>
    html`<circle cx=${across(cut)} cy=${y(cut.precision)} r=${cut === chosen ? 6 : 2.5}
      class=${cut === chosen ? "chosen" : null}><title>${said(cut)}</title></circle>`;
  const rival = (/** @type {Rival} */ own) =>
    html`<path class="rival" transform="translate(${x(own.recall)} ${y(own.precision)})" d="M-5,0L0,-5L5,0L0,5Z" />
      ${labelAt(own, own.name, own.precision > 0.95 ? -8 : 4)}`;

  return html`<figure class="plot">
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Precision against recall. ${chosen ? said(chosen) : ""}">
      ${axes(titles)}
      <path class="band" d=${band(falling)} />
      <path class="level" d="M${x(0)},${y(level.precision)}H${x(1)}" />
      <text class="label faint" x=${x(0) + 4} y=${y(level.precision) + (level.precision > 0.08 ? 14 : -5)}>${level.name}</text>
      <path class="curve" d=${curve(falling)} />
      ${falling.map(point)}${rivals.map(rival)}
      ${chosen && html`<g class="chosen">${labelAt(chosen, `threshold ${chosen.threshold}`, -8)}</g>`}
    </svg>
    <figcaption>${caption}</figcaption>
  </figure>`;
}
