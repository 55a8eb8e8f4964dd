// A grappling hook. Hold the button to be reeled in to the point that the view is on.
import { defineAbility } from 'surefoot/full';

export const grapple = defineAbility({
  name: 'grapple',
  parameters: {
    range: { value: 30, min: 1, max: 100, unit: 'm' },
    speed: { value: 12, min: 0, unit: 'm/s' },
  },
  // Memory is a part of the character's state, so it is saved, sent and rewound with it.
  memory: { anchor: 'vector' },
  canStart: (context) => (aim(context) ? true : 'no_wall'),
  start(context) {
    context.memory.anchor = aim(context).point;
    context.leaveGround();
    context.raise('hooked');
  },
  update(context, motion) {
    const { x, y, z, length } = rope(context);
    const by = context.parameters.speed / Math.max(length, 1);
    context.setVelocity({ x: x * by, y: y * by, z: z * by });
    Object.assign(motion, { steer: false, gravity: 0 });
  },
  finished: (context) => !context.down || rope(context).length < 1,
});

const eyes = ({ position: { x, y, z }, hull }) => ({ x, y: y + 0.9 * hull.height, z });

function aim(context) {
  const [{ x, y, z }, { range }] = [context.viewDirection, context.parameters];
  return context.ray(eyes(context), { x: x * range, y: y * range, z: z * range });
}

/** `Math.sqrt` gives the same bits in every engine. `Math.hypot` and `Math.sin` do not. */
function rope(context) {
  const [from, to] = [eyes(context), context.memory.anchor];
  const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
  return { x, y, z, length: Math.sqrt(x * x + y * y + z * z) };
}
