// What the page calls a graph.

/** Versions share a name. @param {Graph} graph */
export const graphInWords = ({ name, version }) => (version > 1 ? `${name} (version ${version})` : name);
