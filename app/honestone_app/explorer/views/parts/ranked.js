// A ranked list. Each row has a name, a score as a bar and as a number, and may open to say why.

import { useReply } from "../../core/hooks.js";
import { h, html, useRef, useState } from "../../core/html.js";
import { bar } from "../../figures/colours.js";
import { loaded } from "../../widgets/loaded.js";
import { ShowRequest } from "../../widgets/request.js";
import { note } from "./text.js";

/**
 * @typedef {object} Row
 * @property {string} id What it is called in words.
 * @property {Children} name
 * @property {string} score
 * @property {number} share The length of its bar.
 * @property {string} [colour]
 * @property {Children} [detail] Shown until it is opened.
 * @property {() => Children} [why] Shown on request.
 */

export const PAGE_ROWS = 10;

/** @param {{row: Row, rank: number}} props */
function RankedRow({ row, rank }) {
  const [isOpen, setOpen] = useState(false);
  const toggle = html`<button type="button" class="link" aria-expanded=${isOpen} aria-label="Why ${row.id}?"
    onClick=${() => setOpen(!isOpen)}>Why?</button>`;
  return html`<li>
    <span class="rank number">${rank}.</span><span class="name">${row.name}</span>
    ${bar(row.share, row.colour)}<span class="score number">${row.score}</span>${row.why && toggle}
    ${row.detail && !isOpen && html`<div class="more detail note">${row.detail}</div>`}
    ${isOpen && html`<div class="more why">${row.why?.()}</div>`}
  </li>`;
}

/** @param {[string, string]} titles Of the names and of the scores. @param {Row[]} rows @param {number} [skipped] */
export function ranked([names, scores], rows, skipped = 0) {
  if (!rows.length) return note("There are none.");
  return html`<p class="ranked-titles note"><span>${names}</span><span>${scores}</span></p>
    <ol class="ranked" aria-label=${names} style=${{ "--score-width": `${d3.max(rows, (row) => row.score.length)}ch` }}>
      ${rows.map((row, at) => h(RankedRow, { key: row.id, row, rank: skipped + at + 1 }))}
    </ol>`;
}

/**
 * A long list, a page at a time.
 * @template Item
 * @param {object} props
 * @param {(page: {limit: number, cursor?: string}) => Call<{items: Item[], next: string | null}>} props.ask
 * @param {[string, string]} props.titles
 * @param {(item: Item, first: Item) => Row} props.rowOf `first` is the head of the whole list.
 */
function Pages({ ask, titles, rowOf }) {
  const [cursors, setCursors] = useState(/** @type {string[]} */ ([]));
  const asked = useReply(ask({ limit: PAGE_ROWS, cursor: cursors.at(-1) }));
  const first = useRef(/** @type {Item | undefined} */ (undefined));
  first.current ??= asked.data?.items[0];
  const next = asked.data?.next;
  const rows = (/** @type {Item[]} */ items) => items.map((item) => rowOf(item, first.current ?? item));
  const buttons = html`<p class="row">
    <button type="button" aria-disabled=${!cursors.length} onClick=${() => setCursors(cursors.slice(0, -1))}>Previous</button>
    <button type="button" aria-disabled=${!next} onClick=${() => next && setCursors([...cursors, next])}>Next</button>
  </p>`;
  return html`<div class=${asked.loading ? "pages loading" : "pages"}>
      ${loaded(asked, ({ items }) => ranked(titles, rows(items), PAGE_ROWS * cursors.length))}
    </div>
    ${(next || cursors.length > 0 || asked.loading) && buttons}${h(ShowRequest, { calls: [asked.call] })}`;
}

/** @template Item @param {Parameters<typeof Pages<Item>>[0]} props */
export const pages = (props) => html`<${Pages} ...${props} key=${props.ask({ limit: PAGE_ROWS }).address} />`;
