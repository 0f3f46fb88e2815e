// The cells' outlines, as the server gives them for any grid. A cell that is a point is a disc,
// and each of its sides a line to a neighbour.

/** @import { Board, Outlines, Point } from "../game/board.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const DISC = 0.3; // its radius

export class Cells {
  /** @param {Board & Outlines} board */
  constructor(board) {
    this.board = board;
    this.exists = board.exists;
    this.across = board.across;
    this.count = board.exists.length;
    this.hasPolygons = Boolean(board.corners);
    this.owners = new Uint32Array(board.across.length); // each side's cell
    for (let cell = 0; cell < this.count; cell++)
      this.owners.fill(cell, this.board.first[cell], this.board.first[cell + 1]);
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  centre(cell) {
    return [this.board.centres[2 * cell], this.board.centres[2 * cell + 1]];
  }

  /**
   * A cell's row and column.
   * @param {number} cell
   */
  place(cell) {
    return [this.board.cells[2 * cell], this.board.cells[2 * cell + 1]];
  }

  /**
   * What the options `start` and `finish` call a cell.
   * @param {number} cell
   */
  name(cell) {
    return this.board.names?.[cell] ?? this.place(cell).join();
  }

  /**
   * The cell under a point, or -1.
   * @param {Point} point
   */
  at([x, y]) {
    let [found, least] = [-1, 1];
    for (let cell = 0; cell < this.count; cell++) {
      if (this.board.curves && !this.exists[cell]) continue; // a bent cell may lie over its place
      const square =
        (this.board.centres[2 * cell] - x) ** 2 + (this.board.centres[2 * cell + 1] - y) ** 2;
      if (square < least) [found, least] = [cell, square];
    }
    return found;
  }

  /**
   * The numbers of a cell's sides, clockwise.
   * @param {number} cell
   */
  sidesOf(cell) {
    const found = [];
    for (let side = this.board.first[cell]; side < this.board.first[cell + 1]; side++)
      found.push(side);
    return found;
  }

  /**
   * @param {number} cell
   * @param {number} other
   */
  sideBetween(cell, other) {
    return this.sidesOf(cell).find((side) => this.across[side] === other) ?? -1;
  }

  /**
   * Add a side to a path, as a line of its own or carrying on from the last.
   * @param {Pen} path
   * @param {number} side
   */
  traceSide(path, side, alone = true) {
    const curve = this.board.curves?.[side];
    if (curve) {
      if (alone) path.moveTo(curve[0], curve[1]);
      for (let i = 2; i < curve.length; i += 2) path.lineTo(curve[i], curve[i + 1]);
      return;
    }
    const cell = this.owners[side];
    const { corners, tails } = this.board;
    if (!corners || !tails) {
      path.moveTo(...this.centre(cell));
      return path.lineTo(...this.centre(this.across[side]));
    }
    const next = this.owners[side + 1] === cell ? side + 1 : this.board.first[cell];
    const [tail, head] = [2 * tails[side], 2 * tails[next]];
    const [x0, y0, x1, y1] = [corners[tail], corners[tail + 1], corners[head], corners[head + 1]];
    if (alone) path.moveTo(x0, y0);
    const radius = this.board.bends?.[side];
    if (!radius) return path.lineTo(x1, y1);
    const bulge =
      (0.5 / Math.sqrt(((2 * radius) / Math.hypot(x1 - x0, y1 - y0)) ** 2 - 1)) * Math.sign(radius);
    path.quadraticCurveTo(
      (x0 + x1) / 2 + bulge * (y1 - y0),
      (y0 + y1) / 2 - bulge * (x1 - x0),
      x1,
      y1,
    );
  }

  /**
   * Fill cells, a few at a time: one huge path is slow to rasterise.
   * @param {Pen} pen
   * @param {number[]} cells
   * @param {string} color
   */
  fill(pen, cells, color) {
    pen.fillStyle = color;
    for (let first = 0; first < cells.length; first += 512) {
      pen.beginPath();
      for (const cell of cells.slice(first, first + 512)) {
        if (this.hasPolygons)
          this.sidesOf(cell).forEach((side, index) => this.traceSide(pen, side, index === 0));
        else {
          pen.moveTo(...this.centre(cell));
          pen.arc(...this.centre(cell), DISC, 0, 2 * Math.PI);
        }
      }
      pen.fill();
    }
  }

  /**
   * @param {Pen} pen
   * @param {number[]} sides
   * @param {string} color
   * @param {number} width
   */
  stroke(pen, sides, color, width) {
    Object.assign(pen, { strokeStyle: color, lineWidth: width });
    for (let first = 0; first < sides.length; first += 512) {
      pen.beginPath();
      for (const side of sides.slice(first, first + 512)) this.traceSide(pen, side);
      pen.stroke();
    }
  }

  /** @param {(cell: number) => unknown} test */
  where(test) {
    return Array.from(this.exists.keys()).filter(test);
  }
}
