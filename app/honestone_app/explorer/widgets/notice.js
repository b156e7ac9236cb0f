// A message that outlives the form that caused it.

import { h, html } from "../core/html.js";
import { signal } from "../core/signal.js";
import { Problem } from "./loaded.js";

const notice = signal(/** @type {{message: string, graph: string} | null} */ (null));

/** @param {string} message @param {string} graph The graph on whose page it shows. */
export const tell = (message, graph) => notice.set({ message, graph });

/** @param {{graph: string}} props */
export function Notice({ graph }) {
  const error = notice.use();
  if (error?.graph !== graph) return null;
  return html`<div class="row">
    ${h(Problem, { error })} <button type="button" class="link" onClick=${() => notice.set(null)}>Dismiss</button>
  </div>`;
}
