// What `assemble.js` writes.

declare module "*.embedded.js" {
  const text: string;
  export default text;
}

declare module "*/sizes.js" {
  const sizes: { wasm: number; tablebase: number };
  export default sizes;
}
