import { SITE_ELEMENT_ID, type Site } from '../../core/packs/site.ts';

/** What `publish` wrote into this page. */
export function siteOfPage(): Site {
  return JSON.parse(document.getElementById(SITE_ELEMENT_ID)?.textContent ?? '') as Site;
}
