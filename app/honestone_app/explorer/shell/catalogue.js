// The graphs and the aliases that the key can see.

import { GET } from "../core/api.js";
import { PAGE, useList } from "../core/lists.js";

/** @typedef {ReturnType<typeof useCatalogue>} Catalogue */

export function useCatalogue() {
  const graphs = useList(GET("/graphs", { limit: PAGE }), ({ status }) => status === "loading");
  const aliases = useList(GET("/aliases", { limit: PAGE }));
  return {
    graphs: graphs.items,
    aliases: aliases.items,
    isLoaded: graphs.data !== undefined,
    error: graphs.error,
    forget: graphs.forget,
    refresh() {
      graphs.refresh();
      aliases.refresh();
    },
  };
}
