import { childAt, childTags, textOf, type Tag } from '../markup.ts';

const grouped = (text: string): string => (/^[\p{L}\d.,%]*$|^\([^()]*\)$/u.test(text) ? text : `(${text})`);

/** An Office or MathML equation on one line. Run together, the fraction 1/260 would read as 1260. */
export function equationText(tag: Tag): string {
  const { name } = tag;
  if (/Pr$|^(?:del|annotation.*)$/.test(name)) return '';
  if (/^(?:t|mi|mn|mo|mtext)$/.test(name)) return textOf(tag);
  const pieces = childTags(tag)
    .filter((child) => !child.name.endsWith('Pr'))
    .map(equationText);
  const [first = '', second = '', third = ''] = pieces.map((piece) => grouped(piece.trim()));
  const sign = (key: string, usual: string): string => childAt(tag, `${name}Pr`, key)?.attribs.val ?? usual;
  if (name === 'f' || name === 'mfrac') return ` ${first}/${second} `;
  if (name === 'sSup' || name === 'msup') return `${first}^${second}`;
  if (name === 'sSub' || name === 'msub') return `${first}_${second}`;
  if (name === 'sSubSup' || name === 'msubsup') return `${first}_${second}^${third}`;
  if (name === 'rad') return `${first && ` ${first}`}√${second}`;
  if (name === 'mroot') return ` ${second}√${first}`;
  if (name === 'msqrt') return `√${grouped(pieces.join(''))}`;
  if (name === 'd') return sign('begChr', '(') + pieces.join(sign('sepChr', '|')) + sign('endChr', ')');
  if (name === 'nary') return `${sign('chr', '∫')}${first && `_${first}`}${second && `^${second}`} ${third}`;
  if (/^(?:m|eqArr|mtable|oMathPara)$/.test(name)) return pieces.join('; ');
  return pieces.join(/^(?:mr|mtr|func|limLow|limUpp|sPre|munder|mover|munderover)$/.test(name) ? ' ' : '');
}
