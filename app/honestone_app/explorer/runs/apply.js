// Applying what a run has fitted to another graph.

import { moment } from "../core/format.js";
import { graphInWords } from "../core/graphs.js";
import { useAction } from "../core/hooks.js";
import { h, html, useState } from "../core/html.js";
import { go } from "../core/place.js";
import { submitted } from "../widgets/action.js";
import { Problem } from "../widgets/loaded.js";
import { ShowRequest } from "../widgets/request.js";
import { jobCall, startJob } from "./start.js";

/** @param {import("./heading.js").RunProps} props */
export function ApplyModel({ graph, job, catalogue }) {
  const isLog = (/** @type {Graph} */ { sessions }) => sessions !== null;
  const others = catalogue.graphs.filter(
    (own) => own.status === "ready" && own.id !== graph.id && isLog(own) === isLog(graph),
  );
  const [chosen, setChosen] = useState("");
  const target = chosen || (others.find(({ lineage }) => lineage === graph.lineage) ?? others[0])?.id;
  const params = { kind: job.kind, model: job.id };
  const applying = useAction(async () => go({ graph: target, job: (await startJob(target, params)).id }));
  if (!others.length)
    return html`<p class="note">There is no other ${isLog(graph) ? "web log" : "graph"} yet. Drop one on the page.</p>`;

  const onInput = (/** @type {{currentTarget: HTMLSelectElement}} */ event) => setChosen(event.currentTarget.value);
  return html`<p class="note">Nothing is fitted anew, so the answers on the two graphs can be compared.</p>
    <form class="row" onSubmit=${submitted(applying.run)}>
      <select aria-label="Graph to apply it to" value=${target} onInput=${onInput}>
        ${others.map((own) => html`<option value=${own.id}>${graphInWords(own)}, ${moment(own.created_at)}</option>`)}
      </select>
      <button class="primary" aria-disabled=${applying.busy}>Apply</button>
    </form>
    ${h(Problem, { error: applying.error })} ${h(ShowRequest, { calls: [jobCall(target, params)] })}`;
}
