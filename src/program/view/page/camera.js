// Which part of the plane the board shows. All of it is exact, at any distance.

/** A cell is at most 2^this pixels wide, and positions count in such pixels. */
const CLOSEST = 6;
const CLOSEST_FIT = 5;
const FARTHEST = -100000;

/** The engine's squares start at row 1, and so do the pixels that cover many cells. */
const ORIGIN = [0n, 1n];

export class Camera {
  /** A cell is 2^zoom pixels wide. */
  zoom = 4;
  /** By axis, as all pairs here are. */
  centre = [0n, 0n];
  size = [1, 1];

  get #shift() {
    return BigInt(CLOSEST - this.zoom);
  }

  /** A *sample* is what the program draws: 2^scale cells wide, and at least a pixel. */
  get scale() {
    return Math.max(-this.zoom, 0);
  }

  /** @param {number} axis @param {number} pixel */
  #position(axis, pixel) {
    const offset = BigInt(Math.floor(pixel) - Math.floor(this.size[axis] / 2));
    return ((this.centre[axis] >> this.#shift) + offset) << this.#shift;
  }

  /** The first cell under a pixel. @param {number[]} pixel */
  cellAt(pixel) {
    return ORIGIN.map(
      (origin, axis) => (this.#position(axis, pixel[axis]) >> BigInt(CLOSEST)) + origin);
  }

  get middleCell() {
    return this.cellAt(this.size.map((side) => side / 2));
  }

  /** The pixel of a cell's corner, or else one well outside the board.
   * @param {number} axis @param {bigint} cell */
  pixelOf(axis, cell) {
    const position = (cell - ORIGIN[axis]) << BigInt(CLOSEST);
    return Math.max(-1e6, Math.min(Number((position - this.#position(axis, 0)) >> this.#shift), 1e6));
  }

  /** @param {number[]} pixels */
  pan(pixels) {
    this.centre = this.centre.map(
      (position, axis) => position + (BigInt(Math.round(pixels[axis])) << this.#shift));
  }

  /** What is under the pixel stays there. @param {number} zoom @param {number[]} [pixel] */
  zoomTo(zoom, pixel) {
    const offset = this.size.map((side, axis) => (pixel ? pixel[axis] - side / 2 : 0));
    this.pan(offset);
    this.zoom = Math.max(FARTHEST, Math.min(zoom, CLOSEST));
    this.pan(offset.map((pixels) => -pixels));
  }

  /** @param {bigint[]} corner @param {bigint[]} sides */
  centreOn(corner, sides) {
    this.centre = ORIGIN.map(
      (origin, axis) => (2n * (corner[axis] - origin) + sides[axis]) << BigInt(CLOSEST - 1));
  }

  /** @param {bigint[]} sides */
  #zoomFor(sides) {
    return Math.min(CLOSEST_FIT, ...sides.map((side, axis) => {
      const dropped = Math.max(side.toString(16).length * 4 - 48, 0);
      const room = 0.94 * this.size[axis];
      return Math.floor(Math.log2(room / Number(side >> BigInt(dropped)))) - dropped;
    }));
  }

  /** @param {bigint[]} corner @param {bigint[]} sides */
  fit(corner, sides) {
    this.zoom = this.#zoomFor(sides);
    this.centreOn(corner, sides);
  }

  /** Moves only when it must, so that what is periodic does not shake.
   * @param {bigint[]} corner @param {bigint[]} sides */
  follow(corner, sides) {
    const zoom = this.#zoomFor(sides);
    const isInside = corner.every((low, axis) =>
      this.pixelOf(axis, low) >= 0 && this.pixelOf(axis, low + sides[axis]) < this.size[axis]);
    if (zoom < this.zoom || zoom > this.zoom + 1) {
      this.fit(corner, sides);
    } else if (!isInside) {
      this.centreOn(corner, sides);
    }
  }
}
