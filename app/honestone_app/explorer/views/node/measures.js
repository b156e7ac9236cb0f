// A node's motif counts, and its shares of classes or topics.

import { figure, percent } from "../../core/format.js";
import { html } from "../../core/html.js";
import { bar, colourOf, swatch } from "../../figures/colours.js";
import { orbitName, orbitPicture } from "../../figures/motif.js";
import { note } from "../parts/text.js";

const SHOWN_SHARES = 6;

/** @param {Api<"NodeMeasures">} reply */
export function motifCounts({ measures }) {
  const present = Object.entries(measures).filter(([, count]) => count > 0);
  if (!present.length) return note("It has no links, so it is in no motif.");
  const tile = (/** @type {[string, number]} */ [orbit, count]) =>
    html`<li>${orbitPicture(orbit)}<strong class="number">${figure(count)}</strong> <span>${orbitName(orbit)}</span></li>`;
  return [
    html`<ul class="tiles">${present.map(tile)}</ul>`,
    note("How often the node is the filled dot of each shape. Shapes that it is never in are left out."),
  ];
}

/**
 * @param {Api<"NodeMeasures">} reply
 * @param {string[]} order Of the measures, which gives them their colours.
 * @param {string} noun
 */
export function shares({ measures }, order, noun) {
  const largest = d3.sort(order, (name) => -measures[name]).slice(0, SHOWN_SHARES);
  const row = (/** @type {string} */ name) =>
    html`<li>
      <span class="name id">${swatch(order.indexOf(name))}${noun} ${name}</span>
      ${bar(measures[name], colourOf(order.indexOf(name)))}
      <span class="score number">${measures[name] < 0.005 ? "<1%" : percent(measures[name])}</span>
    </li>`;
  return html`<ul class="ranked">${largest.map(row)}</ul>`;
}
