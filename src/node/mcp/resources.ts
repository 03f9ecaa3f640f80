import { ResourceNotFoundError, ResourceTemplate, type McpServer } from '@modelcontextprotocol/server';
import type { Document } from '../../core/documents/types.ts';
import type { Standing } from '../../core/versions/types.ts';
import { listedPolicy, type Catalogue } from '../lookup.ts';
import type { Listing } from './schemas.ts';
import type { WatchedPath } from './watched-path.ts';

const STANDINGS: Record<Standing, string> = {
  'in-force': 'In force',
  unordered: 'In force, beside another version that is neither earlier nor later',
  superseded: 'Superseded, so no longer in force',
  future: 'Not yet in force',
  draft: 'A draft, not in force',
  expired: 'Expired, so no longer in force',
};

const uriOf = (file: string): string => `policies://policy/${file.split('/').map(encodeURIComponent).join('/')}`;

export function listingOf(document: Document, catalogue: Catalogue): Listing & { standing: Standing } {
  return { ...listedPolicy(document, catalogue), uri: uriOf(document.file) };
}

export function describeStanding(document: Document, catalogue: Catalogue): string {
  const { standing, effectiveDate } = listingOf(document, catalogue);
  return `${STANDINGS[standing]}${effectiveDate ? ` (effective ${effectiveDate})` : ''}.`;
}

export function registerResources(server: McpServer, docs: WatchedPath): void {
  server.registerResource(
    'list',
    'policies://list',
    {
      title: 'List of policies',
      description: 'Every policy file, with its title, owner and date, and whether it is in force today.',
      mimeType: 'application/json',
    },
    async ({ href }) => {
      const catalogue = await docs.current();
      const policies = catalogue.versions.documents.map((document) => listingOf(document, catalogue));
      return { contents: [{ uri: href, mimeType: 'application/json', text: JSON.stringify({ policies }) }] };
    },
  );

  const eachPolicy = new ResourceTemplate('policies://policy/{+file}', {
    async list() {
      const catalogue = await docs.current();
      return {
        resources: catalogue.versions.documents.map((document) => ({
          uri: uriOf(document.file),
          name: document.file,
          title: document.title,
          description: describeStanding(document, catalogue),
        })),
      };
    },
  });
  server.registerResource('policy', eachPolicy, { mimeType: 'text/markdown' }, async ({ href }) => {
    // Only what was read into the library can be named: no path from a request ever reaches the disk.
    const { documents } = (await docs.current()).versions;
    const document = documents.find(({ file }) => uriOf(file) === href);
    if (!document) throw new ResourceNotFoundError(href, `There is no policy at ${href}. policies://list names them.`);
    return { contents: [{ uri: href, mimeType: 'text/markdown', text: document.text }] };
  });
}
