// Positions are in points from the page's top left corner, once it is turned so that its text stands upright.

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Text on one baseline, without wide gaps. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  isBold: boolean;
  isItalic: boolean;
  /** Its place in the order in which the page was drawn. */
  order: number;
}

/** All the text on one baseline. */
export interface Line extends Piece {
  /** The stretches between its wide gaps. */
  pieces: Piece[];
  /** What those were joined from. */
  sources: Piece[];
}

export interface Graphics {
  /** Small discs and squares, which may be bullets. */
  dots: Box[];
  /** Thin horizontal and vertical strokes. */
  rules: Box[];
  pictures: Box[];
  /** Shapes that are not white, such as letters turned into outlines. */
  shapeCount: number;
  showsGlyphs: boolean;
}

export interface Page extends Graphics {
  number: number;
  width: number;
  height: number;
  pieces: Piece[];
  /** Text set at a slant, such as a watermark. */
  stamps: string[];
  /** Whether it holds text that no reader sees, which `pieces` leaves out. */
  hidesText?: boolean;
}

/** Ends a line that was broken at a hyphen, until the whole document shows whether the word has one. */
export const LINE_HYPHEN = '\u00AD';
