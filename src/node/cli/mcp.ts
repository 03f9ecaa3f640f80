import { Console } from 'node:console';
import { finished } from 'node:stream/promises';
import { WatchedPath } from '../mcp/watched-path.ts';
import { noPositionals, parseFlags, required, type Command } from './command.ts';
import { warn } from './terminal.ts';

export const mcpCommand: Command = {
  usage: ['mcp --docs PATH'],
  summary: 'Offer the policies to an assistant, as an MCP server on standard input and output.',

  async run(args) {
    const { values, positionals } = parseFlags(args, { docs: { type: 'string' } });
    noPositionals(positionals);
    const docs = required(values.docs, '--docs');
    // Loaded here, to spare the other commands the time.
    const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
    const { createServer } = await import('../mcp/server.ts');
    // One line logged by a library would break the protocol.
    globalThis.console = new Console(process.stderr);

    const watched = new WatchedPath(docs, warn);
    const connection = serveStdio(() => createServer(watched), { onerror: ({ message }) => warn(message) });
    if (process.stdin.isTTY) warn('Waiting for an MCP host on standard input. Ctrl+C ends.');
    try {
      // A path that cannot be read at the start is a wrong path. Later, it may be a file half saved.
      await watched.current();
      await finished(process.stdin, { writable: false });
    } finally {
      await connection.close();
    }
    // Indexing may still be under way. Its vectors are already on disk.
    process.exit(0);
  },
};
