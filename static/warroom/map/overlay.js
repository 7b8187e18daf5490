/**
 * Keep a drawing in map units over the terrain. While the map zooms it is only stretched, which
 * costs nothing however many counters it holds; it is drawn sharp again when the zoom ends.
 * @param {L.Map} map @param {SVGSVGElement} drawing @param {import("../types.js").Layout} layout
 */
export function overlay(map, drawing, { width, height }) {
  const corner = L.latLng(0, 0);
  const holder = L.DomUtil.create(
    "div",
    "overlay leaflet-zoom-animated",
    map.getPane("overlayPane"),
  );
  holder.append(drawing);
  drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  let drawnAt = 0;

  /** @param {L.Point} origin @param {number} zoom */
  const place = (origin, zoom) => L.DomUtil.setTransform(holder, origin, 2 ** (zoom - drawnAt));
  const follow = () => place(map.latLngToLayerPoint(corner), map.getZoom());

  map.on("zoom", follow);
  map.on("zoomanim", ({ center, zoom }) => {
    const onScreen = map.getSize().divideBy(2).subtract(map.project(center, zoom));
    place(map.containerPointToLayerPoint(onScreen).round(), zoom);
  });
  map.on("zoomend viewreset", () => {
    drawnAt = map.getZoom();
    drawing.setAttribute("width", `${width * 2 ** drawnAt}`);
    drawing.setAttribute("height", `${height * 2 ** drawnAt}`);
    follow();
  });
}
