// `npm start` is `proviso serve`, and takes its flags.
process.argv.splice(2, 0, 'serve');
await import('../src/node/cli/main.ts');

export {};
