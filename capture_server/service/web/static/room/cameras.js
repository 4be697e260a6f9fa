// The stations, the photos and the phone's path. They are drawn over the scan, so that no wall hides one.

import {
  CanvasTexture,
  Group,
  LineMaterial,
  LineSegments2,
  LineSegmentsGeometry,
  Sprite,
  SpriteMaterial,
  Vector3,
} from "../vendor/three.js";
import { matrixOf } from "./scan.js";

const COLOURS = { photo: "#0b7a75", track: "#1f5fbf", flagged: "#c2420a", station: "#1b2330", halo: "#ffffff" };
const ON_TOP = { depthTest: false, depthWrite: false, transparent: true };
/** A photo's pyramid in its camera's frame, in metres: the apex, and then the corners. */
const PYRAMID = [
  [0, 0, 0],
  [-0.1, -0.07, 0.14],
  [0.1, -0.07, 0.14],
  [0.1, 0.07, 0.14],
  [-0.1, 0.07, 0.14],
];
/** Pairs of the pyramid's points. */
const PYRAMID_EDGES = [0, 1, 0, 2, 0, 3, 0, 4, 1, 2, 2, 3, 3, 4, 4, 1];
const DISC_PX = 64;
/** As an angle in radians, so about 20 pixels at any distance. */
const DISC_SIZE = 0.03;

/** `ends` holds two points for each line. */
function lines(ends, color, linewidth, dashed = false) {
  const geometry = new LineSegmentsGeometry().setPositions(ends.flatMap((end) => end.toArray()));
  const material = new LineMaterial({ color, linewidth, dashed, dashSize: 0.04, gapSize: 0.03, ...ON_TOP });
  return new LineSegments2(geometry, material).computeLineDistances();
}

function disc(position, colour, label) {
  const canvas = Object.assign(document.createElement("canvas"), { width: DISC_PX, height: DISC_PX });
  const pen = canvas.getContext("2d");
  const middle = DISC_PX / 2;
  pen.fillStyle = colour;
  pen.arc(middle, middle, middle - 1, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { fillStyle: "#fff", font: "bold 40px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(label, middle, middle + 3);
  const sprite = new Sprite(new SpriteMaterial({ map: new CanvasTexture(canvas), sizeAttenuation: false, ...ON_TOP }));
  sprite.position.copy(position);
  sprite.scale.setScalar(DISC_SIZE);
  return sprite;
}

/** Gives the `object` to draw, and the `links`: each a `title`, a `url`, and the `points` that lead there. */
export function drawCameras(layout) {
  const tracks = layout.tracks.map((track) => ({ ...track, points: track.points.map((xyz) => new Vector3(...xyz)) }));
  const photos = layout.photos.map((photo) => {
    const planFromCam = matrixOf(photo.pose);
    return { ...photo, points: PYRAMID.map((xyz) => new Vector3(...xyz).applyMatrix4(planFromCam)) };
  });
  const placed = (shots) => shots.filter((shot) => shot.ok);
  const flagged = (shots) => shots.filter((shot) => !shot.ok);
  const steps = ({ points }) => points.slice(1).flatMap((point, index) => [points[index], point]);
  const edges = ({ points }) => PYRAMID_EDGES.map((index) => points[index]);

  const strokes = [
    [placed(tracks).flatMap(steps), COLOURS.track, 3],
    [flagged(tracks).flatMap(steps), COLOURS.flagged, 7, true],
    [photos.flatMap(edges), COLOURS.halo, 4],
    [placed(photos).flatMap(edges), COLOURS.photo, 2],
    [flagged(photos).flatMap(edges), COLOURS.flagged, 2],
  ];
  const backToFront = [
    ...strokes.filter(([ends]) => ends.length).map((stroke) => lines(...stroke)),
    ...flagged(photos).map((photo) => disc(photo.points[0], COLOURS.flagged, "!")),
    ...layout.stations.map((xyz, index) => disc(new Vector3(...xyz), COLOURS.station, index + 1)),
  ];
  const object = new Group();
  for (const [renderOrder, layer] of backToFront.entries()) object.add(Object.assign(layer, { renderOrder }));
  return { object, links: [...tracks, ...photos] };
}
