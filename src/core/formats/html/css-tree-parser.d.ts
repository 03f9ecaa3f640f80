// The parser alone is a tenth of the library's size, and has no types of its own.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}
