import { Color } from 'three';
import type { Tint } from '../ui/tint';

type Token =
  | Tint
  | `scene-${'sky' | 'haze' | 'sun' | 'skylight' | 'bounce' | 'floor' | 'solid' | 'mesh' | 'edge'}`
  | `${'look' | 'heat'}-${string}`;

const known = new Map<Token, Color>();

/** A colour of tokens.css, for three.js. */
export function colourOf(token: Token): Color {
  const colour =
    known.get(token) ?? new Color(getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim());
  known.set(token, colour);
  return colour;
}
