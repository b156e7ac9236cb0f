// The colours of groups, such as roles and classes, and of scores.

import { html } from "../core/html.js";

const NO_COLOUR = "#8792a2";
const GROUP_COLOURS = d3.schemeObservable10.slice(0, 9); // the tenth is a grey
const GOLDEN_TURN = 0.382; // keeps any number of further hues apart

/** @param {number | null | undefined} group */
export function colourOf(group) {
  if (group == null) return NO_COLOUR;
  return GROUP_COLOURS[group] ?? d3.interpolateSinebow((group * GOLDEN_TURN) % 1);
}

/** From the lowest score, at 0, to the highest, at 1. */
export const heat = d3.interpolateRgbBasis(["#b9c6d8", "#b9c6d8", "#f6c544", "#ee6a24", "#b3122e"]);

/** @param {number | null | undefined} group */
export const swatch = (group) => html`<span class="swatch" style=${{ background: colourOf(group) }}></span>`;

/** A share of the available width. The number beside it says the same, so screen readers skip it.
 * @param {number} share @param {string} [colour] */
export function bar(share, colour) {
  const style = { width: `${100 * Math.min(Math.max(share, 0), 1) || 0}%`, background: colour };
  return html`<span class="meter" aria-hidden="true"><span style=${style}></span></span>`;
}
