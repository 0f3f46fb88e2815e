// The line along a path of cells. It keeps to the passages as they are drawn: round their corners,
// along their rings, and with a gap at each tunnel, seam and stair.
import { distance, floorOf, heading, isTunnel, overCut, pointAt, seenFrom } from "./game.js";

/** @import { Board, Frame, Point } from "./board.js" */

const CORNER_REACH = 0.5; // how far from a corner its arc begins, as in drawing/curves.py
const MOUTH = 0.25; // the share of the way through a tunnel at which the line is lost to sight

/** @type {(from: Point, to: Point, share: number) => Point} */
const between = (from, to, share) => from.map((at, axis) => at + share * (to[axis] - at));

/** @type {(from: Point, via: Point, to: Point) => number} The angle turned, clockwise. */
function turn(from, via, to) {
  const [[a, b], [c, d]] = [heading(from, via), heading(via, to)];
  return Math.atan2(a * d - b * c, a * c + b * d);
}

/** @type {(radius: number, to: Point) => string} A positive radius is clockwise. */
const arc = (radius, to) => `A${Math.abs(radius)} ${Math.abs(radius)} 0 0 ${+(radius > 0)} ${to}`;

export class Trail {
  /**
   * @param {Board} board
   * @param {Frame["rounding"]} [rounding] with none, corners are sharp
   * @param {number[][]} [exits] each cell's, which tell how a passage goes on past the line's ends
   */
  constructor(board, rounding, exits = []) {
    this.board = board;
    this.rounding = rounding;
    this.exits = exits;
  }

  /**
   * Return the middle of the passage in a cell, which at a round corner is off its centre.
   * @param {number} cell
   */
  spot(cell) {
    return this.#corner(cell)?.middle ?? this.#centre(cell);
  }

  /**
   * Return a path of cells as SVG's path data.
   * @param {number[]} path
   */
  line(path) {
    const parts = path.map((cell, place) => {
      const [before, after] = [path[place - 1], path[place + 1]];
      const corner = this.#corner(cell, before, after);
      if (before === undefined) {
        const onward = corner && after !== undefined ? arc(corner.radius, corner.last) : "";
        return `M${corner?.middle ?? this.#centre(cell)}${onward}`;
      }
      const move = this.#move(before, cell, corner?.first ?? this.#centre(cell));
      if (!corner) return move;
      return move + arc(corner.radius, after === undefined ? corner.middle : corner.last);
    });
    return parts.join(" ");
  }

  /** @param {number} cell */
  #centre(cell) {
    return pointAt(this.rounding?.centres ?? this.board.centres, cell);
  }

  /**
   * Return where a neighbour seems to be from a cell, which may be past the edge.
   * @param {number} cell
   * @param {number} other
   */
  #seen(cell, other) {
    const { board } = this;
    const centre = this.#centre(other);
    if (isTunnel(board, cell, other)) return centre;
    const known = this.#gateway(cell, other) ?? overCut(board, cell, other);
    return known ?? seenFrom(this.#centre(cell), centre, board);
  }

  /**
   * @param {number} cell
   * @param {number} other
   */
  #gateway(cell, other) {
    return this.board.gateways?.[`${Math.min(cell, other)},${Math.max(cell, other)}`];
  }

  /**
   * Return the middle of the rings that a point lies among, if the grid has rings.
   * @param {Point} point
   */
  #hub(point) {
    const { hub, floors } = this.board;
    if (!hub || !floors) return hub;
    const hubs = floors.corners.map(([x, y]) => [x + hub[0], y + hub[1]]);
    return hubs.reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
  }

  /**
   * Return the radius of the ring that two points share, negative for anticlockwise, or else 0.
   * @param {Point} from
   * @param {Point} to
   */
  #ring(from, to) {
    const hub = this.#hub(from);
    if (!hub || Math.abs(distance(hub, from) - distance(hub, to)) > 0.01) return 0;
    return distance(hub, from) * Math.sign(turn(hub, from, to));
  }

  /**
   * Return the point that is this far along the way from one centre to the next.
   * @param {Point} from
   * @param {Point} to
   * @param {number} length
   */
  #along(from, to, length) {
    const point = between(from, to, length / distance(from, to));
    const hub = this.#hub(from);
    const radius = Math.abs(this.#ring(from, to));
    return hub && radius ? between(hub, point, radius / distance(hub, point)) : point;
  }

  /**
   * Return the arc by which the line turns in a cell, or null if it has none. At an end of the
   * line, a passage that has no fork there supplies the missing neighbour.
   * @param {number} cell
   * @param {number} [before]
   * @param {number} [after]
   */
  #corner(cell, before, after) {
    if (!this.rounding || this.board.floors?.stairs[cell] !== undefined) return null;
    let ways = [before, after].map((other) =>
      other === undefined ? null : this.#seen(cell, other),
    );
    if (ways.includes(null)) {
      const exits = this.exits[cell] ?? [];
      const door = this.rounding.doors[cell];
      if (exits.length + (door ? 1 : 0) !== 2) return null;
      const others = exits.filter((exit) => exit !== before && exit !== after);
      const spare = [...others.map((exit) => this.#seen(cell, exit)), door];
      ways = ways.map((way) => way ?? spare.shift() ?? null);
    }
    const [from, to] = ways;
    if (!from || !to) return null;
    const centre = this.#centre(cell);
    const cut = Math.min(CORNER_REACH, distance(centre, from) / 2, distance(centre, to) / 2);
    const [first, last] = [from, to].map((way) => this.#along(centre, way, cut));
    const angle = turn(first, centre, last);
    if (Math.abs(angle) < 0.2 || Math.abs(angle) > 3) return null;
    const radius = distance(first, last) / (2 * Math.sin(angle / 2));
    const chord = between(first, last, 0.5);
    const bulge = Math.abs(radius) * (1 - Math.cos(angle / 2));
    return { first, last, radius, middle: between(chord, centre, bulge / distance(chord, centre)) };
  }

  /**
   * Return the path data of one move, as far as a point in the cell that it enters.
   * @param {number} cell
   * @param {number} beyond
   * @param {Point} end
   */
  #move(cell, beyond, end) {
    const { board } = this;
    if (floorOf(board, cell) !== floorOf(board, beyond)) return `M${end}`;
    const curve = board.passage_curves?.[`${Math.min(cell, beyond)},${Math.max(cell, beyond)}`];
    if (curve) {
      const pieces = curve.map((flat) => flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]])));
      if (cell > beyond) for (const piece of pieces.reverse()) piece.reverse();
      /** @param {number} n */
      const goesOn = (n) => !n || distance(pieces[n][0], pieces[n - 1].slice(-1)[0]) === 0;
      return pieces.map((piece, n) => `${goesOn(n) ? "L" : "M"}${piece.join(" ")}`).join("");
    }
    const [from, to] = [this.#centre(cell), this.#centre(beyond)];
    if (isTunnel(board, cell, beyond))
      return `L${between(from, to, MOUTH)}M${between(to, from, MOUTH)}L${end}`;
    const gateway = this.#gateway(cell, beyond);
    if (gateway) return `L${gateway}L${end}`;
    const [out, back] = [this.#seen(cell, beyond), this.#seen(beyond, cell)];
    if (distance(out, to) > 0.5)
      return `L${between(from, out, 0.5)}M${between(to, back, 0.5)}L${end}`;
    const radius = this.#ring(from, to);
    return radius ? arc(radius, end) : `L${end}`;
  }
}
