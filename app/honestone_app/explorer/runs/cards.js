// The list of a graph's runs.

import { h, html, useEffect, useRef, useState } from "../core/html.js";
import { isUnfinished, titleOf } from "../core/jobs.js";
import { linkTo } from "../core/place.js";
import { useSchemas } from "../core/schema.js";
import { Progress } from "../widgets/progress.js";
import { paramsInWords, timeInWords } from "./describe.js";

const FIRST_SHOWN = 4;

/** @param {{jobs: Job[], chosen: Job | undefined, aliases: Api<"Alias">[]}} props */
export function RunCards({ jobs, chosen, aliases }) {
  const schemas = useSchemas();
  const [showsAll, setShowsAll] = useState(false);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  // On a phone the cards are one row that scrolls.
  useEffect(() => {
    const current = list.current?.querySelector("[aria-current=true]");
    if (current instanceof HTMLElement) list.current?.scrollTo({ left: current.offsetLeft - 24 });
  }, [chosen?.id, jobs.length]);
  if (!jobs.length) return null;

  /** @param {Job} job */
  function card(job) {
    const params = paramsInWords(schemas, job);
    const hasStopped = job.status === "failed" || job.status === "cancelled";
    return html`<li key=${job.id}>
      <a href=${linkTo({ job: job.id })} aria-current=${job.id === chosen?.id}>
        <span class="row">
          <strong>${titleOf(job)}</strong>
          ${hasStopped && html`<span class="chip" data-status=${job.status}>${job.status}</span>`}
          ${aliases.map(({ name, job: id }) => id === job.id && html`<span class="chip id">${name}</span>`)}
        </span>
        <small title=${params}>${params}</small>
        ${isUnfinished(job) ? h(Progress, job) : html`<small>${timeInWords(job)}</small>`}
      </a>
    </li>`;
  }

  const shown = jobs.filter((job, position) => showsAll || position < FIRST_SHOWN || job.id === chosen?.id);
  return html`<ul class="runs" ref=${list}>${shown.map(card)}</ul>
    ${
      (showsAll || shown.length < jobs.length) &&
      html`<button type="button" class="link" aria-expanded=${showsAll} onClick=${() => setShowsAll(!showsAll)}>
        ${showsAll ? "Only the newest runs" : `All ${jobs.length} runs`}
      </button>`
    }`;
}
