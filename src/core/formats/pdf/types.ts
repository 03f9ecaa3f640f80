import type { PlacedWord } from '../../documents/types.ts';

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
  /** Whether a space comes before it, however narrow the gap. */
  isSpaced?: boolean;
  /** Whether it is a cell of its own, however close its neighbours. */
  standsAlone?: boolean;
}

/** All the text on one baseline. */
export interface Line extends Piece {
  /** The stretches between its wide gaps. */
  pieces: Piece[];
  /** What those were joined from. */
  sources: Piece[];
}

/** A small drawing or picture, which may be a tick or a part of one. */
export interface Figure extends Box {
  /** Empty for a picture. */
  outline: [x: number, y: number][];
  ink: 'line' | 'solid' | 'white';
}

export interface Graphics {
  figures: Figure[];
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
  /** How far it was turned from how it is stored, in degrees. */
  rotation: number;
  pieces: Piece[];
  /** Text that is no part of the body, such as a watermark or a line up the margin. */
  stamps: string[];
  /** Whether it holds text that no reader sees, which `pieces` leaves out. */
  hidesText?: boolean;
  /** Whether a font does not say which letters some of its shapes are. */
  losesLetters?: boolean;
  /** Which marks in `pieces` were drawn and not typed: all known by their shape, or some of them unknown. */
  drawnMarks?: 'known' | 'unknown';
  /** The words that were read from its pictures, and the indexes of those that may be wrong. */
  recognised?: { words: PlacedWord[]; doubtful: number[] };
}

/** Ends a line that was broken at a hyphen, until the whole document shows whether the word has one. */
export const LINE_HYPHEN = '\u00AD';
