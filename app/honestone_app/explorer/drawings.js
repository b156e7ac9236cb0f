// Little pictures of motifs and walks, and the colours of roles.

import { element } from "./dom.js";

// Each orbit's graphlet, as edges among places on a ring. Place 0 is the node that is being described.
const ORBITS = {
  degree: "01",
  wedge_end: "01 12",
  wedge_center: "01 02",
  triangle: "01 12 20",
  path_end: "01 12 23",
  path_middle: "10 03 32",
  star_leaf: "20 21 23",
  star_center: "01 02 03",
  cycle: "01 12 23 30",
  paw_tail: "01 12 23 31",
  paw_base: "01 12 20 23",
  paw_center: "01 12 20 03",
  diamond_rim: "01 12 23 30 13",
  diamond_chord: "01 12 23 30 02",
  clique: "01 12 23 30 02 13",
};

export function colourOf(role) {
  if (role == null) return "#8792a2";
  return d3.schemeObservable10[role] ?? d3.interpolateSinebow((role * 0.382) % 1);
}

export function dot(role) {
  const made = element("span", { class: "dot" });
  made.style.background = colourOf(role);
  return made;
}

/** Nothing for a trait that has no shape, such as a strength. */
export function motif(orbit, ...caption) {
  return ORBITS[orbit] && drawing(ORBITS[orbit].split(" ").map((edge) => [...edge].map(Number)), caption);
}

/** An anonymous walk, such as 1-2-1-3, as the nodes and edges that it passes. */
export function walk(spelled, ...caption) {
  return drawing(d3.pairs(spelled.split("-").map((place) => place - 1)), caption, spelled);
}

function drawing(edges, caption, title) {
  const count = 1 + (d3.max(edges.flat()) ?? 0);
  const places = d3.range(count).map((place) => d3.pointRadial((2 * Math.PI * place) / count, 19));
  const svg = d3.create("svg").attr("class", "drawing").attr("viewBox", "-25 -25 50 50");
  svg.append("path").attr("d", edges.map(([from, to]) => `M${places[from]}L${places[to]}`).join(""));
  svg
    .selectAll("circle")
    .data(places)
    .join("circle")
    .attr("transform", (place) => `translate(${place})`)
    .attr("r", count > 6 ? 3 : 4)
    .classed("own", (_, place) => place === 0);
  return element("figure", { title }, svg.node(), element("figcaption", {}, caption));
}
