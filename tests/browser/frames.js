// Depth frames of blocks on a floor, from a camera 1.6 m up and 2.2 m away that looks down by 30°.

/** A tall block left of a low one, in metres, as [x0, y0, z0, x1, y1, z1]. */
export const BLOCKS = [[-0.55, -0.2, 0, -0.1, 0.2, 0.8], [0.35, -0.2, 0, 0.75, 0.2, 0.3]];

/** A Kinect's lens, for an image of any width. */
function lens(width) {
  const [height, focal] = [0.75 * width, (525 * width) / 640];
  return { width, height, fx: focal, fy: focal, cx: (width - 1) / 2, cy: (height - 1) / 2 };
}

/** The text of a camera file. */
export const cameraOf = (width = 320) => JSON.stringify(lens(width), ["fx", "fy", "cx", "cy"]);

/** Millimetres as .npy. */
export function depthOf(blocks, width = 320) {
  const { height, fx, fy, cx, cy } = lens(width);
  const [eye, sin, cos] = [[0, -2.2, 1.6], 0.5, Math.sqrt(0.75)];
  const depths = Uint16Array.from({ length: width * height }, (_, pixel) => {
    const [x, y] = [((pixel % width) - cx) / fx, (Math.floor(pixel / width) - cy) / fy];
    const ray = [x, cos - y * sin, -sin - y * cos];
    const hit = (block) => {
      const spans = ray.map((step, axis) => [block[axis], block[axis + 3]].map((side) => (side - eye[axis]) / step));
      const entry = Math.max(...spans.map((span) => Math.min(...span)));
      return entry < Math.min(...spans.map((span) => Math.max(...span))) ? entry : Infinity;
    };
    const depth = Math.min(-eye[2] / ray[2], ...blocks.map(hit));
    return depth < 6 ? Math.round(1000 * depth) : 0;
  });
  const header = `{'descr': '<u2', 'fortran_order': False, 'shape': (${height}, ${width}), }\n`;
  return Buffer.concat([Buffer.from([0x93, ...Buffer.from("NUMPY"), 1, 0, header.length, 0]), Buffer.from(header), Buffer.from(depths.buffer)]);
}
