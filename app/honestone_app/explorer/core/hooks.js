// Requests as component state: `useReply` for what is read, and `useAction` for what the user does.

import { Refusal, send } from "./api.js";
import { useEffect, useRef, useState } from "./html.js";
import { usePlace } from "./place.js";
import { signal } from "./signal.js";

const RETRY_MILLISECONDS = 1000;

/**
 * @template Reply
 * @typedef {object} Asked
 * @property {Call<Reply> | null} call
 * @property {Reply | undefined} data Never that of another call.
 * @property {Error | undefined} error
 * @property {boolean} loading
 * @property {() => void} refresh Asks again, and keeps `data` meanwhile.
 */

/**
 * The reply to a call, which is sent whenever it changes, and again while the service cannot be reached.
 * @template Reply
 * @param {Call<Reply> | null | undefined | false | ""} wanted
 * @param {object} [options]
 * @param {(reply: Reply) => number | false} [options.again] After how many milliseconds to ask again, if at all.
 * @param {number} [options.delay] Milliseconds to wait first, for a call that changes as the user types.
 * @param {(call: Call<Reply>, signal: AbortSignal) => Promise<Reply>} [options.sender]
 * @returns {Asked<Reply>}
 */
export function useReply(wanted, { again, delay = 0, sender = send } = {}) {
  const call = wanted || null;
  const identity = JSON.stringify(call);
  const [round, setRound] = useState(0);
  const [last, setLast] = useState(/** @type {{identity?: string, data?: Reply, error?: Error}} */ ({}));

  useEffect(() => {
    if (!call) return;
    const stop = new AbortController();
    let timer = 0;
    const ask = async () => {
      try {
        const data = await sender(call, stop.signal);
        if (stop.signal.aborted) return;
        // An equal reply changes nothing, so that polling draws no picture again.
        setLast((old) => (JSON.stringify(old) === JSON.stringify({ identity, data }) ? old : { identity, data }));
        const pause = again?.(data) ?? false;
        if (pause !== false) timer = setTimeout(ask, pause);
      } catch (thrown) {
        if (stop.signal.aborted) return;
        const error = /** @type {Error} */ (thrown);
        const isPassing = error instanceof Refusal && error.isPassing;
        setLast((old) => ({ identity, error, data: isPassing && old.identity === identity ? old.data : undefined }));
        if (isPassing) timer = setTimeout(ask, RETRY_MILLISECONDS);
      }
    };
    if (delay) timer = setTimeout(ask, delay);
    else ask();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [identity, round]);

  const { data, error } = last.identity === identity ? last : {};
  const loading = call !== null && last.identity !== identity;
  return { call, data, error, loading, refresh: () => setRound((count) => count + 1) };
}

/** The page shows only the last action's error. @typedef {{owner: object, place: object, error: Error}} Failure */
const failure = signal(/** @type {Failure | null} */ (null));

/**
 * Something that the user does. It is ignored while it is under way. Its error lasts until they do anything else.
 * @template {unknown[]} Given
 * @param {(...given: Given) => Promise<unknown>} action
 */
export function useAction(action) {
  const owner = useRef({ isUnderWay: false, place: {} }).current;
  const [busy, setBusy] = useState(false);
  const failed = failure.use();
  owner.place = usePlace();

  /** @param {Given} given */
  async function run(...given) {
    if (owner.isUnderWay) return;
    owner.isUnderWay = true;
    setBusy(true);
    failure.set(null);
    try {
      await action(...given);
    } catch (error) {
      failure.set({ owner, place: owner.place, error: /** @type {Error} */ (error) });
    }
    owner.isUnderWay = false;
    setBusy(false);
  }
  return { run, busy, error: failed?.owner === owner && failed.place === owner.place ? failed.error : undefined };
}
