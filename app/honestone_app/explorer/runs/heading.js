// The chosen run: its state, its parameters, and what can be done with it.

import { DELETE, POST, send } from "../core/api.js";
import { useAction } from "../core/hooks.js";
import { h, html, useState } from "../core/html.js";
import { isUnfinished, titleOf } from "../core/jobs.js";
import { go, linkTo, linkToRun } from "../core/place.js";
import { useSchemas } from "../core/schema.js";
import { ActionButton } from "../widgets/action.js";
import { Problem } from "../widgets/loaded.js";
import { Progress } from "../widgets/progress.js";
import { ShowRequest } from "../widgets/request.js";
import { Aliases } from "./aliases.js";
import { ApplyModel } from "./apply.js";
import { chosenParams, EARLIER_JOBS, paramsInWords, timeInWords } from "./describe.js";
import { Downloads } from "./downloads.js";
import { jobCall } from "./start.js";

/** @typedef {import("./start.js").RunsProps & {job: Job}} RunProps */

/** @param {RunProps} props */
function Details({ job }) {
  const schemas = useSchemas();
  const params = schemas ? Object.fromEntries(chosenParams(schemas, job)) : job.params;
  return html`${h(ShowRequest, { calls: [jobCall(job.graph, { kind: job.kind, ...params })] })}
    <pre class="record" tabindex="0">${JSON.stringify(job, null, 2)}</pre>`;
}

/** @param {string} name @param {unknown} id */
const earlierRun = (name, id) =>
  typeof id === "string" && html` <a class="chip" href=${linkToRun(id)}>Open the ${name} run</a>`;

/** What opens under the heading, by the button that opens it. @param {Job} job */
function drawersOf({ files, params }) {
  const hasTables = Object.keys(files).length > 0;
  return {
    ...(hasTables && { Download: Downloads, Aliases }),
    ...(hasTables && "model" in params && { "Apply to another graph": ApplyModel }),
    Details,
  };
}

/** @param {RunProps & {onChanged: () => void, onDeleted: () => void}} props */
export function RunHeading({ onChanged, onDeleted, ...props }) {
  const { job, start } = props;
  const schemas = useSchemas();
  const [open, setOpen] = useState("");
  const acting = useAction((/** @type {() => Promise<unknown>} */ action) => action());

  const cancel = () => send(POST("/jobs/{job}/cancel", undefined, { job: job.id })).finally(onChanged);
  async function restart() {
    const again = await start({ kind: job.kind, alias: job.alias, ...job.params }, job.id);
    go({ job: again.id });
  }
  async function remove() {
    if (!confirm(`Delete this run (${titleOf(job)}), with its files?`)) return;
    await send(DELETE("/jobs/{job}", { job: job.id }));
    onDeleted();
    go({ job: null }, { replace: true });
  }

  /** @param {string} label @param {() => Promise<unknown>} action @param {string} [look] */
  const button = (label, action, look) =>
    h(ActionButton, { label, look, busy: acting.busy, onPress: () => acting.run(action) });
  /** @param {string} name */
  const opener = (name) =>
    html`<button type="button" class="quiet" aria-expanded=${open === name} onClick=${() => setOpen(open === name ? "" : name)}>
      ${name}
    </button>`;
  const drawers = Object.entries(drawersOf(job));
  const Drawer = drawers.find(([name]) => name === open)?.[1];
  const stopOrRestart = isUnfinished(job) ? button("Cancel", cancel) : button("Restart", restart, "primary");

  return html`<section class="panel run" aria-label="The chosen run">
    <div class="row">
      <div class="title">
        <h2>${titleOf(job)}</h2>
        <span class="note id">${paramsInWords(schemas, job)} · ${timeInWords(job)}</span>
        ${EARLIER_JOBS.map((name) => earlierRun(name, job.params[name]))}
      </div>
      <div class="row tools">
        ${job.status !== "succeeded" && stopOrRestart}
        ${drawers.map(([name]) => opener(name))}
        <a class="button quiet" href=${linkTo({ form: "rerun" })}>Change options</a>
        ${button("Delete run", remove, "quiet danger")}
      </div>
    </div>
    <div role="status">
      ${
        isUnfinished(job)
          ? h(Progress, job)
          : html`<p class=${job.status === "cancelled" ? "note" : "unseen"}>
        ${job.status === "cancelled" ? "It was cancelled." : `It has ${job.status}.`}
      </p>`
      }
    </div>
    ${h(Problem, { error: acting.error ?? (job.status === "failed" && job.error ? { message: job.error } : null) })}
    ${Drawer && html`<div class="drawer">${h(Drawer, props)}</div>`}
  </section>`;
}
