// How far a job or an import has come.

import { capitalised } from "../core/format.js";
import { html } from "../core/html.js";

/** @param {{status: string, progress?: Api<"JobProgress"> | null}} props */
export function Progress({ status, progress }) {
  const stage = capitalised(progress?.stage ?? status);
  // A bar that has had a value cannot be made indeterminate again, so each of the two is an element of its own.
  const bar = progress?.done
    ? html`<progress key="measured" aria-label=${stage} value=${progress.done} />`
    : html`<progress key="unknown" aria-label=${stage} />`;
  return html`<span class="row progress">${bar}${stage}</span>`;
}
