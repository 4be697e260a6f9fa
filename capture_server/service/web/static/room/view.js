// A 3D view of a room that the reader can turn, zoom and move. Its axes are the floor plan's, with z up.

import {
  ColorManagement,
  LinearSRGBColorSpace,
  OrbitControls,
  PerspectiveCamera,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "../vendor/three.js";

const FIELD_OF_VIEW_DEG = 45;
/** From the room's middle to the camera: from the south, a little to the east, and well above the walls. */
const FIRST_DIRECTION = new Vector3(0.28, -0.51, 0.81);
const KEY_TURN_RAD = 0.15;
const KEY_TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Nothing is lit, so colours go to the screen as they were stored. Made linear in 8 bits, dark ones would band.
ColorManagement.enabled = false;

export class View {
  scene = new Scene();
  camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.05, 1000);
  #isDue = false;

  /** `sizeM` is the floor plan's width and length. */
  constructor(element, sizeM) {
    this.canvas = element.querySelector("canvas");
    const context = this.canvas.getContext("webgl2", { alpha: true, antialias: true });
    if (!context) throw new Error("This browser has no WebGL 2. The session's floor plan shows the cameras too.");
    this.renderer = new WebGLRenderer({ canvas: this.canvas, context, alpha: true });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.localClippingEnabled = true;

    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, this.canvas);
    Object.assign(this.controls, { minDistance: 0.3, maxDistance: 500 });
    this.controls.addEventListener("change", () => this.redraw());
    this.#fit(element);
    this.#frame(sizeM);

    new ResizeObserver(() => this.#fit(element)).observe(element);
    element.addEventListener("keydown", (event) => this.#turnByKey(event));
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
  }

  /** It draws only when something has changed, to spare a phone's battery. */
  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.renderer.render(this.scene, this.camera);
    });
  }

  /** In CSS pixels from the canvas's top left corner, or null for a point behind the camera. */
  onScreen(point) {
    const { x, y, z } = point.clone().project(this.camera);
    if (Math.abs(z) > 1) return null;
    return new Vector2(((1 + x) * this.canvas.clientWidth) / 2, ((1 - y) * this.canvas.clientHeight) / 2);
  }

  #fit({ clientWidth, clientHeight }) {
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, devicePixelRatio);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  /** Backs away until the floor's diagonal fits across the view. */
  #frame([widthM, lengthM]) {
    const halfViewAtOneMetre = Math.tan((FIELD_OF_VIEW_DEG * Math.PI) / 360) * Math.min(this.camera.aspect, 1.1);
    const distanceM = Math.hypot(widthM, lengthM) / 2 / halfViewAtOneMetre;
    this.controls.target.set(widthM / 2, lengthM / 2, 0.3);
    this.camera.position.copy(this.controls.target).addScaledVector(FIRST_DIRECTION, distanceM);
    this.controls.update();
  }

  #turnByKey(event) {
    if (!(event.key in KEY_TURNS)) return;
    event.preventDefault();
    const [left, up] = KEY_TURNS[event.key];
    this.controls.rotateLeft(left * KEY_TURN_RAD);
    this.controls.rotateUp(up * KEY_TURN_RAD);
  }
}
