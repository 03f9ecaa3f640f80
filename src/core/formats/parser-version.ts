/** Raise this when the same bytes would be read differently: stored documents are then read again. */
export const PARSER_VERSION = 3;
