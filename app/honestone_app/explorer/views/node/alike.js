// The nodes that are most like one node, in this graph or in another of the same space.

import { GET } from "../../core/api.js";
import { counted, moment } from "../../core/format.js";
import { graphInWords } from "../../core/graphs.js";
import { h, html, useState } from "../../core/html.js";
import { PAGE, useList } from "../../core/lists.js";
import { go, linkTo, usePlace } from "../../core/place.js";
import { answer } from "../parts/answer.js";
import { inPath, nodeLink } from "../parts/choosing.js";
import { Filters, filtersIn } from "../parts/filters.js";
import { ranked } from "../parts/ranked.js";
import { bullets, choice, note, warnings } from "../parts/text.js";
import { summaryOf } from "../results.js";

export const SHOWN = 8;

/** What it means that two nodes are alike. @type {Partial<Record<string, string>>} */
export const METHODS = {
  "hone-role": "the network has the same shape around them, however far apart they are",
  hone: "they are in the same kinds of motif, in the same part of the graph",
  graphstone: "they are near each other, and walks from them take the same shapes",
};

/** @param {Job} job */
const spaceOf = (job) => /** @type {{space?: string}} */ (summaryOf(job)).space;

/** @param {string} node @param {Api<"Neighbour"> | undefined} neighbour */
export function whyAlike(node, neighbour) {
  const likeness = neighbour?.explanation;
  if (!likeness) return null;
  const { shared, largest_difference: difference, shared_neighbours: common } = likeness;
  const sentence = (/** @type {Api<"Comparison">} */ { text }) =>
    `${node} ${text.replace("the neighbour:", () => `${neighbour.node}:`)}.`;
  return [
    shared.length > 0 && [html`<p>What they have in common:</p>`, bullets(shared.map(sentence))],
    difference
      ? [html`<p>Where they differ most:</p>`, bullets([sentence(difference)])]
      : html`<p>They are equal in every trait.</p>`,
    common != null && note(`They share ${common ? counted(common, "neighbour") : "no neighbour"}.`),
  ];
}

/**
 * @template {Api<"Scored">} Hit
 * @param {Hit[]} hits @param {(hit: Hit) => Children} why @param {(node: string) => Children} [link]
 */
export const alikeList = (hits, why, link = nodeLink) =>
  ranked(
    ["Node", "Cosine (1 is the same)"],
    hits.map((hit) => {
      const { node, score } = hit;
      return { id: node, name: link(node), score: score.toFixed(3), share: score, why: () => why(hit) };
    }),
  );

/** @param {{graph: Graph, job: Job, node: string}} props */
export function Alike({ graph, job, node }) {
  const place = usePlace();
  const [isOpen, setOpen] = useState(Boolean(place.in || place.type || place.alike));
  const needsOthers = isOpen || Boolean(place.in);
  const embeddings = useList(needsOthers && GET("/jobs", { kind: "embed", status: "succeeded", limit: PAGE }));
  const graphs = useList(needsOthers && GET("/graphs", { limit: PAGE }));
  const graphOf = (/** @type {Job | undefined} */ own) => graphs.items.find(({ id }) => id === own?.graph) ?? graph;
  const others = embeddings.items.filter((own) => own.graph !== graph.id && spaceOf(own) === spaceOf(job));
  const other = others.find(({ id }) => id === place.in);
  const searched = graphOf(other);

  const query = {
    node: inPath(node),
    job: job.id,
    k: SHOWN,
    in: place.in,
    type: place.type,
    ...filtersIn(place.alike),
  };
  // Reasons are asked for only when they are wanted, since an embedding from an earlier release has none.
  const why = (/** @type {Api<"Scored">} */ hit) =>
    answer(GET("/neighbours/{node}", { ...query, explain: true }), ({ neighbours }) =>
      whyAlike(
        node,
        neighbours.find((neighbour) => neighbour.node === hit.node),
      ),
    );
  const linkElsewhere = (/** @type {string} */ hit) =>
    html`<a class="id" href=${linkTo({ graph: other?.graph, job: other?.id, node: hit })}>${hit}</a>`;

  /** @type {[string, string][]} */
  const places = others.map((own) => [own.id, `${graphInWords(graphOf(own))}, ${moment(own.created_at)}`]);
  /** @type {[string, string][]} */
  const types = searched.node_types.map((type) => [type, type]);
  return html`${note(`Alike means that ${METHODS[`${job.params.method}`]}.`)}
    <details class="folded" open=${isOpen} onToggle=${(/** @type {{target: HTMLDetailsElement}} */ event) => setOpen(event.target.open)}>
      <summary>Filter, or search another graph</summary>
      ${
        places.length > 0
          ? choice("Search in", place.in ?? "", [["", "This graph"], ...places], (id) =>
              go({ in: id || null, type: null, alike: null }),
            )
          : job.params.method !== "hone" && note("To search another graph, apply this embedding to it as a model.")
      }
      ${types.length > 0 && choice("Type", place.type ?? "", [["", "Any"], ...types], (type) => go({ type: type || null }))}
      ${h(Filters, { name: "alike", attributes: Object.keys(searched.attributes) })}
    </details>
    ${answer(GET("/neighbours/{node}", query), (reply) => [
      warnings(reply.warnings),
      alikeList(reply.neighbours, why, place.in ? linkElsewhere : nodeLink),
    ])}`;
}
