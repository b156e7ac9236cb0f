// Small pictures of graphlets, and of a node's place in one.

import { html } from "../core/html.js";

/** Each graphlet's nodes as "x,y", and its edges as pairs of positions among them. */
const SHAPES = {
  edge: ["10,20 38,20", "01"],
  wedge: ["8,32 24,8 40,32", "01 12"],
  triangle: ["8,33 24,7 40,33", "01 12 20"],
  path: ["6,30 18,10 30,30 42,10", "01 12 23"],
  star: ["24,23 24,5 8,34 40,34", "01 02 03"],
  cycle: ["11,7 37,7 37,33 11,33", "01 12 23 30"],
  paw: ["43,20 26,20 6,7 6,33", "01 12 23 31"],
  diamond: ["5,20 24,6 43,20 24,34", "01 12 23 30 13"],
  clique: ["11,7 37,7 37,33 11,33", "01 12 23 30 02 13"],
};

/** @typedef {keyof typeof SHAPES} Graphlet */

/** In the words of the service's own sentences. @type {Partial<Record<string, string>>} */
export const GRAPHLET_NAMES = {
  edge: "links",
  wedge: "two-step paths",
  triangle: "triangles",
  path: "three-step paths",
  star: "stars",
  cycle: "squares",
  paw: "tailed triangles",
  diamond: "diamonds",
  clique: "four-cliques",
};

/** @type {Partial<Record<string, [Graphlet, number, string]>>} Each orbit's graphlet, node and name. */
const ORBITS = {
  degree: ["edge", 0, "links"],
  wedge_end: ["wedge", 0, "end of a two-step path"],
  wedge_center: ["wedge", 1, "between an unlinked pair"],
  triangle: ["triangle", 1, "in a triangle"],
  path_end: ["path", 0, "end of a three-step path"],
  path_middle: ["path", 1, "inside a three-step path"],
  star_leaf: ["star", 1, "leaf of a star"],
  star_center: ["star", 0, "centre of a star"],
  cycle: ["cycle", 0, "in a square"],
  paw_tail: ["paw", 0, "hanging off a triangle"],
  paw_base: ["paw", 2, "far side of a tailed triangle"],
  paw_center: ["paw", 1, "holding a triangle's tail"],
  diamond_rim: ["diamond", 0, "tip of a diamond"],
  diamond_chord: ["diamond", 1, "spine of a diamond"],
  clique: ["clique", 0, "in a four-clique"],
};

export const NODE_ORBITS = Object.keys(ORBITS);

/** Undefined for a trait that has no shape, such as a strength. @param {string} orbit */
export const orbitName = (orbit) => ORBITS[orbit]?.[2];

/** The filled dot is the node that is being described. @param {string} orbit */
export function orbitPicture(orbit) {
  const found = ORBITS[orbit];
  return found && graphletPicture(found[0], found[1]);
}

/** @param {string} graphlet @param {number} [marked] */
export function graphletPicture(graphlet, marked) {
  const [nodes, edges] = SHAPES[/** @type {Graphlet} */ (graphlet)].map((text) => text.split(" "));
  const lines = edges.map(([from, to]) => `M${nodes[Number(from)]}L${nodes[Number(to)]}`);
  const dots = nodes.map((node, position) => {
    const [x, y] = node.split(",");
    return html`<circle cx=${x} cy=${y} r="4" class=${position === marked ? "marked" : null} />`;
  });
  return html`<svg class="motif" viewBox="0 0 48 40" aria-hidden="true"><path d=${lines.join("")} />${dots}</svg>`;
}
