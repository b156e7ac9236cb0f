// The three states of a request: waiting, failed and answered.

import { h, html } from "../core/html.js";

/** The service's text, with its `names` as code. @param {{text: string}} props */
export const Prose = ({ text }) =>
  text.split(/`([^`]+)`/).map((piece, position) => (position % 2 ? html`<code>${piece}</code>` : piece));

/** @param {{error: {message: string} | null | undefined}} props */
export const Problem = ({ error }) =>
  error ? html`<p class="problem" role="alert">${h(Prose, { text: error.message })}</p>` : null;

/** @template Reply @param {import("../core/hooks.js").Asked<Reply>} asked @param {(reply: Reply) => Children} show */
export function loaded(asked, show) {
  if (asked.data !== undefined) return show(asked.data);
  return asked.loading ? html`<p class="note waiting" role="status">Loading…</p>` : h(Problem, { error: asked.error });
}
