export function hasWebGl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  // A page may hold only a few contexts.
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}
