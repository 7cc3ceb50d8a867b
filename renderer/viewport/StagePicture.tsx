import { type ReactNode, useMemo } from 'react';
import type { Camera } from 'three';
import { memoize } from '#core/base/memoize';
import { featureOf } from '../features/features';
import { useFirstPerson } from '../features/Player';
import { layOutAnchors } from '../scene/anchors';
import { animated } from '../scene/animated';
import { fade } from '../scene/faded';
import { lensOf } from '../scene/lens';
import { setCut } from '../scene/look/cut';
import { Picture } from '../scene/look/Picture';
import { PLAYER_SIGHT, type View } from '../scene/look/view';
import { boxesHiding, cutFor } from '../scene/sight';
import type { Preview } from '../state/derived';
import { useDisplay, useShown } from '../state/display';
import type { Size } from '../ui/use-size';
import { eyeOf } from './cameras';
import { openingYaw } from './frame-stage';
import { showInset } from './InsetFrame';
import { chaseView, insetFrame, insetView } from './inset';
import { useCamera } from './use-camera';

const SteadyPicture = animated(Picture);

interface Props {
  readonly preview: Preview;
  /** False while the level is shown by itself. */
  readonly showsAction: boolean;
  readonly viewport: HTMLElement;
  readonly surface: HTMLElement;
}

const routeOf = memoize(({ scenario, run }: Preview) =>
  (scenario.document.type.paths?.(run.trace)[0] ?? []).map(({ position }) => position),
);

/** Decides on each frame what is seen from where: the main view and its inset, what is cut away, and where labels go. */
export function StagePicture({ preview, showsAction, viewport, surface }: Props): ReactNode {
  const feature = featureOf(preview);
  const { level } = preview.input;
  const { controls } = useCamera(preview, surface);
  const firstPerson = useFirstPerson();
  const cutsAway = useDisplay(({ cutaway }) => cutaway);
  const sights = useMemo(() => (cutsAway && feature.sights?.(preview)) || [], [cutsAway, feature, preview]);
  const closeUp =
    useShown('inset', feature.closeUp !== undefined) && showsAction ? feature.closeUp?.(preview) : undefined;

  /** A player sees no more than the game would show. */
  const sightsIn = ({ camera }: View) => (firstPerson && camera === controls.object ? [] : sights);

  function views(camera: Camera, { width, height }: Size): View[] {
    const frame = { x: 0, y: 0, width, height };
    const main = { lens: lensOf(camera, frame), frame };
    const corner = closeUp && insetFrame(main, closeUp, feature.viewpoint(preview).eye, routeOf(preview));
    const chased = feature.chase?.(preview);
    const inset = corner ? insetView(main, closeUp, corner) : chased ? chaseView(chased, frame) : null;
    const all = [
      { camera, frame, focus: controls.target, clearFor: firstPerson ? PLAYER_SIGHT : 0 },
      ...(inset ? [inset] : []),
    ];

    showInset(inset && { name: corner ? closeUp.name : null, frame: inset.frame });
    fade(
      level,
      (firstPerson || !showsAction ? [] : all).flatMap((view) => boxesHiding(level, sights, eyeOf(view.camera))),
    );
    layOutAnchors({
      main,
      inset: inset && { lens: lensOf(inset.camera, inset.frame), frame: inset.frame },
      viewport,
      surface,
    });
    return all;
  }

  /** A level that is being edited loses only its roof, so that all which is left can be clicked where it is seen. */
  function cut(view: View): void {
    const { openings, roof } = cutFor(level, sightsIn(view), eyeOf(view.camera));
    setCut(view, { openings: showsAction ? openings : [], roof });
  }

  return <SteadyPicture yaw={openingYaw(feature)} views={views} onView={cut} />;
}
