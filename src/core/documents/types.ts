/** Offsets into a document's `text`, in UTF-16 code units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** The text under one heading, up to the next heading of any level. */
export interface Section extends Span {
  /** The path of headings, outermost first, without the document's title. */
  headings: string[];
  /** Where each of `headings` stands. */
  headingSpans: Span[];
}

export type ClauseKind = 'sentence' | 'item' | 'row' | 'header' | 'code';

/** A sentence, a sentence of a list item, or a table row: what gets cited and highlighted. */
export interface Clause extends Span {
  kind: ClauseKind;
  /** Without markup; a row reads `Column: cell; Column: cell`. */
  plain: string;
  section: number;
  /** Shared by the sentences of one paragraph or list item. */
  block: number;
  /** The clause that this one hangs from: a lead-in, a parent item or a table's header. */
  lead?: number;
  /** Shared by the items of one list, or the rows of one table. */
  group?: number;
  /** On the first sentence of a list item: `-`, or its number such as `3.`. */
  marker?: string;
  cells?: string[];
}

/** Neighbouring clauses of one section: what gets embedded and reranked. */
export interface Chunk {
  section: number;
  /** The chunk's own clauses are `from` up to, but not including, `to`. */
  from: number;
  to: number;
  /** Earlier clauses that its own hang from, outermost first. */
  context: number[];
}

export interface Metadata {
  title: string;
  documentId: string | null;
  category: string | null;
  owner: string | null;
  /** YYYY-MM-DD, as are the other dates. Null when there is none, or it is ambiguous. */
  effectiveDate: string | null;
  /** The readings of an ambiguous effective date such as 03/04/2025, earliest first. Otherwise empty. */
  possibleEffectiveDates: string[];
  /** As written, less any leading "v": `2.1`. */
  version: string | null;
  /** How the document marks itself. `expired` also stands for withdrawn, superseded and the like. */
  status: 'draft' | 'expired' | null;
  /** The last day on which it applies. */
  expiryDate: string | null;
  /** The readings of an ambiguous expiry date, earliest first. */
  possibleExpiryDates?: string[];
  /** When its next review is due. */
  reviewDate: string | null;
}

export type Format = 'markdown' | 'text' | 'html' | 'docx' | 'pdf' | 'odt' | 'mhtml' | 'xlsx' | 'csv' | 'pptx';

/** In shares of its page's width and height, from the top left corner. */
export type PlacedWord = [text: string, left: number, top: number, width: number, height: number];

/** A page whose text was recognised from a picture of it. */
export interface RecognisedPage {
  /** Counted from 1. */
  page: number;
  /** The words and figures that may be misread. */
  doubts: Span[];
  /** Missing where the library does not have the picture. */
  words?: PlacedWord[];
}

export interface Document extends Metadata {
  /** Its path in the library, with forward slashes. */
  file: string;
  format: Format;
  /** With LF line ends: plain text as it stands, Markdown as its site shows it, and any other format converted to Markdown. */
  text: string;
  /** Where the text begins after any front matter. */
  bodyStart: number;
  sections: Section[];
  clauses: Clause[];
  chunks: Chunk[];
  /** Where each page of a PDF begins in `text`. Empty for other formats. */
  pageStarts: number[];
  /** Pages, counted from 1, whose words could not be read, such as scans. */
  unreadPages: number[];
  /** Only on a PDF with scanned pages that were read. */
  recognisedPages?: RecognisedPage[];
  warnings: string[];
  /** Whether the library has only what was read from the file, as a site may, and not the file itself. */
  isTranscript?: true;
}

export type Field = [label: string, value: string];

/** What a format's reader makes of a file. */
export interface Conversion extends Partial<
  Pick<Document, 'pageStarts' | 'unreadPages' | 'recognisedPages' | 'warnings'>
> {
  format: Format;
  text: string;
  /** The title in the file's properties, for when its text shows none. */
  fallbackTitle?: string;
  /** Lines outside the body, such as running headers, which may carry a date or an ID. */
  margins?: string[];
  /** Whether a PDF's pages hold text that no reader sees, which keeps the file itself out of a site. */
  hidesText?: boolean;
}
