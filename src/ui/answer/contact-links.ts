/** A web or mail address, or a phone number in international form: a local one could be mistaken for a date or an ID. */
const WAY_TO_REACH = /(https?:\/\/[^\s<>]*[\w/]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\+\d(?:[ -]?\d){6,14})/;

function hrefOf(way: string): string {
  if (way.startsWith('http') && way.includes('://')) return way;
  return way.includes('@') ? `mailto:${way}` : `tel:${way.replace(/[ -]/g, '')}`;
}

/** The publisher's contact in pieces, so that someone in trouble can call or write with one tap. */
export function contactLinks(contact: string): { text: string; href?: string }[] {
  return contact.split(WAY_TO_REACH).map((text, at) => (at % 2 ? { text, href: hrefOf(text) } : { text }));
}
