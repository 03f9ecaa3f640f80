import { isTag, type ParentNode } from 'domhandler';
import { allTags, childTags, findTags, removeAll, textOf, type Tag } from '../markup.ts';

const PANEL = /(?:^|[\s_-])tab(?:s|bed)?[-_]{0,2}(?:pane|panel|content|block|body)(?:\s|$)/i;
const LABEL = /(?:^|[\s_-])tabs?[-_]{0,2}(?:links?|label|button|btn|title|trigger)(?:\s|$)/i;
const TAB_BAR =
  /(?:^|\s)(?:tabs?|nav-tabs|nav-pills|tabbed-(?:labels|set)|tabs?[-_]{1,2}(?:menu|list|nav|bar|header))(?:\s|$)/i;
/** How many levels above its panels a set's labels may stand. */
const REACH = 3;

const nameOf = (tag: Tag): string => textOf(tag).replace(/\s+/g, ' ').trim();
const looksLikePanel = ({ attribs }: Tag): boolean => attribs.role === 'tabpanel' || PANEL.test(attribs.class ?? '');

function isLabel({ name, attribs, parent }: Tag): boolean {
  if (attribs.role === 'tab' || /^(?:tab|pill)$/.test(attribs['data-toggle'] ?? attribs['data-bs-toggle'] ?? ''))
    return true;
  if (!/^(?:a|button|label|li)$/.test(name)) return false;
  return LABEL.test(attribs.class ?? '') || (!!parent && isTag(parent) && TAB_BAR.test(parent.attribs.class ?? ''));
}

/** The IDs that a label, or the link inside it, may point to. */
function targetsOf(label: Tag): string[] {
  const keys = ['aria-controls', 'href', 'data-target', 'data-bs-target', 'data-tab', 'onclick'];
  return [label, ...childTags(label, 'a')].flatMap(({ attribs }) =>
    keys.flatMap((key) => attribs[key]?.replace(/^.*#/, '').match(/[\w-]+/g) ?? []),
  );
}

/** Each tab's panel with its label. The labels are taken out, since they stand together above all the panels. */
export function takeTabLabels(root: ParentNode): Map<Tag, string> {
  const tags = allTags(root);
  const labels = tags.filter((tag) => isLabel(tag) && nameOf(tag).length < 200);
  const byTarget = new Map(labels.flatMap((label) => targetsOf(label).map((id) => [id, label])));
  const byId = new Map(labels.flatMap((label) => (label.attribs.id ? [[label.attribs.id, label]] : [])));
  const pairs = new Map<Tag, Tag>();
  const unpaired = new Map<ParentNode | null, Tag[]>();
  for (const tag of tags) {
    const { id = '', 'aria-labelledby': labelId = '' } = tag.attribs;
    const isPanel = looksLikePanel(tag) && !childTags(tag).some(looksLikePanel);
    const label = (/^(?:div|section|article)$/.test(tag.name) && byTarget.get(id)) || (isPanel && byId.get(labelId));
    if (label) pairs.set(tag, label);
    else if (isPanel && !unpaired.get(tag.parent)?.push(tag)) unpaired.set(tag.parent, [tag]);
  }
  const below = new Map<ParentNode, Tag[]>();
  for (const [parent, panels] of unpaired) {
    let own: Tag[] = [];
    for (let set = parent, steps = 0; set && steps < REACH && !own.length; set = set.parent, steps++) {
      if (!below.has(set)) below.set(set, findTags(set, (tag) => isLabel(tag) || looksLikePanel(tag)).filter(isLabel));
      own = below.get(set) ?? [];
    }
    if (own.length === panels.length) panels.forEach((panel, at) => pairs.set(panel, own[at] as Tag));
  }
  const named = tags.filter(looksLikePanel).flatMap((panel): [Tag, string][] => {
    const { attribs } = panel;
    const name = attribs['data-title'] ?? attribs['data-label'] ?? attribs['data-pane-title'] ?? attribs['aria-label'];
    return name ? [[panel, name]] : [];
  });
  removeAll(pairs.values());
  return new Map([...named, ...[...pairs].map(([panel, label]): [Tag, string] => [panel, nameOf(label)])]);
}
