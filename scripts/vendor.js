// Builds static/vendor from the versions in package-lock.json: one module for each library, and their licences.
// With --check it writes nothing, and fails if the files there are not the ones that it would build.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const FOLDER = "capture_server/service/web/static/vendor";
// What the pages use of each library. The rest is left out.
const MODULES = {
  "idiomorph.js": `export { Idiomorph } from "idiomorph";`,
  "tus.js": `export { DefaultHttpStack, Upload } from "tus-js-client/lib/browser/index.js";`,
  "three.js": `
    export {
      CanvasTexture, ColorManagement, DoubleSide, Group, LinearSRGBColorSpace, Matrix4, Mesh, MeshBasicMaterial,
      PerspectiveCamera, Plane, Points, PointsMaterial, Scene, Sprite, SpriteMaterial, Vector2, Vector3, WebGLRenderer,
    } from "three";
    export { OrbitControls } from "three/addons/controls/OrbitControls.js";
    export { LineMaterial } from "three/addons/lines/LineMaterial.js";
    export { LineSegments2 } from "three/addons/lines/LineSegments2.js";
    export { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
    export { PLYLoader } from "three/addons/loaders/PLYLoader.js";`,
};

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
}

const files = {};
const packages = new Set();
for (const [name, contents] of Object.entries(MODULES)) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: "." },
    banner: { js: "// Built by `make vendor`. LICENSES.txt has the versions and the licences." },
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
    write: false,
  });
  files[name] = outputFiles[0].text;
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) packages.add(folder[0]);
  }
}
files["LICENSES.txt"] = [...packages]
  .sort()
  .map(licenceOf)
  .join(`\n${"-".repeat(80)}\n\n`);

mkdirSync(FOLDER, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  const path = `${FOLDER}/${name}`;
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is out of date. Run \`make vendor\`.`);
}
