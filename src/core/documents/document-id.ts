const VERSION_SUFFIX =
  /(?:[-_ ./(,]{1,4}(?:v|r|ver|version|rev|revision|issue)|(?<=\d)v)[-_ .]{0,2}(\d[\d.]*[a-z]?)\)?$|[-_ ]rev[-_ .]{0,2}([a-z])$/i;

/** "FIN-001-v2" is version "2" of "FIN-001". */
export function splitDocumentId(id: string): { base: string; version: string | null } {
  const whole = id.trim();
  const match = VERSION_SUFFIX.exec(whole);
  if (!match?.index) return { base: whole, version: null };
  return { base: whole.slice(0, match.index), version: match[1] ?? match[2] ?? null };
}
