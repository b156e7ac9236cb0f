// Lists that the service gives a page at a time, fetched whole.

import { send } from "./api.js";
import { useReply } from "./hooks.js";
import { useMemo, useState } from "./html.js";

/** @template Item @typedef {{items: Item[], next: string | null}} Page */

/** The most that the service gives at once. Pass it as `limit`. */
export const PAGE = 1000;
const BUSY_MILLISECONDS = 500;
const TIMEOUT_MILLISECONDS = 60_000;
const IDLE_MILLISECONDS = 10_000; // others may add to a list too

/** @template Item @param {Call<Page<Item>>} call @param {AbortSignal} stop @returns {Promise<Page<Item>>} */
async function everyPage(call, stop) {
  // A connection that dies without a word would otherwise leave a job running for ever on screen.
  const signal = AbortSignal.any([stop, AbortSignal.timeout(TIMEOUT_MILLISECONDS)]);
  let { items, next } = await send(call, signal);
  while (next !== null) {
    const page = await send({ ...call, address: `${call.address}&cursor=${encodeURIComponent(next)}` }, signal);
    items = items.concat(page.items);
    next = page.next;
  }
  return { items, next };
}

/**
 * @template {{id?: string, name?: string}} Item
 * @param {Call<Page<Item>> | false} call
 * @param {(item: Item) => boolean} [isChanging] The list is fetched often while this holds for any item.
 */
export function useList(call, isChanging = () => false) {
  const asked = useReply(call, {
    sender: everyPage,
    again: ({ items }) => (items.some(isChanging) ? BUSY_MILLISECONDS : IDLE_MILLISECONDS),
  });
  const [gone, setGone] = useState(/** @type {string[]} */ ([]));
  const items = useMemo(
    () => asked.data?.items.filter((item) => !gone.includes(item.id ?? "")) ?? [],
    [asked.data, gone],
  );

  /** Drops a deleted item at once, so that nothing leads back to it while the list is on its way. @param {{id: string}} item */
  function forget({ id }) {
    setGone([...gone, id]);
    asked.refresh();
  }
  return { ...asked, items, forget };
}
