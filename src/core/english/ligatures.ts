/** The letters that fonts draw as one shape. */
const LIGATURES = ['ti', 'tt', 'ft', 'fi', 'fl', 'ff', 'tf', 'tti', 'ffi', 'ffl'];

/** Stretches of common words that hold a ligature. A full stop marks the start or end of the word. */
const STRETCHES =
  `tion tial tient tious ative ctive itive ntive tively ting. tings. time timat tify tifie tific tifi ntity ntiti ntitl tinu tinct
  tice ticip ticle ticket tical ticul tisf ties. .until .still .title .tier. .tips. .utili .multi .anti stigat stitut stima ntire
  ntine utine retire itiat itigat otiat ritis rtis stic. matic ctiv. activ otiv ertil ratif .notic .writing .waiting .visiting .limiting .editing .meeting
  ritten itted ittee ittle atten ttemp ttach ttitu etter atter ttern ttle ttom utton etting itting utting otted itty
  .after .left. .fift .shift .draft .gift .theft .often .soft .lift craft .swift
  .fina .firs .file .fill .find .fine .fire .five .fix .field .figu .firm .fisc .fifte .fifth .fifty benefi confid confir defin profi ified ific ifies
  .flex .flight .floor .flow .flag .flat .fleet conflic influ reflec briefl
  .staff .offe .off. .offs .effe .effo .affe .diffe .suffe .affo tariff offic effic suffic diffic affil affir raffic offlin
  platfo portfo ectful`.split(/\s+/);

/** How many of the known letters around a gap the longest fitting stretch explains. */
function supportFor(before: string, letters: string, after: string): number {
  const word = `.${before}${letters}${after}.`;
  const [start, end] = [before.length + 1, before.length + 1 + letters.length];
  return STRETCHES.reduce((most, stretch) => {
    const at = word.indexOf(stretch, Math.max(0, end - stretch.length));
    return at >= 0 && at <= start ? Math.max(most, stretch.length - letters.length) : most;
  }, 0);
}

/** The ligature that makes a common word of the letters on either side, if only one does. */
export function ligatureBetween(before: string, after: string): string | undefined {
  const supports = LIGATURES.map((letters) => supportFor(before.toLowerCase(), letters, after.toLowerCase()));
  const best = Math.max(...supports);
  return best >= 2 && supports.indexOf(best) === supports.lastIndexOf(best)
    ? LIGATURES[supports.indexOf(best)]
    : undefined;
}
