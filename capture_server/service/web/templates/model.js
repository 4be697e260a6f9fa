// The PLY of result/ply.py: vertices of three floats and three bytes, and triangles of one byte and three integers.
function readModel(buffer) {
  const head = new TextDecoder("latin1").decode(buffer.slice(0, 1000)).match(/^[^]*?end_header\n/)[0];
  const [count, faces] = ["vertex", "face"].map((name) => Number(head.match(`element ${name} (\\d+)`)[1]));
  const origin = head.match(/origin_m (.*)/)[1].split(" ").map(Number);
  const body = new DataView(buffer, head.length);
  const model = { xyz: new Float32Array(3 * count), rgb: new Uint8Array(3 * count), corners: new Uint32Array(3 * faces) };
  for (let i = 0; i < count; i++) {
    const world = origin.map((start, k) => start + body.getFloat32(15 * i + 4 * k, true));
    model.xyz.set(transformed(layout.planFromWorld, world), 3 * i);
    for (let k = 0; k < 3; k++) model.rgb[3 * i + k] = body.getUint8(15 * i + 12 + k);
  }
  for (let i = 0; i < 3 * faces; i++) model.corners[i] = body.getUint32(15 * count + Math.floor(i / 3) + 1 + 4 * i, true);
  return model;
}

function transformed(rows, [x, y, z]) {
  return rows.map(([a, b, c, d]) => a * x + b * y + c * z + d);
}

// Returns a function that draws the model. A view's rows give right, up and depth; `focal` is in half heights.
function painterOf(canvas, model) {
  const gl = canvas.getContext("webgl2");
  if (!gl) throw new Error("This browser has no WebGL 2, so it shows only the cameras.");
  const program = gl.createProgram();
  const sources = {
    VERTEX_SHADER: `
      in vec3 xyz, rgb; uniform mat3x4 view; uniform vec2 focal; uniform float size;
      out vec3 colour; out float height;
      void main() {
        vec3 p = vec4(xyz, 1) * view;
        gl_Position = vec4(p.xy * focal, p.z - 0.2, p.z);
        gl_PointSize = max(1.0, size / p.z);
        colour = rgb; height = xyz.z;
      }`,
    FRAGMENT_SHADER: `
      precision highp float; in vec3 colour; in float height; uniform float cut; out vec4 pixel;
      void main() { if (height > cut) discard; pixel = vec4(colour, 1); }`,
  };
  for (const [kind, source] of Object.entries(sources)) {
    const shader = gl.createShader(gl[kind]);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  for (const [name, type] of [["xyz", gl.FLOAT], ["rgb", gl.UNSIGNED_BYTE]]) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, model[name], gl.STATIC_DRAW);
    gl.enableVertexAttribArray(gl.getAttribLocation(program, name));
    gl.vertexAttribPointer(gl.getAttribLocation(program, name), 3, type, name === "rgb", 0, 0);
  }
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, model.corners, gl.STATIC_DRAW);
  gl.enable(gl.DEPTH_TEST);
  const count = model.xyz.length / 3;
  const pointM = 1.7 * Math.sqrt(layout.areaM2 / count);
  const uniform = (name) => gl.getUniformLocation(program, name);

  return (view, focal, cutM) => {
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix3x4fv(uniform("view"), false, view.flat());
    gl.uniform2f(uniform("focal"), (focal * canvas.height) / canvas.width, focal);
    gl.uniform1f(uniform("size"), (pointM * focal * canvas.height) / 2);
    gl.uniform1f(uniform("cut"), cutM);
    if (model.corners.length) gl.drawElements(gl.TRIANGLES, model.corners.length, gl.UNSIGNED_INT, 0);
    else gl.drawArrays(gl.POINTS, 0, count);
  };
}
