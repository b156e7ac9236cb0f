// Asking what a result would say of a node that its graph lacks. The question is kept in the address, as JSON.

import { POST } from "../../core/api.js";
import { h, html, useState } from "../../core/html.js";
import { go } from "../../core/place.js";
import { Problem } from "../../widgets/loaded.js";
import { answer } from "../parts/answer.js";
import { only } from "../parts/choosing.js";
import { evidenceOf } from "../parts/evidence.js";
import { bullets, note, warnings } from "../parts/text.js";
import { alikeList, SHOWN, whyAlike } from "./alike.js";
import { likelyList } from "./likely.js";
import { anomalyOf, classOf, roleOf } from "./verdicts.js";

/** @typedef {{node: string, edges: [string, string][], features?: Record<string, unknown>}} Question */

/** @type {Partial<Record<string, (reply: never) => Children>>} */
export const INFERRED = {
  roles: roleOf,
  classify: classOf,
  anomalies: anomalyOf,
  embed: (/** @type {Api<"EmbedInferred">} */ { node, reasons, neighbours }) => [
    bullets(reasons),
    alikeList(neighbours, (hit) => whyAlike(node, hit)),
  ],
  links: (/** @type {Api<"LinksInferred">} */ { reasons, links, scored_by }) => [
    likelyList(links, (hit) => evidenceOf(hit.explanation), scored_by === "popularity" ? "Share of links" : undefined),
    bullets(reasons),
  ],
};

/** Undefined if the address holds none, or a damaged one. @param {string | undefined} text */
export function questionIn(text) {
  try {
    const { node, edges, features } = JSON.parse(text ?? "");
    const isSound = typeof node === "string" && edges.every(Array.isArray);
    return isSound ? /** @type {Question} */ ({ node, edges, features }) : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Job} job @param {Question} question */
export function inferred(job, question) {
  const lists = ["embed", "links"].includes(job.kind) ? { k: SHOWN, explain: true } : {};
  return answer(POST("/infer", { job: job.id, ...question, ...lists }), (reply) => [
    !reply.is_new && note("The graph has this node, so these links were added to its own."),
    warnings(reply.warnings),
    INFERRED[job.kind]?.(/** @type {never} */ (reply)),
  ]);
}

/** @param {HTMLFormElement} form @returns {Question} */
function questionOf(form) {
  const text = (/** @type {string} */ name) => `${new FormData(form).get(name) ?? ""}`.trim();
  const ids = (/** @type {string} */ name) =>
    text(name)
      .split("\n")
      .map((id) => id.trim())
      .filter(Boolean);
  const node = text("node");
  const edges = [...ids("targets").map((id) => [node, id]), ...ids("sources").map((id) => [id, node])];
  const features = text("features") ? JSON.parse(text("features")) : undefined;
  return { node, edges: /** @type {[string, string][]} */ (edges), features };
}

/** @param {{graph: Graph, question: Question | undefined}} props */
export function NewcomerForm({ graph, question }) {
  const [error, setError] = useState(/** @type {{message: string} | null} */ (null));
  const [first] = useState(question);

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onSubmit(event) {
    event.preventDefault();
    try {
      go(only({ new: JSON.stringify(questionOf(event.currentTarget)) }));
      setError(null);
    } catch {
      setError({ message: 'The features are not JSON. Write them like `{"age": 31, "plan": "gold"}`.' });
    }
  }

  const ends = (/** @type {number} */ end) =>
    first?.edges
      .filter((edge) => edge[1 - end] === first.node)
      .map((edge) => edge[end])
      .join("\n");
  const field = (/** @type {string} */ label, /** @type {string} */ name, /** @type {string | undefined} */ value) =>
    html`<label class="field">${label}<textarea name=${name} rows="3" spellcheck=${false} defaultValue=${value ?? ""} /></label>`;
  const example = graph.node_types.length ? `${graph.node_types[0]}:new` : "new";
  return html`<details class="folded" open=${Boolean(first)}>
    <summary>Ask about a new node</summary>
    <form onSubmit=${onSubmit}>
      <label class="field">Its id<input name="node" required defaultValue=${first?.node ?? example} /></label>
      ${field("It links to (one id on each line)", "targets", ends(1))}
      ${graph.directed && field("These link to it", "sources", ends(0))}
      ${Boolean(graph.features) && field("Its features, as JSON", "features", JSON.stringify(first?.features))}
      <p class="row"><button>Ask</button><span class="note">Nothing is stored.</span></p>
      ${h(Problem, { error })}
    </form>
  </details>`;
}
