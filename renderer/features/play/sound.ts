import { axesOf } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { distance, dot, subtract, unit, type Vector } from '#core/math/vector';
import type { Aim, PlayEvent } from '#core/play/trace';

// Every sound is made here from a tone or from noise, so the editor ships no recordings.

interface Voice {
  readonly wave: OscillatorType | 'noise';
  /** Hz, at the start and at the end. For noise, it is where a low-pass filter cuts. */
  readonly pitch: readonly [from: number, to: number];
  readonly seconds: number;
  readonly gain: number;
}

const VOICES = {
  release: [{ wave: 'triangle', pitch: [2400, 1900], seconds: 0.05, gain: 0.12 }],
  bounce: [
    { wave: 'triangle', pitch: [820, 520], seconds: 0.09, gain: 0.6 },
    { wave: 'noise', pitch: [5000, 1200], seconds: 0.03, gain: 0.4 },
  ],
  blast: [
    { wave: 'noise', pitch: [2600, 70], seconds: 1.1, gain: 1 },
    { wave: 'sine', pitch: [95, 32], seconds: 0.6, gain: 0.9 },
  ],
  fire: [{ wave: 'noise', pitch: [4200, 300], seconds: 0.16, gain: 0.3 }],
  reload: [{ wave: 'square', pitch: [260, 140], seconds: 0.07, gain: 0.08 }],
  hit: [{ wave: 'sine', pitch: [1500, 1400], seconds: 0.06, gain: 0.18 }],
  kill: [{ wave: 'triangle', pitch: [880, 1760], seconds: 0.18, gain: 0.2 }],
  pickup: [{ wave: 'sine', pitch: [520, 1040], seconds: 0.12, gain: 0.2 }],
} as const satisfies Record<string, readonly Voice[]>;

/** cm. A sound this far away is half as loud. It falls off gently, so that a far bounce can still be counted. */
const HALF_LOUD = 1500;

export interface Speaker {
  /** Plays the events of one frame. Those alike, such as the hits of a volley, sound once. */
  play(events: readonly PlayEvent[], listener: Aim): void;
  close(): void;
}

export function createSpeaker(): Speaker {
  const context = new AudioContext();
  const output = new DynamicsCompressorNode(context);
  output.connect(context.destination);
  const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );

  function sound({ wave, pitch: [from, to], seconds, gain }: Voice, loudness: number, pan: number): void {
    const [start, end] = [context.currentTime, context.currentTime + seconds];
    const source =
      wave === 'noise'
        ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
        : new OscillatorNode(context, { type: wave });
    const tuned =
      source instanceof OscillatorNode ? source : (source.connect(new BiquadFilterNode(context)) as BiquadFilterNode);
    tuned.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    const envelope = new GainNode(context);
    envelope.gain.setValueAtTime(gain * loudness, start).exponentialRampToValueAtTime(1e-4, end);
    tuned.connect(envelope).connect(new StereoPannerNode(context, { pan })).connect(output);
    source.start(start);
    source.stop(end);
  }

  return {
    play(events, { eye, yaw }) {
      const heard = new Map<string, Vector>();
      for (const event of events) {
        const name = event.type === 'start' ? event.action : event.type;
        if (name in VOICES) heard.set(name, 'position' in event ? event.position : eye);
      }
      if (heard.size > 0) void context.resume();
      for (const [name, position] of heard) {
        const pan = clamp(dot(unit(subtract(position, eye)), axesOf([0, yaw, 0]).right), -0.8, 0.8);
        for (const voice of VOICES[name as keyof typeof VOICES])
          sound(voice, HALF_LOUD / (HALF_LOUD + distance(position, eye)), pan);
      }
    },
    close: () => void context.close(),
  };
}
