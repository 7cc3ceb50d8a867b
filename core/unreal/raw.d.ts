/** The bundler hands over a file's text. */
declare module '*.py?raw' {
  const text: string;
  // biome-ignore lint/style/noDefaultExport: the bundler's own form
  export default text;
}
