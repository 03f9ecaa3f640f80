export const LIMITS = {
  fileBytes: 50 * 1024 * 1024,
  pdfPages: 2_000,
  /** Each takes some seconds to recognise. */
  scannedPages: 300,
  archiveBytes: 200 * 1024 * 1024,
  /** What one file may hold. A small file can have enough of these to fill a browser tab's memory. */
  fileLines: 1_000_000,
  fileTags: 2_000_000,
  tableCells: 2_000_000,
  libraryChunks: 100_000,
  nesting: 100,
  questionCharacters: 2_000,
} as const;
