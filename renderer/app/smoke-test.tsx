import { createRoot, extend } from '@react-three/fiber';
import { BallCollider, Physics, RigidBody } from '@react-three/rapier';
import { Suspense } from 'react';
import { Object3D } from 'three';
import { taskOf, wholeRun } from '#core/analysis/studies';
import { messageOf, type Result } from '#core/base/result';
import type { SmokeReport } from '#core/protocol/shell';
import { graphics } from '../scene/look/quality';
import { host } from '../state/backend';
import { previewOf, selectedEntry } from '../state/derived';
import { duplicate } from '../state/documents';
import { useEditor } from '../state/editor';
import { save } from '../state/files';
import { workers } from '../workers/workers';

function expect(condition: unknown, failure: string): asserts condition {
  if (!condition) throw new Error(failure);
}

/** ms */
const PATIENCE = 30_000;

/** What can only go wrong in the real window. Each check throws its failure. */
const CHECKS: Readonly<Record<string, () => Promise<void>>> = {
  async bridge() {
    const read = await host('read', null);
    expect(
      window.arcbench && read.ok && read.value?.files.length,
      read.ok ? 'no project came over the bridge' : read.error,
    );
  },

  async WebGL() {
    expect(graphics() !== 'none', 'WebGL 2 is not available');
  },

  /** One ball is dropped on another, through Rapier, under the page's content security policy. */
  async WASM() {
    await WebAssembly.compile(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
    extend({ Object3D });
    const root = await createRoot(document.createElement('canvas')).configure({
      size: { width: 8, height: 8, top: 0, left: 0 },
    });
    await new Promise((landed) => {
      root.render(
        <Suspense>
          <Physics>
            <RigidBody position={[0, 1.1, 0]} onCollisionEnter={landed}>
              <BallCollider args={[0.5]} />
            </RigidBody>
            <BallCollider args={[0.5]} />
          </Physics>
        </Suspense>,
      );
    });
    root.unmount();
  },

  async worker() {
    const preview = previewOf(useEditor.getState());
    expect(preview, 'there is nothing to simulate');
    const task = taskOf(wholeRun, preview, null);
    const run = await new Promise<Result<unknown[]>>((onFinished) =>
      workers.start([task], { onFinished, onProgress: () => undefined }),
    );
    expect(run.ok && run.value[0], run.ok ? 'the worker gave no result' : run.error);
  },

  async save() {
    const original = selectedEntry(useEditor.getState());
    expect(original, 'nothing is selected');
    duplicate(original.id);
    const copy = selectedEntry(useEditor.getState())?.document.file;
    expect(await save(), 'the save was refused');
    const read = await host('read', null);
    expect(
      read.ok && read.value?.files.some(({ path, text }) => path === copy?.path && text === copy.text),
      'the saved file is not on disk',
    );
  },
};

export async function runSmokeTest(): Promise<SmokeReport> {
  const report: SmokeReport[number][] = [];
  for (const [check, run] of Object.entries(CHECKS)) {
    const timeout = new Promise<string>((resolve) => setTimeout(resolve, PATIENCE, 'it did not finish'));
    report.push({ check, failure: await Promise.race([run().then(() => null, messageOf), timeout]) });
  }
  return report;
}
