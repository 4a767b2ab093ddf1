// Four ways to give a place: type it, search for it, drop a pin, or use the device's location.
import { $, api, busy, element } from "./desk.js";

const WAYS = { typed: "typed in", search: "found by search", pin: "pinned on the map", device: "your location now" };

export function placePicker() {
  const field = $("#place"), map = window.storyMap, pinButton = $("#pin");
  let picked = null, marker;

  function pick(place) {
    picked = place;
    field.value = place.name;
    marker?.remove();
    marker = L.marker([place.lat, place.lon], { alt: "The chosen place" }).addTo(map);
    if (place.source !== "pin") map.setView([place.lat, place.lon], Math.max(map.getZoom(), 9));
    $("#places").replaceChildren();
    $("#chosen").textContent = `${place.name}, ${WAYS[place.source]}.`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function pickPoint(lat, lon, source) {
    const typed = `${lat.toFixed(6)},${lon.toFixed(6)}`;
    const [named] = await api("GET", `/places?q=${typed}`).catch(() => []);
    pick({ lat, lon, source, name: named?.name ?? typed });
  }

  async function find() {
    const places = await api("GET", `/places?q=${encodeURIComponent(field.value)}`);
    if (places.length === 1) return pick({ ...places[0], source: /\p{L}{2}/u.test(field.value) ? "search" : "typed" });
    $("#chosen").textContent = places.length ? "Choose one." : "No town has that name. Type all of it, or drop a pin.";
    $("#places").replaceChildren(...places.map((place) => {
      const item = element("li");
      item.append(element("button", { type: "button", textContent: place.name, onclick: () => pick({ ...place, source: "search" }) }));
      return item;
    }));
  }

  async function locate() {
    if (!isSecureContext) throw new Error("A browser gives its location only over HTTPS. Search, or drop a pin.");
    const { coords } = await new Promise((resolve, reject) => {
      const refused = () => reject(new Error("The browser gave no location. Allow it, or search, or drop a pin."));
      navigator.geolocation.getCurrentPosition(resolve, refused, { enableHighAccuracy: true, timeout: 20000 });
    });
    await pickPoint(coords.latitude, coords.longitude, "device");
  }

  function dropPin(point) {
    if (pinButton.ariaPressed !== "true") return;
    const { lat, lng } = point.wrap();
    pickPoint(lat, lng, "pin");
  }

  $("#find-place").onclick = ({ target }) => busy(target, find);
  $("#locate").onclick = ({ target }) => busy(target, locate);
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter") { event.preventDefault(); $("#find-place").click(); }
  });
  field.addEventListener("input", () => {
    if (picked && field.value !== picked.name) { picked = null; marker.remove(); $("#chosen").textContent = ""; }
  });
  pinButton.onclick = () => {
    const on = pinButton.ariaPressed !== "true";
    pinButton.ariaPressed = String(on);
    map.getContainer().classList.toggle("pinning", on);
    $("#chosen").textContent = on ? "Tap the spot on the map. By keyboard: arrow keys, then Enter for its centre." : "";
    if (on) map.getContainer().focus();
  };
  map.on("click", ({ latlng }) => dropPin(latlng));
  map.on("keypress", ({ originalEvent }) => originalEvent.key === "Enter" && dropPin(map.getCenter()));

  return {
    pick,
    picked: () => picked,
    value: () => picked
      ? { place: `${picked.lat.toFixed(6)},${picked.lon.toFixed(6)}`, place_source: picked.source }
      : { place: field.value.trim(), place_source: "typed" },
  };
}
