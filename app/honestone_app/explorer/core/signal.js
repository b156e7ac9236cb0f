// A value that lives outside the components, and that they can follow.

import { useLayoutEffect, useState } from "./html.js";

/** @template T @param {T} value */
export function signal(value) {
  /** @type {Set<() => void>} */
  const followers = new Set();
  return {
    get: () => value,
    /** @param {T} changed */
    set(changed) {
      value = changed;
      for (const follow of followers) follow();
    },
    /** The value, as a hook: the component is drawn again when it changes. */
    use() {
      const [, setSeen] = useState(() => value);
      useLayoutEffect(() => {
        const follow = () => setSeen(() => value);
        followers.add(follow);
        follow();
        return () => void followers.delete(follow);
      }, []);
      return value;
    },
  };
}
