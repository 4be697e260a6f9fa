// The scan and the cameras in 3D. A click on a camera opens its image.

import { drawCameras } from "../room/cameras.js";
import { loadScan } from "../room/scan.js";
import { View } from "../room/view.js";
import { Plane, Vector2, Vector3 } from "../vendor/three.js";

/** How near to a camera a click must be, and how far the pointer may move before a click is a drag. */
const REACH_PX = 14;
const DRAG_PX = 5;
const NO_CUT_M = 1e6;

function linkUnder(view, links, { offsetX, offsetY }) {
  const pointer = new Vector2(offsetX, offsetY);
  let nearest = { link: null, awayPx: REACH_PX };
  for (const link of links) {
    for (const point of link.points) {
      const awayPx = view.onScreen(point)?.distanceTo(pointer) ?? Infinity;
      if (awayPx < nearest.awayPx) nearest = { link, awayPx };
    }
  }
  return nearest.link;
}

function followLinks(view, links) {
  const { canvas } = view;
  let pressed = null;
  canvas.addEventListener("pointerdown", (event) => {
    pressed = event.isPrimary ? event : null;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > DRAG_PX) {
      pressed = null;
    }
    const link = event.buttons ? null : linkUnder(view, links, event);
    canvas.title = link?.title ?? "";
    canvas.style.cursor = link ? "pointer" : "";
  });
  canvas.addEventListener("click", (event) => {
    const link = pressed && linkUnder(view, links, event);
    if (link) location.assign(link.url);
  });
}

/** A level plane that follows the slider. What lies above it is not drawn. */
function cutBy(slider, view) {
  const plane = new Plane(new Vector3(0, 0, -1));
  function follow() {
    const isOff = slider.value === slider.max;
    plane.constant = isOff ? NO_CUT_M : slider.valueAsNumber;
    document.querySelector("output").value = isOff ? "no cut" : `${slider.valueAsNumber.toFixed(1)} m`;
    view.redraw();
  }
  slider.addEventListener("input", follow);
  follow();
  return plane;
}

const room = document.querySelector(".room");
const status = room.querySelector("[role=status]");
const layout = JSON.parse(room.dataset.layout);
try {
  const view = new View(room, layout.sizeM);
  const cameras = drawCameras(layout);
  view.scene.add(cameras.object);
  followLinks(view, cameras.links);
  const scan = await loadScan(room.dataset.model, layout, cutBy(document.querySelector("#cut"), view));
  view.scene.add(scan.object);
  view.redraw();
  status.textContent = scan.description;
} catch (error) {
  status.textContent = error.message;
}
