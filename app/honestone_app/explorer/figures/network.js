// Places for the nodes of a drawing, and which of their links to draw.

/** @typedef {[number, number]} Link Two positions among the nodes. */

const LAYOUT_STEPS = 250;
const MAX_LINKS_PER_NODE = 3.5; // a denser drawing is a blot
const FEW_LINKS = 150;
const KEPT_PER_NODE = 2;

/** @param {number} nodeCount @param {Link[]} links */
function neighbourSets(nodeCount, links) {
  const neighbours = Array.from({ length: nodeCount }, (_, node) => new Set([node]));
  for (const [one, other] of links) {
    neighbours[one].add(other);
    neighbours[other].add(one);
  }
  return neighbours;
}

/** @param {number} nodeCount @param {number} linkCount */
export const isDense = (nodeCount, linkCount) => linkCount > Math.max(MAX_LINKS_PER_NODE * nodeCount, FEW_LINKS);

/**
 * All the links if they are few. Otherwise the closest, whose ends share most of their neighbours: a few for each node,
 * and enough to keep connected what is connected.
 * @param {number} nodeCount @param {Link[]} links @param {number} [centre] A node that keeps all its links.
 */
export function legibleLinks(nodeCount, links, centre) {
  if (!isDense(nodeCount, links.length)) return links;
  const neighbours = neighbourSets(nodeCount, links);
  const overlap = (/** @type {Link} */ [one, other]) => {
    const shared = d3.sum(neighbours[one], (node) => Number(neighbours[other].has(node)));
    return shared / (neighbours[one].size + neighbours[other].size - shared);
  };
  const overlaps = new Map(links.map((link) => [link, overlap(link)]));
  const closestFirst = d3.sort(links, (link) => -(overlaps.get(link) ?? 0));

  const met = new Uint32Array(nodeCount);
  let parts = d3.range(nodeCount);
  const kept = [];
  for (const link of closestFirst) {
    const [part, otherPart] = link.map((end) => parts[end]);
    const isAmongClosest = link.some((end) => met[end] < KEPT_PER_NODE);
    if (isAmongClosest || part !== otherPart || link.includes(centre ?? -1)) kept.push(link);
    if (part !== otherPart) parts = parts.map((own) => (own === otherPart ? part : own));
    for (const end of link) met[end]++;
  }
  return kept;
}

/** The same links always give the same places. @param {number} nodeCount @param {Link[]} links */
export function layOut(nodeCount, links) {
  const places = Array.from({ length: nodeCount }, () => ({ x: Number.NaN, y: Number.NaN }));
  const springs = links.map(([source, target]) => ({ source, target }));
  d3.forceSimulation(places)
    .force("links", d3.forceLink(springs).distance(18))
    .force("charge", d3.forceManyBody().strength(-45))
    .force("x", d3.forceX().strength(0.07))
    .force("y", d3.forceY().strength(0.07))
    .stop()
    .tick(LAYOUT_STEPS);
  return places;
}
