// The map of an embedding, and the drawing of a graph. The service samples both, so neither grows with the graph.

import { get } from "./api.js";
import { element, figure, guarded, note } from "./dom.js";
import { colourOf } from "./drawings.js";

const SIZE = 400;
const MARGIN = 12;
const LAYOUT_STEPS = 200;

export async function map({ graph, results, choose, node }) {
  if (!results.embed) return [];
  const { points, whole } = await get(`jobs/${results.embed.id}/map`, { roles: results.roles?.id });
  const shown = whole ? "Every node" : `${figure(points.length)} of ${figure(graph.nodes)} nodes`;
  return [
    element("h2", {}, "Map"),
    picture(points, [], choose, node),
    note(`${shown}, on the two main axes of ${results.embed.params.method}. Equal vectors share a dot.`),
  ];
}

export async function network({ graph, results, choose, node }) {
  const query = { around: node, roles: results.roles?.id };
  const { nodes, edges, whole } = await get(`graphs/${graph.id}/subgraph`, query);
  const links = edges.map(([source, target]) => ({ source, target }));
  d3.forceSimulation(nodes)
    .force("links", d3.forceLink(links).distance(16))
    .force("charge", d3.forceManyBody().strength(-30))
    .force("x", d3.forceX().strength(0.05))
    .force("y", d3.forceY().strength(0.05))
    .stop()
    .tick(LAYOUT_STEPS);
  return [
    element("h2", {}, whole ? "Graph" : `Around ${nodes[0].node}`),
    picture(nodes, links, choose, node),
    note(whole ? "Click a node; scroll to zoom." : `A sample of ${nodes.length} nodes within three steps.`),
  ];
}

export function highlight(chosen, within = d3) {
  within.selectAll(".picture circle").classed("chosen", ({ node }) => node === chosen).filter(".chosen").raise();
}

function picture(nodes, links, choose, chosen) {
  const [x, y] = ["x", "y"].map((axis) => d3.scaleLinear(d3.extent(nodes, (own) => own[axis]), [MARGIN, SIZE - MARGIN]));
  const largest = nodes.length > 500 ? 5 : 8;
  const radius = d3.scaleSqrt([0, d3.max(nodes, ({ degree }) => degree) || 1], [largest / 3, largest]);
  const svg = d3.create("svg").attr("class", "picture").attr("viewBox", [0, 0, SIZE, SIZE]);
  const layer = svg.append("g");
  const place = (own) => [x(own.x), y(own.y)];
  layer.append("path").attr("d", links.map(({ source, target }) => `M${place(source)}L${place(target)}`).join(""));

  const circles = layer
    .selectAll("circle")
    .data(nodes)
    .join("circle")
    .attr("transform", (own) => `translate(${place(own)})`)
    .attr("r", ({ degree }) => radius(degree))
    .attr("fill", ({ role }) => colourOf(role))
    .on("click", guarded((_, { node }) => choose(node)));
  circles.append("title").text(({ node, degree }) => `${node}\n${figure(degree)} links`);

  const zoomed = ({ transform }) => {
    layer.attr("transform", transform);
    circles.attr("r", ({ degree }) => radius(degree) / transform.k ** 0.75);
  };
  highlight(chosen, svg);
  return svg.call(d3.zoom().scaleExtent([1, 200]).on("zoom", zoomed)).node();
}
