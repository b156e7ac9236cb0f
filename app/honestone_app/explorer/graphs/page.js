// The page of one graph: its heading, its runs, and the answers of the chosen run.

import { GET, Refusal } from "../core/api.js";
import { useReply } from "../core/hooks.js";
import { h, html, useEffect } from "../core/html.js";
import { isUnfinished } from "../core/jobs.js";
import { PAGE, useList } from "../core/lists.js";
import { go, linkTo, usePlace } from "../core/place.js";
import { RunCards } from "../runs/cards.js";
import { RunForm } from "../runs/form.js";
import { RunHeading } from "../runs/heading.js";
import { startJob } from "../runs/start.js";
import { Starters } from "../runs/starters.js";
import { isMode } from "../upload/draft.js";
import { UploadForm } from "../upload/form.js";
import { Answers } from "../views/index.js";
import { loaded, Problem } from "../widgets/loaded.js";
import { Notice } from "../widgets/notice.js";
import { GraphHeading } from "./heading.js";

/** @import { Catalogue } from "../shell/catalogue.js" */

/** An embedding is mostly there to serve the other kinds, so it is shown only if it is alone. @param {Job[]} jobs */
function firstToShow(jobs) {
  const usable = jobs.filter((job) => job.status === "succeeded" || isUnfinished(job));
  return (
    usable.find(({ kind }) => kind === "roles") ?? usable.find(({ kind }) => kind !== "embed") ?? usable[0] ?? jobs[0]
  );
}

/** @param {Graph} graph @param {Catalogue} catalogue */
function useRuns(graph, catalogue) {
  const place = usePlace();
  const list = useList(graph.status === "ready" && GET("/jobs", { graph: graph.id, limit: PAGE }), isUnfinished);
  const listed = list.items.find(({ id }) => id === place.job);
  // The address may name an alias, a run that is gone, or one that the list does not have yet.
  const unlisted = useReply(list.data && !listed && place.job && GET("/jobs/{job}", { job: place.job }));
  const found = unlisted.data;

  useEffect(() => {
    if (found?.graph === graph.id) list.refresh();
    if (found) go({ ...place, graph: found.graph, job: found.id }, { replace: true });
  }, [found]);

  const first = place.job === undefined ? firstToShow(list.items)?.id : undefined;
  useEffect(() => void (first && go({ ...place, job: first }, { replace: true })), [first]);

  // A run takes its alias when it succeeds.
  useEffect(catalogue.refresh, [list.items.filter(({ alias, status }) => alias && status === "succeeded").length]);
  return { ...list, chosen: listed ?? found, missing: unlisted.error };
}

/** @param {{graph: Graph, catalogue: Catalogue}} props */
function LoadedGraph({ graph, catalogue }) {
  const { form } = usePlace();
  const { items: jobs, chosen, missing, error, data, refresh, forget } = useRuns(graph, catalogue);
  if (isMode(form)) return h(UploadForm, { mode: form, graph, runs: jobs.length, onSaved: catalogue.refresh });

  /** @type {import("../runs/start.js").Start} */
  const start = (params, occasion) => startJob(graph.id, params, occasion).finally(refresh);
  const versions = catalogue.graphs.filter(({ lineage }) => lineage === graph.lineage);
  const runs = { graph, jobs, start, catalogue };
  const isFormOpen = form === "options" || (form === "rerun" && chosen);
  return html`
    ${h(Notice, { graph: graph.id })}
    ${h(GraphHeading, { graph, versions, onDeleted: () => catalogue.forget(graph) })}
    ${h(Problem, { error })}
    ${
      data &&
      html`<section class="panel" aria-label="Runs">
        ${isFormOpen ? h(RunForm, { ...runs, key: form, like: form === "rerun" ? chosen : undefined }) : h(Starters, runs)}
        ${h(RunCards, { jobs, chosen, aliases: catalogue.aliases })}
      </section>`
    }
    ${h(Problem, { error: missing })}
    ${chosen && h(RunHeading, { ...runs, key: chosen.id, job: chosen, onChanged: refresh, onDeleted: () => forget(chosen) })}
    ${data && h(Answers, { graph, jobs, start, job: chosen?.status === "succeeded" ? chosen : undefined })}`;
}

/** @param {{id: string, catalogue: Catalogue}} props */
export function GraphPage({ id, catalogue }) {
  const asked = useReply(GET("/graphs/{graph}", { graph: id }), { again: ({ status }) => status === "loading" && 500 });
  const name = asked.data?.name;
  useEffect(() => {
    document.title = name ? `${name} · honestone` : "honestone";
    return () => {
      document.title = "honestone";
    };
  }, [name]);

  if (asked.error instanceof Refusal && asked.error.status === 404) {
    return html`<section class="panel" role="alert">
      <h1>There is no such graph</h1>
      <p class="id">The link names <code>${id}</code>, which has been deleted, or belongs to another key.</p>
      <a href=${linkTo({ graph: null })}>Go to the newest graph</a>
    </section>`;
  }
  return loaded(asked, (graph) => h(LoadedGraph, { graph, catalogue }));
}
