export const LIMITS = {
  fileBytes: 50 * 1024 * 1024,
  pdfPages: 2_000,
  archiveBytes: 200 * 1024 * 1024,
  libraryChunks: 100_000,
  nesting: 100,
  questionCharacters: 2_000,
} as const;
