// Zooming that leaves the wheel and one finger to scroll the page.

import { useEffect, useMemo, useRef, useState } from "../core/html.js";

const MAX_ZOOM = 200;

/** @param {number} size Of the square `viewBox`. */
export function useZoom(size) {
  const ref = useRef(/** @type {SVGSVGElement | null} */ (null));
  const [transform, setTransform] = useState(d3.zoomIdentity);
  const svg = () => d3.select(/** @type {Element} */ (ref.current));

  const zoom = useMemo(() => {
    const corners = /** @type {[[number, number], [number, number]]} */ ([
      [0, 0],
      [size, size],
    ]);
    const isMeant = (/** @type {WheelEvent & TouchEvent} */ event) => {
      if (event.type === "wheel") return event.ctrlKey || event.metaKey;
      return event.touches?.length > 1 || d3.zoomTransform(/** @type {Element} */ (ref.current)).k > 1;
    };
    return d3
      .zoom()
      .scaleExtent([1, MAX_ZOOM])
      .extent(corners)
      .translateExtent(corners)
      .filter(isMeant)
      .on("zoom", (event) => setTransform(event.transform));
  }, [size]);
  useEffect(() => void svg().call(zoom), [zoom]);

  /** @param {number} factor @param {[number, number]} [around] */
  const zoomBy = (factor, around) => svg().call(zoom.scaleBy, factor, around);
  return { ref, transform, zoomBy };
}
