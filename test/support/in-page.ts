// Each of these runs in the page, before its own scripts.

export function haveBeenWelcomed() {
  if (location.protocol !== 'about:')
    localStorage['arcbench.settings'] ??= JSON.stringify({ state: { welcomed: true }, version: 0 });
}

/** Scenes are still built and their shaders compiled, but no pixel is filled. In software, that is most of a test's time. */
export function skipPainting() {
  for (const name of [
    'clear',
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
    'blitFramebuffer',
  ])
    WebGL2RenderingContext.prototype[name] = () => undefined;
}
