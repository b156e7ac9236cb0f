// The service, as the page sees it. GET, POST, PUT and DELETE describe a request, and `send` makes it.

import { bearer, key, keyRefused } from "./key.js";

/** Relative to this file, so the page also works under a proxy's prefix. */
const ROOT = new URL("../../", import.meta.url);

export class Refusal extends Error {
  /** @param {number} status 0 if there was no reply. @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  /** Whether the same request may succeed in a moment. */
  get isPassing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/** Fills the route's {names}, and puts the other parameters in the query. @param {string} route @param {unknown} given */
function addressOf(route, given) {
  const query = new URLSearchParams();
  let path = route.slice(1);
  for (const [name, value] of Object.entries(given ?? {})) {
    if (route.includes(`{${name}}`)) path = path.replace(`{${name}}`, () => encodeURIComponent(value));
    else for (const item of [value ?? []].flat()) query.append(name, item);
  }
  return query.size ? `${path}?${query}` : path;
}

/** @template {Route<"get">} R
 * @param {R} route @param {ParametersOf<R, "get">} [parameters] @returns {Call<ReplyOf<R, "get">>} */
export const GET = (route, parameters) => ({ method: "GET", address: addressOf(route, parameters) });

/** @template {Route<"post">} R
 * @param {R} route @param {BodyOf<R, "post"> | FormData} [body] @param {ParametersOf<R, "post">} [parameters]
 * @returns {Call<ReplyOf<R, "post">>} */
export const POST = (route, body, parameters) => ({ method: "POST", address: addressOf(route, parameters), body });

/** @template {Route<"put">} R
 * @param {R} route @param {BodyOf<R, "put">} body @param {ParametersOf<R, "put">} parameters
 * @returns {Call<ReplyOf<R, "put">>} */
export const PUT = (route, body, parameters) => ({ method: "PUT", address: addressOf(route, parameters), body });

/** @template {Route<"delete">} R @param {R} route @param {ParametersOf<R, "delete">} parameters @returns {Call<void>} */
export const DELETE = (route, parameters) => ({ method: "DELETE", address: addressOf(route, parameters) });

/** @param {Call} call */
export const urlOf = (call) => new URL(call.address, ROOT).href;

/** The reply, unread. Throws a `Refusal` unless it is a success. @param {Call} call @param {AbortSignal} [signal] */
export async function respond(call, signal) {
  const secret = key.get();
  const headers = new Headers(call.headers);
  if (secret !== null) headers.set("Authorization", bearer(secret));
  const isJson = call.body !== undefined && !(call.body instanceof FormData);
  if (isJson) headers.set("Content-Type", "application/json");
  const body = isJson ? JSON.stringify(call.body) : /** @type {FormData | undefined} */ (call.body);

  const reply = await fetch(urlOf(call), { method: call.method, headers, body, signal }).catch(unreachable);
  if (reply.ok) return reply;
  if (reply.status === 401 && secret === key.get()) keyRefused.set(true);
  const problem = await reply.json().catch(() => ({}));
  throw new Refusal(reply.status, problem.detail ?? `The service answered ${reply.status}.`);
}

/** @template Reply @param {Call<Reply>} call @param {AbortSignal} [signal] @returns {Promise<Reply>} */
export async function send(call, signal) {
  const reply = await respond(call, signal);
  return reply.status === 204 ? /** @type {Reply} */ (undefined) : reply.json().catch(unreachable);
}

/** @returns {never} */
function unreachable() {
  throw new Refusal(0, "The service cannot be reached.");
}
