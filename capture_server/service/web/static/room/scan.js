// The scan as three.js draws it: the light mesh, or points until there is one.

import { request } from "../api.js";
import { DoubleSide, Matrix4, Mesh, MeshBasicMaterial, PLYLoader, Points, PointsMaterial } from "../vendor/three.js";

/** A point's size as three.js takes it, over the points' spacing. It closes the gaps between them. */
const POINT_SIZE = 4;
const HEADER_BYTES = 1000;

/** From a transform's upper three rows. */
export function matrixOf(rows) {
  return new Matrix4().set(...rows.flat(), 0, 0, 0, 1);
}

/** The vertices are relative to an origin in the PLY's header, since 32 bits cannot hold surveyed coordinates. */
function worldFromModel(ply) {
  const header = new TextDecoder().decode(ply.slice(0, HEADER_BYTES));
  const originM = header.match(/comment origin_m (.*)/)[1].split(" ");
  return new Matrix4().makeTranslation(...originM.map(Number));
}

/** Gives the `object`, less what lies behind the plane `cut`, and a `description` of it. */
export async function loadScan(url, layout, cut) {
  const ply = await (await request(url)).arrayBuffer();
  const geometry = new PLYLoader().parse(ply);
  const look = { vertexColors: true, clippingPlanes: [cut] };
  let object;
  let description;
  if (geometry.index) {
    object = new Mesh(geometry, new MeshBasicMaterial({ ...look, side: DoubleSide }));
    description = `${(geometry.index.count / 3).toLocaleString()} triangles`;
  } else {
    const { count } = geometry.attributes.position;
    const spacingM = Math.sqrt(layout.areaM2 / count);
    object = new Points(geometry, new PointsMaterial({ ...look, size: POINT_SIZE * spacingM }));
    description = `${count.toLocaleString()} points`;
  }
  object.applyMatrix4(matrixOf(layout.planFromWorld).multiply(worldFromModel(ply)));
  return { object, description };
}
