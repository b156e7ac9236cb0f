// The map of an embedding beside the drawing of the graph. The service samples both, so neither grows with the graph.

import { GET } from "../../core/api.js";
import { figure } from "../../core/format.js";
import { useAction, useReply } from "../../core/hooks.js";
import { h, html, useMemo } from "../../core/html.js";
import { isUnfinished } from "../../core/jobs.js";
import { go, usePlace } from "../../core/place.js";
import { Dots } from "../../figures/dots.js";
import { isDense, layOut, legibleLinks } from "../../figures/network.js";
import { ActionButton } from "../../widgets/action.js";
import { loaded, Problem } from "../../widgets/loaded.js";
import { ShowRequest } from "../../widgets/request.js";
import { only } from "../parts/choosing.js";
import { choice, note } from "../parts/text.js";
import { resultsOf } from "../results.js";
import { colouringsOf, paletteOf } from "./colouring.js";

/** @typedef {ReturnType<typeof paletteOf>["look"]} Look */

const MAX_DRAWN_WHOLE = 400;
const SAMPLED_NODES = { sparse: 150, dense: 80 };

const choose = (/** @type {string} */ node) => go(only({ node }));

/** A small graph is drawn whole, unless it is so dense that the chosen node would be lost in it.
 * @param {Graph} graph @param {string | undefined} node */
function partOf({ nodes, edges }, node) {
  const dense = isDense(nodes ?? 0, edges ?? 0);
  if ((nodes ?? 0) <= MAX_DRAWN_WHOLE && !(dense && node)) return { limit: MAX_DRAWN_WHOLE };
  return { limit: SAMPLED_NODES[dense ? "dense" : "sparse"], around: node };
}

/** @param {ViewProps & {colour?: string}} props `colour` is the colouring that the report would begin with. */
export function Pictures(props) {
  const { graph } = props;
  const place = usePlace();
  const results = resultsOf(props);
  const colourings = colouringsOf(graph, results);
  const colouring = colourings.find(({ id }) => id === (place.colour ?? props.colour)) ?? colourings[0];

  const part = partOf(graph, place.node);
  const drawing = useReply(GET("/graphs/{graph}/subgraph", { graph: graph.id, ...part, ...colouring.query }));
  const map = useReply(results.embed && GET("/jobs/{job}/map", { job: results.embed.id, ...colouring.query }));
  const { look, legend } = useMemo(
    () => paletteOf(colouring, [...(map.data?.points ?? []), ...(drawing.data?.nodes ?? [])]),
    [colouring.id, map.data, drawing.data],
  );

  const options = colourings.map(({ id, title }) => /** @type {[string, string]} */ ([id, title]));
  const method = `${results.embed?.params.method}`;
  return html`<section class="panel" aria-label="Pictures">
    <div class="row heading">
      <h2>Pictures</h2>
      ${options.length > 1 && choice("Colour by", colouring.id, options, (colour) => go({ colour }, { replace: true }))}
    </div>
    <div class="pictures">
      <figure aria-label="Graph">${loaded(drawing, (subgraph) => h(Drawing, { subgraph, look, chosen: place.node }))}</figure>
      <figure aria-label="Map">
        ${results.embed ? loaded(map, (points) => h(NodeMap, { map: points, graph, method, look, chosen: place.node })) : h(NoMap, props)}
      </figure>
    </div>
    ${drawing.data && legend}${h(ShowRequest, { calls: [drawing.call, map.call] })}
  </section>`;
}

/** @param {{subgraph: Api<"Subgraph">, look: Look, chosen: string | undefined}} props */
function Drawing({ subgraph: { nodes, edges, whole }, look, chosen }) {
  const drawnLinks = useMemo(() => legibleLinks(nodes.length, edges, whole ? undefined : 0), [edges]);
  const places = useMemo(() => layOut(nodes.length, drawnLinks), [drawnLinks]);
  const dots = useMemo(() => nodes.map((node, at) => ({ ...node, ...places[at], ...look(node) })), [places, look]);
  const thinned = ` Only the ${figure(drawnLinks.length)} closest of ${figure(edges.length)} links are drawn. Point at a node to see all of its own.`;
  return html`${h(Dots, { label: "The graph", dots, drawnLinks, links: edges, chosen, choose })}
    <figcaption>
      <strong class="id">${whole ? "The whole graph." : `Around ${nodes[0].node}.`}</strong>
      ${whole ? " Larger dots have more links." : ` A sample of ${figure(nodes.length)} nodes within three steps.`}
      ${drawnLinks.length < edges.length && thinned}
    </figcaption>`;
}

/** @param {{map: Api<"Map">, graph: Graph, method: string, look: Look, chosen: string | undefined}} props */
function NodeMap({ map: { points, whole }, graph, method, look, chosen }) {
  const dots = useMemo(() => points.map((point) => ({ ...point, ...look(point) })), [points, look]);
  const shown = whole ? "every node" : `${figure(points.length)} of ${figure(graph.nodes)} nodes`;
  return html`${h(Dots, { label: "The map", dots, chosen, choose })}
    <figcaption>
      <strong>The map of ${shown}.</strong>${` Nodes that ${method} finds alike lie together, and equal ones share a dot.`}
      ${chosen && !whole && !points.some(({ node }) => node === chosen) && " The chosen node is not in this sample."}
    </figcaption>`;
}

/** @param {ViewProps} props */
function NoMap({ jobs, start }) {
  const embed = useAction(() => start({ kind: "embed" }));
  if (jobs.some((job) => job.kind === "embed" && isUnfinished(job))) {
    return html`<div class="no-map">${note("The map will appear when its embedding has finished.")}</div>`;
  }
  return html`<div class="no-map">
    ${note("A map puts alike nodes together, however far apart they are in the graph.")}
    ${h(ActionButton, { label: "Embed to draw the map", onPress: embed.run, busy: embed.busy })}
    ${h(Problem, { error: embed.error })}
  </div>`;
}
