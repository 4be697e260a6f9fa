const FOCAL = 2.4;
const CLICK_PX = 14;
const COLOURS = { photo: "#0b7a75", track: "#1f5fbf", flagged: "#c2420a", station: "#1b2330" };
const room = document.querySelector(".room");
const [scan, overlay] = room.querySelectorAll("canvas");
const pen = overlay.getContext("2d");
const cut = document.querySelector("#cut");
const [width, length] = layout.sizeM;
const orbit = {
  target: [width / 2, length / 2, 0.3],
  turn: 0.5,
  tilt: 0.95,
  distance: FOCAL * Math.hypot(width, length) * Math.max(0.44, (0.5 * room.clientHeight) / room.clientWidth),
};
let paint = null;
let places = [];
let due = false;

function view() {
  const [s, c, rise, flat] = [Math.sin(orbit.turn), Math.cos(orbit.turn), Math.sin(orbit.tilt), Math.cos(orbit.tilt)];
  const axes = [[c, s, 0], [-s * rise, c * rise, flat], [-s * flat, c * flat, -rise]];
  return axes.map((axis, k) => [...axis, (k === 2) * orbit.distance - axis.reduce((sum, a, i) => sum + a * orbit.target[i], 0)]);
}

function redraw() {
  if (!due) requestAnimationFrame(draw);
  due = true;
}

// The cameras are drawn flat, over the scan, so that no wall hides one and lines keep their width.
function draw() {
  due = false;
  const [w, h, rows] = [room.clientWidth, room.clientHeight, view()];
  for (const canvas of [scan, overlay]) Object.assign(canvas, { width: w * devicePixelRatio, height: h * devicePixelRatio });
  paint?.(rows, FOCAL, Number(cut.value) === Number(cut.max) ? Infinity : Number(cut.value));
  const onScreen = (point) => {
    const [x, y, z] = transformed(rows, point);
    return z > 0.1 ? [w / 2 + (x * FOCAL * h) / 2 / z, h / 2 - (y * FOCAL * h) / 2 / z] : [NaN, NaN];
  };
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { lineJoin: "round", font: "bold 12px sans-serif", textAlign: "center", textBaseline: "middle" });
  places = [];
  for (const track of layout.tracks) {
    const points = track.points.map(onScreen);
    stroke(points, track.ok ? COLOURS.track : COLOURS.flagged, track.ok ? 3 : 7, track.ok ? [] : [4, 3]);
    places.push(...points.map((at) => ({ at, ...track })));
  }
  for (const photo of layout.photos) {
    const [apex, a, b, c, d] = [[0, 0, 0], [-0.1, -0.07, 0.14], [0.1, -0.07, 0.14], [0.1, 0.07, 0.14], [-0.1, 0.07, 0.14]].map(
      (corner) => onScreen(transformed(photo.pose, corner)),
    );
    const outline = [apex, a, b, apex, c, d, apex, a, d, c, b];
    stroke(outline, "#fff", 3.5);
    stroke(outline, photo.ok ? COLOURS.photo : COLOURS.flagged, 1.8);
    if (!photo.ok) disc(apex, COLOURS.flagged, "!");
    places.push(...[apex, a, b, c, d].map((at) => ({ at, ...photo })));
  }
  layout.stations.forEach((station, index) => disc(onScreen(station), COLOURS.station, index + 1));
}

function stroke(points, colour, lineWidth, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth });
  pen.setLineDash(dashes);
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

function disc([x, y], colour, label) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, 10, 0, 2 * Math.PI);
  pen.fill();
  pen.fillStyle = "#fff";
  pen.fillText(label, x, y + 1);
}

function under({ offsetX, offsetY }) {
  const away = ({ at }) => Math.hypot(at[0] - offsetX, at[1] - offsetY);
  return places.filter((place) => away(place) < CLICK_PX).sort((a, b) => away(a) - away(b))[0];
}

function turn(dx, dy) {
  orbit.turn -= dx / 200;
  orbit.tilt = Math.min(Math.max(orbit.tilt + dy / 200, -Math.PI / 2), Math.PI / 2);
  redraw();
}

function shift(dx, dy) {
  const [right, up] = view();
  const metres = (2 * orbit.distance) / FOCAL / room.clientHeight;
  orbit.target = orbit.target.map((value, k) => value + metres * (dy * up[k] - dx * right[k]));
  redraw();
}

function zoom(factor) {
  orbit.distance = Math.min(Math.max(orbit.distance * factor, 0.3), 500);
  redraw();
}

const held = new Map();
let dragged = 0;
overlay.onpointerdown = (event) => {
  overlay.setPointerCapture(event.pointerId);
  if (!held.size) dragged = 0;
  held.set(event.pointerId, event);
};
overlay.onpointerup = overlay.onpointercancel = ({ pointerId }) => held.delete(pointerId);
overlay.onpointermove = (event) => {
  const last = held.get(event.pointerId);
  if (!last) {
    const place = under(event);
    overlay.title = place?.title ?? "";
    overlay.style.cursor = place ? "pointer" : "";
    return;
  }
  held.set(event.pointerId, event);
  const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
  const other = [...held.values()].find((each) => each !== event);
  const spread = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) + 1;
  dragged += Math.hypot(dx, dy);
  if (other) zoom(spread(last) / spread(event));
  if (other || event.shiftKey) shift(dx / held.size, dy / held.size);
  else turn(dx, dy);
};
overlay.onclick = (event) => dragged < 5 && under(event) && location.assign(under(event).url);
overlay.onwheel = (event) => {
  event.preventDefault();
  zoom(Math.exp(event.deltaY / 800));
};
room.onkeydown = (event) => {
  const move = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -30], ArrowDown: [0, 30] }[event.key];
  if (!move) return;
  event.preventDefault();
  turn(...move);
};
cut.oninput = () => {
  document.querySelector("output").value = cut.value === cut.max ? "no cut" : `${Number(cut.value).toFixed(1)} m`;
  redraw();
};
new ResizeObserver(redraw).observe(room);

const status = room.querySelector("[role=status]");
try {
  const response = await fetch(room.dataset.model);
  if (!response.ok) throw await refusal(response);
  const model = readModel(await response.arrayBuffer());
  paint = painterOf(scan, model);
  const [count, kind] = model.corners.length ? [model.corners.length, "triangles"] : [model.xyz.length, "points"];
  status.textContent = `${(count / 3).toLocaleString()} ${kind}`;
  redraw();
} catch (error) {
  status.textContent = error.message;
}
