// The page of the React test in playground/tests/package.spec.ts. Frames pass only when the test asks for them.
import { advance, Canvas, useThree } from '@react-three/fiber';
import { CuboidCollider, Physics, RigidBody } from '@react-three/rapier';
import { createRef, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { CharacterController } from 'surefoot/react';

const [controller, model, events] = [createRef(), createRef(), []];
const root = createRoot(document.body.appendChild(document.createElement('div')));
let [time, camera] = [0, undefined];

function Eye() {
  camera = useThree((state) => state.camera);
}

const Game = ({ speed }) => (
  <Canvas frameloop="never">
    <Eye />
    <Physics>
      <CuboidCollider args={[50, 1, 50]} position={[0, -1, 0]} />
      <RigidBody type="fixed" userData={{ surefoot: { zone: 'goal' } }}>
        <CuboidCollider args={[5, 1, 0.5]} position={[0, 1, -3]} sensor />
      </RigidBody>
      <CharacterController
        ref={controller}
        preset="default"
        position={[1, 0, 0]}
        settings={{ 'movement.speed': speed }}
        onEvent={(event) => events.push(event)}
      >
        <group ref={model} />
      </CharacterController>
    </Physics>
  </Canvas>
);

window.game = {
  show: (speed) => root.render(<StrictMode>{speed && <Game speed={speed} />}</StrictMode>),
  /** Returns nothing until the character exists. */
  play(frames) {
    if (!controller.current) return undefined;
    for (let i = 0; i < frames; i++) advance((time += 1 / 60));
    const { position, velocity } = controller.current.character;
    return {
      x: position.x,
      z: position.z,
      speed: -velocity.z,
      modelZ: model.current.parent.position.z,
      cameraZ: camera.position.z,
      zones: events.filter(({ type }) => type === 'trigger_entered').map(({ name }) => name),
    };
  },
};
window.game.show(4);
