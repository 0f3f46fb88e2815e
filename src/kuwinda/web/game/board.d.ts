// What `drawing/board.py` sends. A cell is a number, and lengths are in cell sizes.

/** An x and a y. */
export type Point = number[];

/** A picture's size, where in it the grid begins, and the size of a cell, all in pixels. */
export interface Frame {
  width: number;
  height: number;
  left: number;
  top: number;
  cell: number;
  /** As #rrggbb. A picture with none takes the page's, light or dark. */
  colors?: { wall_color: string; solution_color: string; background: string } | null;
  /** Only a style that rounds its corners has this. */
  rounding?: {
    /** Of all cells, if their roads have been straightened. */
    centres: number[] | null;
    /** The middle of each end's door, by its cell. */
    doors: Record<number, Point>;
  } | null;
}

/** One of the two numbered discs of a passage that wraps round. */
export interface SeamDisc {
  cell: number;
  beyond: number;
  centre: Point;
  radius: number;
}

/** Several floors, which lie side by side in the picture. */
export interface Floors {
  /** How many each has. Cells are numbered floor by floor. */
  cells: number;
  /** The top left corner of each. */
  corners: Point[];
  size: Point;
  /** The space between two. */
  gap: number;
  /** The other end of the stair that is in a cell. */
  stairs: Record<number, number>;
}

/** What a puzzle allows. Its states are numbers, and a game starts in state 0. */
export interface Rule {
  /** From "state,cell,beyond" to the next state, or to -1. Any other move keeps its state. */
  moves: Record<string, number>;
  /** The states in which one may finish. */
  finishes: number[];
  /** Where each cell's moves lead, if that is not along its passages. */
  exits?: number[][] | null;
  /** Names the string `play.stopped.<refusal>`. */
  refusal?: string;
  /** It stops no move, but a path that breaks it does not win. */
  is_lenient?: boolean;
}

/** A box or a sign in the picture. */
export interface Plate {
  centre: Point;
  size: Point;
}

/** A box that asks for a choice. Each of its signs offers the move to a cell. */
export interface Choice extends Plate {
  /** What it asks, if the picture has that elsewhere. */
  note: string;
  signs: (Plate & { beyond: number })[];
}

/** A maze to play. A list of points is flat, with each x followed by its y. */
export interface Board {
  centres: number[];
  /** The two cells of each passage in turn. */
  edges: number[];
  /**
   * From "cell,beyond", with the lower first, to the pieces of that passage's middle line. There is
   * a gap between two where it goes by a seam or under a bridge.
   */
  passage_curves: Record<string, number[][]> | null;
  /** From "cell,beyond", with the lower first, to the middle of their side, if cells are uneven. */
  gateways?: Record<string, Point> | null;
  /** Where passages are drawn as corridors, which may be thin. */
  corridor_width: number | null;
  /** The far mouths of the tunnels that begin in a cell. */
  tunnels: Record<number, number[]>;
  seams: SeamDisc[];
  floors?: Floors | null;
  /** The middle of a grid of rings, from its floor's corner if it has floors. */
  hub: Point | null;
  /** The distances after which a maze that wraps round repeats, across and down, or 0. */
  period: number[] | null;
  /** From "cell,beyond" to where that neighbour seems to lie, over a cut edge of a cube's net. */
  cuts?: Record<string, Point> | null;
  start: number;
  finish: number;
  /** The fewest moves from the start to the finish. */
  shortest: number;
  items: { cell: number; role: string }[];
  rule: Rule | null;
  /** The name of a logic maze's rule. Every move in one is a decision, so none is made unasked. */
  logic?: string | null;
  /** By cell, where moves are made by choosing signs. The finish is then a secret. */
  choices?: Record<number, Choice> | null;
}

/** The grid under a maze. Cell i has the sides from `first[i]` up to `first[i + 1]`. */
export interface Outlines {
  /** Each cell's row and column in turn. */
  cells: number[];
  /** What users call each cell, where that is not its row and column. */
  names: string[] | null;
  /** 0 for a cell that the mask leaves out. */
  exists: number[];
  first: number[];
  /** The cell across each side, or -1. */
  across: number[];
  /** A grid whose cells are points has no corners. */
  corners?: number[];
  /** The corner that each side runs from. */
  tails?: number[];
  /** The radius of each side that is an arc. */
  bends?: number[] | null;
  /** The points along each side that a style has bent. */
  curves: Record<number, number[]> | null;
}
