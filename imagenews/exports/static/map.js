// What a page adds to folium's map: markers with their words, and a base map that needs no network.
const MAP_DATA = JSON.parse(document.getElementById("map-data").textContent);
const STREET_ZOOM = 13;
const OUTLINE_ZOOM = 9;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function storyMarker([lat, lon, title, place, link, picture]) {
  return L.marker([lat, lon], { title, alt: title || place }).bindPopup(() => {
    const heading = element(link ? "a" : "strong", title);
    if (link) heading.href = link;
    const popup = document.createElement("div");
    if (picture) popup.append(Object.assign(new Image(), { src: picture, alt: "" }));
    popup.append(heading, element("p", place));
    return popup;
  }, { minWidth: picture ? 200 : 50 });
}

// OUTLINES is TopoJSON: a ring lists arcs, each a run of steps on a grid, and ~n is arc n backwards.
function ringPoints(ring) {
  const { arcs, scale, translate } = OUTLINES;
  const points = ring.flatMap((index) => {
    let x = 0, y = 0;
    const arc = arcs[index < 0 ? ~index : index].map(([dx, dy]) => [
      (y += dy) * scale[1] + translate[1],
      (x += dx) * scale[0] + translate[0],
    ]);
    return index < 0 ? arc.reverse() : arc;
  });
  // Keep a ring that crosses the date line in one piece, and close one that circles the pole.
  points.forEach((point, at) => { if (at) point[1] += 360 * Math.round((points[at - 1][1] - point[1]) / 360); });
  const first = points[0], last = points.at(-1);
  return Math.abs(last[1] - first[1]) > 180 ? [...points, [-90, last[1]], [-90, first[1]]] : points;
}

function showOutlines(map) {
  const style = { color: "#9aa5a8", weight: 1, fillColor: "#f4f0e4", fillOpacity: 1, interactive: false };
  const waiting = new Set(OUTLINES.polygons.flatMap((polygon) => {
    const rings = polygon.map(ringPoints);
    const box = L.latLngBounds(rings[0]);
    return [-360, 0, 360].map((shift) => ({
      rings, shift, box: L.latLngBounds([box.getSouth(), box.getWest() + shift], [box.getNorth(), box.getEast() + shift]),
    }));
  }));
  const labels = L.layerGroup().addTo(map);

  function draw() {
    const view = map.getBounds().pad(0.2);
    for (const land of waiting) {
      if (!view.intersects(land.box)) continue;
      waiting.delete(land);
      L.polygon(land.rings.map((ring) => ring.map(([lat, lon]) => [lat, lon + land.shift])), style).addTo(map);
    }
    labels.clearLayers();
    const taken = [];
    for (const [name, lat, lon] of MAP_DATA.towns) {
      const spot = [lat, lon + 360 * Math.round((map.getCenter().lng - lon) / 360)];
      const corner = map.latLngToLayerPoint(spot);
      const room = L.bounds(corner.subtract([8, 9]), corner.add([7 * name.length + 14, 9]));
      if (!view.contains(spot) || taken.some((other) => other.intersects(room))) continue;
      taken.push(room);
      const icon = L.divIcon({ className: "town", html: element("span", name), iconSize: [5, 5] });
      L.marker(spot, { icon, interactive: false, keyboard: false, pane: "overlayPane", zIndexOffset: 1000 }).addTo(labels);
    }
  }
  map.attributionControl.addAttribution("Natural Earth, GeoNames");
  map.fitBounds(MAP_DATA.bounds, { maxZoom: OUTLINE_ZOOM, padding: [45, 45], animate: false }).on("moveend", draw);
  draw();
}

function loadOutlines(map, assets) {
  document.head.append(Object.assign(document.createElement("script"), {
    src: `${assets}/outlines.js`,
    onload: () => showOutlines(map),
  }));
}

function finishMap(map, assets) {
  window.storyMap = map;
  L.markerClusterGroup({ maxClusterRadius: 45 }).addLayers(MAP_DATA.markers.map(storyMarker)).addTo(map);
  map.fitBounds(MAP_DATA.bounds, { maxZoom: MAP_DATA.markers.length ? STREET_ZOOM : OUTLINE_ZOOM, padding: [45, 45], animate: false });
  // OpenStreetMap refuses requests with no Referer, which is all that a page opened from disk can send.
  const served = location.protocol.startsWith("http");
  const url = MAP_DATA.tiles ?? (served ? "https://tile.openstreetmap.org/{z}/{x}/{y}.png" : "none");
  if (url === "none") return loadOutlines(map, assets);
  const attribution = '&copy; <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors';
  const tiles = L.tileLayer(url, { attribution, referrerPolicy: "origin" }).addTo(map);
  const giveUp = () => { if (map.hasLayer(tiles)) { tiles.remove(); loadOutlines(map, assets); } };
  const slow = setTimeout(giveUp, 6000);
  tiles.once("tileerror", () => setTimeout(giveUp)).once("tileload", () => clearTimeout(slow));
}
