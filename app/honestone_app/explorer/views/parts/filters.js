// Conditions on the nodes that a search may return. They are kept in the address, one to a line.

import { html } from "../../core/html.js";
import { go, usePlace } from "../../core/place.js";

const SIGNS = ["=", "!=", "<", "<=", ">", ">="];
const NOT_ID = "!="; // a line that names no attribute leaves out one node

/** @param {string | undefined} text */
const linesOf = (text) => text?.split("\n").filter(Boolean) ?? [];

/** The parameters of a search. @param {string | undefined} text */
export const filtersIn = (text) => ({
  where: linesOf(text).filter((line) => !line.startsWith(NOT_ID)),
  exclude: linesOf(text).flatMap((line) => (line.startsWith(NOT_ID) ? [line.slice(NOT_ID.length)] : [])),
});

/** @param {{name: string, attributes: string[]}} props `name` is their name in the address. */
export function Filters({ name, attributes }) {
  const lines = linesOf(usePlace()[name]);
  const keep = (/** @type {string[]} */ kept) => go({ [name]: [...new Set(kept)].join("\n") || null });

  /** @param {(fields: Record<string, unknown>) => string} lineOf */
  const adding = (lineOf) => (/** @type {SubmitEvent & {currentTarget: HTMLFormElement}} */ event) => {
    event.preventDefault();
    keep([...lines, lineOf(Object.fromEntries(new FormData(event.currentTarget)))]);
    event.currentTarget.reset();
  };
  const options = (/** @type {string[]} */ values) =>
    values.map((value) => html`<option value=${value}>${value}</option>`);
  const condition = html`<form class="inline" onSubmit=${adding(({ attribute, sign, value }) => `${attribute}${sign}${value}`)}>
    <select name="attribute" aria-label="Attribute">${options(attributes)}</select>
    <select name="sign" aria-label="Comparison">${options(SIGNS)}</select>
    <input name="value" aria-label="Value" placeholder="Value" required /><button>Keep</button>
  </form>`;
  const chip = (/** @type {string} */ line) => {
    const text = line.startsWith(NOT_ID) ? `not ${line.slice(NOT_ID.length)}` : line;
    const remove = () => keep(lines.filter((other) => other !== line));
    return html`<button type="button" class="chip id" aria-label="Remove ${text}" onClick=${remove}>${text} ×</button>`;
  };
  return html`${attributes.length > 0 && condition}
    <form class="inline" onSubmit=${adding(({ node }) => `${NOT_ID}${node}`)}>
      <input name="node" aria-label="A node to leave out" placeholder="A node's id" required /><button>Leave out</button>
    </form>
    ${lines.length > 0 && html`<p class="row">${lines.map(chip)}</p>`}`;
}
