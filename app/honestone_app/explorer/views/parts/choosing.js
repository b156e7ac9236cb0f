// Links that put a node, or a visitor, in the side panel.

import { html } from "../../core/html.js";
import { linkTo } from "../../core/place.js";

export const SESSION = "session:";

/** The changes of place that choose one thing, and drop what was chosen before.
 * @param {{node?: string, login?: string, visitor?: string, new?: string}} choice */
export const only = (choice) => ({ node: null, login: null, visitor: null, new: null, ...choice });

/** @param {string} node @param {Children} [text] */
export const nodeLink = (node, text = node) => html`<a class="id" href=${linkTo(only({ node }))}>${text}</a>`;

/** @param {string} session @param {Children} [text] */
export const sessionLink = (session, text = session) => nodeLink(SESSION + session, text);

/** @param {Children[]} items */
export const commaSeparated = (items) => items.flatMap((item, position) => (position ? [", ", item] : [item]));

/** @param {string[]} nodes */
export const nodeLinks = (nodes) => commaSeparated(nodes.map((node) => nodeLink(node)));

/** A browser drops the ids "." and ".." from a path. The service ignores a space after an id. @param {string} id */
export const inPath = (id) => (/^\.\.?$/.test(id) ? `${id} ` : id);
