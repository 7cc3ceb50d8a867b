import { type Quality, useDisplay } from '../../state/display';

export interface Detail {
  /** Texels across the shadow map. */
  readonly shadowSize: number;
  /** Pixels of contact shade for each of the page's. With 0 there is none. */
  readonly shadeScale: number;
  readonly mostPixelRatio: number;
}

const DETAILS: Readonly<Record<Quality, Detail>> = {
  low: { shadowSize: 512, shadeScale: 0, mostPixelRatio: 0.7 },
  medium: { shadowSize: 1024, shadeScale: 0.5, mostPixelRatio: 1 },
  high: { shadowSize: 4096, shadeScale: 1, mostPixelRatio: 2 },
};

type Graphics = 'none' | 'software' | 'hardware';

const graphicsNamed = (renderer: string): Graphics =>
  /swiftshader|llvmpipe|softpipe|software|basic render/i.test(renderer) ? 'software' : 'hardware';

function probe(): Graphics {
  const context = document.createElement('canvas').getContext('webgl2');
  if (!context) return 'none';
  const name = context.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER;
  const found = graphicsNamed(String(context.getParameter(name)));
  // A page may hold only a few contexts.
  context.getExtension('WEBGL_lose_context')?.loseContext();
  return found;
}

let probed: Graphics | undefined;

/** What draws WebGL 2 on this machine. */
export function graphics(): Graphics {
  probed ??= probe();
  return probed;
}

export const automaticQuality = (): Quality => (graphics() === 'hardware' ? 'high' : 'medium');

export const useDetail = (): Detail =>
  useDisplay(({ quality }) => DETAILS[quality as Quality] ?? DETAILS[automaticQuality()]);
