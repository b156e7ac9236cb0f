// What each baseline does, where its name does not say.

import { capitalised, words } from "../../core/format.js";

/** @param {string} name */
export const baselineTitle = (name) =>
  ({ adamic_adar: "Adamic–Adar", neighbours_vote: "Neighbours' vote" })[name] ?? capitalised(words(name));

/** @type {Partial<Record<string, string>>} */
export const BASELINES = {
  adamic_adar: "Shared neighbours; rare ones count for more",
  common_neighbours: "How many neighbours the two share",
  commonest_class: "The same answer for every node",
  degree: "Only a node's number of links",
  degree_product: "Pairs of well-linked nodes first",
  embedding_cosine: "How alike the two vectors are",
  item_similarity: "Items like those that the user has",
  item_to_item: "Items that share users with the user's",
  near_examples: "Nodes few links away from an example",
  neighbours_vote: "The labels of a node's neighbours",
  oddness: "The anomaly score with no examples",
  past_partners: "Those that it met lately",
  past_targets: "Those that it linked to lately",
  popularity: "The nodes with most links",
  recent_popularity: "The nodes that gained most links lately",
  recent_three_step_paths: "Three-step paths that end in a recent link",
  three_step_paths: "How many three-step paths join the two",
  very_recent_popularity: "Recent popularity, over a shorter time",
};
