// Names beside the dots, once so few are in view that they can be read.

import { html } from "../core/html.js";

const MAX_IN_VIEW = 40;
const MAX_CHARACTERS = 18;
const [CHARACTER_WIDTH, LINE_HEIGHT] = [6.6, 13];

/** @typedef {{text: string, x: number, y: number}} Label `y` is the top edge of its dot. */

/** A label that would cover an earlier one is left out. @param {Label[]} wanted @param {number} size Of the view. */
export function labels(wanted, size) {
  const inView = wanted.filter(({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) <= size);
  if (inView.length > MAX_IN_VIEW) return null;
  /** @type {(Label & {reach: number})[]} */
  const placed = [];
  for (const label of inView) {
    const characters = [...label.text];
    const text =
      characters.length > MAX_CHARACTERS ? `${characters.slice(0, MAX_CHARACTERS - 1).join("")}…` : label.text;
    const reach = (CHARACTER_WIDTH * Math.min(characters.length, MAX_CHARACTERS)) / 2;
    const [x, y] = [Math.min(Math.max(label.x, reach + 2), size - reach - 2), Math.max(label.y - 3, LINE_HEIGHT)];
    const isClear = placed.every(
      (other) => Math.abs(other.x - x) > other.reach + reach || Math.abs(other.y - y) > LINE_HEIGHT,
    );
    if (isClear) placed.push({ text, x, y, reach });
  }
  return placed.map(({ text, x, y }) => html`<text x=${x} y=${y}>${text}</text>`);
}
