// The side panel: the search, and what each result says about the chosen node. The chosen run speaks first.

import { GET } from "../../core/api.js";
import { counted } from "../../core/format.js";
import { useReply } from "../../core/hooks.js";
import { h, html, useEffect, useRef } from "../../core/html.js";
import { go, usePlace } from "../../core/place.js";
import { loaded } from "../../widgets/loaded.js";
import { answer } from "../parts/answer.js";
import { inPath, nodeLinks, only, SESSION } from "../parts/choosing.js";
import { note } from "../parts/text.js";
import { resultsOf, summaryOf } from "../results.js";
import { Alike } from "./alike.js";
import { horizonOf, Likely } from "./likely.js";
import { motifCounts, shares } from "./measures.js";
import { INFERRED, inferred, NewcomerForm, questionIn } from "./newcomer.js";
import { Search } from "./search.js";
import { anomalyOf, classOf, roleOf, scoreTitle } from "./verdicts.js";
import { visitorOf } from "./visitor.js";

/** @typedef {{graph: Graph, job: Job, node: string}} About */

const LISTED_NEIGHBOURS = 12;

/** @param {About} about */
const named = ({ job, node }) => ({ job: job.id, node: inPath(node) });

/** What each result says about a node of the graph. @type {Partial<Record<string, (about: About) => Children>>} */
const ABOUT = {
  roles: (about) => answer(GET("/roles/{node}", named(about)), roleOf),
  anomalies: (about) => answer(GET("/anomalies/{node}", named(about)), anomalyOf),
  motifs: (about) => answer(GET("/jobs/{job}/measures/{node}", named(about)), motifCounts),
  embed: (about) => h(Alike, about),
  links: (about) => h(Likely, about),
  classify(about) {
    const { classes } = /** @type {Api<"ClassifySummary">} */ (summaryOf(about.job));
    const call = GET("/jobs/{job}/measures/{node}", named(about));
    const others = classes.length > 2 && answer(call, (reply) => shares(reply, classes, "Class"), { quiet: true });
    return answer(GET("/classes/{node}", named(about)), (reply) => [classOf(reply), others]);
  },
  topics: (about) =>
    answer(GET("/jobs/{job}/measures/{node}", named(about)), (reply) =>
      shares(reply, Object.keys(reply.measures), "Topic"),
    ),
  stitch({ job, node }) {
    if (!node.startsWith(SESSION)) return null;
    const call = GET("/visitors/{session}", { session: inPath(node.slice(SESSION.length)), job: job.id, times: true });
    return answer(call, (reply) => visitorOf(reply, true));
  },
};

/** @param {string} key @param {Job} job @param {Children} content */
function section(key, job, content) {
  const title = {
    roles: "Role",
    classify: "Class",
    anomalies: scoreTitle(job),
    motifs: "Motif counts",
    topics: "Topics",
    embed: `Most alike, by ${job.params.method}`,
    links: horizonOf(job) ? "Next links" : "Likely links",
    stitch: "Visitor",
  }[key];
  return content && html`<section key=${key} aria-label=${title}><h3>${title}</h3>${content}</section>`;
}

/** @param {{graph: Graph, node: string, results: import("../results.js").Results}} props */
function KnownNode({ graph, node, results }) {
  const asked = useReply(
    GET("/graphs/{graph}/subgraph", { graph: graph.id, around: node, limit: 6 * LISTED_NEIGHBOURS }),
  );
  return loaded(asked, ({ nodes, edges }) => {
    const at = nodes.findIndex((other) => other.node === node.trim());
    const linked = edges.filter((edge) => edge.includes(at)).map(([one, other]) => nodes[one + other - at].node);
    const listed = linked.slice(0, LISTED_NEIGHBOURS);
    const { degree } = nodes[at];
    return [
      note(counted(degree, "link"), degree > 0 && [degree > listed.length ? ", such as " : ": ", nodeLinks(listed)]),
      Object.entries(results).map(([key, job]) => job && section(key, job, ABOUT[key]?.({ graph, job, node }))),
    ];
  });
}

/** @param {ViewProps} props */
export function NodePanel(props) {
  const { graph } = props;
  const results = resultsOf(props);
  const { node, login, visitor, new: asked } = usePlace();
  const question = questionIn(asked);
  const inferring = Object.entries(results).filter(([key]) => key in INFERRED);
  const name = question?.node ?? login ?? visitor ?? node;

  // Follow a choice with the focus, which on a phone also brings the answer on screen.
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const shownName = useRef(name);
  useEffect(() => {
    if (shownName.current !== name) heading.current?.focus();
    shownName.current = name;
  }, [name]);

  function details() {
    if (question) return inferring.map(([key, job]) => job && section(key, job, inferred(job, question)));
    if (!login && !visitor) return node && h(KnownNode, { graph, node, results });
    const call = GET("/visitors", { job: results.stitch?.id, graph: graph.id, login, id: visitor, times: true });
    return answer(call, (reply) => visitorOf(reply, false));
  }

  const title = html`<div class="row heading">
    <h2 class="id" tabindex="-1" ref=${heading}>${name}</h2>
    <button type="button" class="link" onClick=${() => go(only({}))}>Close</button>
  </div>`;
  return html`<section class="panel node" aria-label="Node">
    ${h(Search, { graph, hasVisitors: Boolean(results.stitch) })}
    ${inferring.length > 0 && !graph.sessions && h(NewcomerForm, { graph, question })}
    ${name ? [title, details()] : note("Search, or choose from a list or a picture, to see all that is known of one.")}
  </section>`;
}
