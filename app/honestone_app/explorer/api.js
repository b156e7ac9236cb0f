// The service, as the page sees it. Addresses are relative, so the page also works under a proxy's prefix.

export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export const useKey = (key) => sessionStorage.setItem("key", key);
export const hasKey = () => sessionStorage.getItem("key") !== null;

export async function request(method, path, { query = {}, body, headers = {} } = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null));
  if (hasKey()) headers.Authorization = `Bearer ${sessionStorage.getItem("key")}`;
  const reply = await fetch(given.size ? `${path}?${given}` : path, { method, body, headers });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({}));
  throw new Refusal(reply.status, problem.detail ?? `The service answered ${reply.status}.`);
}

export const get = async (path, query) => (await request("GET", path, { query })).json();

export const about = (route, id, query) => get(`${route}/${encodeURIComponent(id)}`, query);

export async function post(path, content) {
  const headers = { "Content-Type": "application/json" };
  return (await request("POST", path, { body: JSON.stringify(content), headers })).json();
}
