// Finding a node, and all that the finished jobs say about it.

import { about, get } from "./api.js";
import { bullets, element, figure, fill, link, listed, note, panel, table } from "./dom.js";
import { dot } from "./drawings.js";

const SESSION = "session:";
const SHOWN = 8;

export function searchBox(graph, choose) {
  const found = element("div", {});
  const show = panel(found);
  const pick = (node) => (show([]), choose(node));
  const search = async () => (await get(`graphs/${graph.id}/nodes`, { search: input.value, limit: SHOWN })).nodes;

  async function matches() {
    const nodes = await search();
    const row = ({ node, degree }) => [link(node, () => pick(node)), `${figure(degree)} links`];
    return nodes.length ? table(null, nodes.map(row)) : note("No node matches.");
  }

  const input = element("input", {
    type: "search",
    placeholder: graph.sessions ? "Find a session or a value" : "Find a node",
    "aria-label": "Find a node",
    oninput: () => show(input.value ? matches() : []),
    onkeydown: async ({ key }) => key === "Enter" && pick((await search())[0]?.node),
  });
  return [input, found];
}

export async function details({ node, results, choose }) {
  if (node == null) return note("Search, or click a dot.");
  const ranked = (title, hits) => [
    element("h3", {}, title),
    table(null, hits.map((hit) => [link(hit.node, () => choose(hit.node)), hit.score.toFixed(3)])),
  ];
  const ask = (route, job, query) => job && about(route, node, { job: job.id, ...query });
  const [role, predicted, anomaly, alike, likely, visitor] = await Promise.all([
    ask("roles", results.roles),
    results.classify?.files.probabilities && ask("classes", results.classify), // an older result kept no reasons
    ask("anomalies", results.anomalies),
    ask("neighbours", results.embed, { k: SHOWN }),
    ask("links", results.links, { k: SHOWN }),
    node.startsWith(SESSION) && results.stitch && about("visitors", node.slice(SESSION.length), { job: results.stitch.id }),
  ]);
  return [
    element("h3", {}, node),
    role && element("p", {}, dot(role.role), `Role ${role.role}: ${role.name}. Typicality ${role.typicality.toFixed(2)}.`),
    role?.fine && role.fine.name !== role.name && note(`More finely: ${role.fine.name}.`),
    role?.memberships && note("A mixture of ", listed(role.memberships.map(share))),
    predicted && [element("h3", {}, `Class ${predicted.label} (${predicted.probability.toFixed(2)})`), bullets(predicted.reasons)],
    anomaly && [element("h3", {}, `Anomaly score ${anomaly.score.toFixed(1)}, rank ${figure(anomaly.rank)}`), bullets(anomaly.reasons)],
    alike && [ranked("Most alike", alike.neighbours), whyAlike(() => ask("neighbours", results.embed, { k: SHOWN, explain: true }))],
    likely && ranked("Likely links", likely.links),
    visitor && stitched(visitor, (session) => link(session, () => choose(SESSION + session))),
  ];
}

const share = ({ role, share }) => [dot(role), `role ${role} (${share.toFixed(2)})`];

/** Asked for only on a click, since an embedding from an earlier release cannot say. */
function whyAlike(explained) {
  const reasons = ({ node, explanation: { shared, largest_difference } }) =>
    element("li", {}, [
      node,
      shared.map(({ text }) => note(`Alike: this node ${text}.`)),
      largest_difference && note(`Least alike: it ${largest_difference.text}.`),
    ]);
  const answer = element("div", {});
  return fill(answer, link("Why?", async () => fill(answer, element("ul", {}, (await explained()).neighbours.map(reasons)))));
}

function stitched(visitor, sessionLink) {
  const why = ({ session, other_session, reason, score, shared }) =>
    element("li", {}, [
      [sessionLink(session), " and ", other_session ? sessionLink(other_session) : "an earlier session"],
      note(`By ${reason}`, ["model", "person"].includes(reason) && ` (${score.toFixed(2)})`, shared.length > 0 && `. They share ${shared.slice(0, 3).join(", ")}`),
    ]);
  return [
    element("p", {}, `Visitor ${visitor.visitor}, ${visitor.person ?? (visitor.known ? "known" : "anonymous")}. Sessions: ${figure(visitor.size)}.`),
    visitor.likely_people.length > 0 &&
      table(["Likely person", "Probability"], visitor.likely_people.map(({ person, visitor, probability }) => [person ?? visitor, probability.toFixed(3)])),
    element("p", {}, listed(visitor.sessions.slice(0, 30).map(sessionLink))),
    visitor.joins.length > 0 && [element("h3", {}, "Why they were joined"), element("ul", {}, visitor.joins.slice(0, SHOWN).map(why))],
  ];
}
