// Requests that make something, sent so that a double click or a retry makes only one.

import { Refusal, send } from "./api.js";

/** For this long after its reply, the same request is taken for a slip of the finger. */
const REPEAT_MILLISECONDS = 1500;

/** Idempotency keys, by what they were sent with. @type {Map<string, string>} */
const keys = new Map();

/** `randomUUID` is absent from a page that is served by plain HTTP. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @template Reply @param {Call<Reply>} call @param {string} [occasion] Tells apart equal requests that are both meant. */
export async function sendOnce(call, occasion = "") {
  const content = JSON.stringify([call, occasion]);
  const key = keys.get(content) ?? newKey();
  keys.set(content, key);
  try {
    const reply = await send({ ...call, headers: { ...call.headers, "Idempotency-Key": key } });
    setTimeout(() => keys.get(content) === key && keys.delete(content), REPEAT_MILLISECONDS);
    return reply;
  } catch (error) {
    const mayHaveArrived = error instanceof Refusal && error.isPassing;
    if (!mayHaveArrived) keys.delete(content);
    throw error;
  }
}
