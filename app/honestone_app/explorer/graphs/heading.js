// A graph's name, size and versions, and what can be done to it.

import { DELETE, send } from "../core/api.js";
import { counted, moment } from "../core/format.js";
import { useAction } from "../core/hooks.js";
import { h, html } from "../core/html.js";
import { go, linkTo } from "../core/place.js";
import { ActionButton } from "../widgets/action.js";
import { Problem } from "../widgets/loaded.js";
import { Progress } from "../widgets/progress.js";
import { Facts, ReadAs, Warnings } from "./reading.js";

const VERSIONS_EACH_WAY = 4;

/** @param {{graph: Graph, versions: Graph[]}} props */
function Versions({ graph, versions }) {
  const link = (/** @type {Graph} */ { id, version, created_at }) =>
    html`<a class="chip" href=${linkTo({ graph: id })} aria-current=${id === graph.id} title=${moment(created_at)}>
      Version ${version}
    </a>`;
  const position = versions.findIndex(({ id }) => id === graph.id);
  const nearby = versions.filter((_, at) => Math.abs(at - position) <= VERSIONS_EACH_WAY);
  return html`<nav class="row" aria-label="Versions">${nearby.toReversed().map(link)}</nav>`;
}

/** @param {{graph: Graph, versions: Graph[], onDeleted: () => void}} props */
export function GraphHeading({ graph, versions, onDeleted }) {
  const deleting = useAction(async () => {
    if (!confirm(`Delete ${graph.name}, with all of its runs?`)) return;
    await send(DELETE("/graphs/{graph}", { graph: graph.id }));
    onDeleted();
    go({ graph: null }, { replace: true });
  });
  const opener = (/** @type {string} */ form, /** @type {string} */ label) =>
    html`<a class="button quiet" href=${linkTo({ form })}>${label}</a>`;
  const isReady = graph.status === "ready";
  const { warnings } = graph;

  return html`<header class="graph">
    <div class="row">
      <h1 class="id">${graph.name}</h1>
      <div class="row tools">
      ${isReady && graph.sessions === null && [opener("tables", "Add labels or features"), opener("version", "Add or remove edges")]}
      ${graph.parent === null && opener("reread", "Read the file again")}
      ${h(ActionButton, { label: "Delete graph", look: "quiet danger", onPress: deleting.run, busy: deleting.busy })}
      </div>
    </div>
    ${h(Problem, { error: deleting.error ?? (graph.error ? { message: graph.error } : null) })}
    ${graph.status === "loading" && html`<p class="note">${h(Progress, graph)}</p>`}
    ${isReady && h(Facts, { reading: graph })}
    ${(versions.length > 1 || graph.version > 1) && h(Versions, { graph, versions })}
    ${
      isReady &&
      html`<details>
        <summary>
          How it was read${warnings.length > 0 && html`, with <span class="warning">${counted(warnings.length, "warning")}</span>`}
        </summary>
        ${h(Warnings, { warnings })} ${h(ReadAs, { graph })}
      </details>`
    }
  </header>`;
}
