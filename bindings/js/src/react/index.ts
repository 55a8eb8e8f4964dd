// A character for React Three Fiber, inside the `<Physics>` of @react-three/rapier.
import { useFrame, useThree } from '@react-three/fiber';
import { useAfterPhysicsStep, useRapier } from '@react-three/rapier';
import {
  createElement,
  forwardRef,
  type ReactNode,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from 'react';
import { Character } from '../character.js';
import { type KeyMap, PlayerControls } from '../controls/index.js';
import { init } from '../index.js';
import type { Input, InputLike } from '../input.js';
import type { PresetName } from '../names.js';
import {
  type CharacterProxy,
  type Description,
  type RapierCollider,
  type RapierModule,
  type RapierPhysics,
  RapierWorld,
  type Strength,
} from '../rapier/index.js';
import { type Blueprint, type SettingKey, Settings, type Value } from '../settings.js';
import type { CharacterEvent, PoseTarget } from '../types.js';
import { add, scale } from '../vectors.js';

/** What the component's `ref` holds. */
export interface Controller {
  readonly character: Character;
  readonly world: RapierWorld;
  readonly proxy: CharacterProxy;
  readonly controls: PlayerControls;
}

export interface ControllerProps extends Strength {
  /** The model, with its feet at the origin and its face toward -Z. */
  readonly children?: ReactNode;
  /** The default is `traversal_adventure`. */
  readonly preset?: PresetName;
  /** Changes to the preset. They can change in play. */
  readonly settings?: { readonly [Key in SettingKey]?: Value } & Readonly<Record<string, Value>>;
  /** Replaces `preset` and `settings`. */
  readonly blueprint?: Blueprint;
  /** Where the feet start, and the yaw in degrees. Later changes are ignored: call `teleport`. */
  readonly position?: readonly [x: number, y: number, z: number];
  readonly yaw?: number;
  readonly keys?: KeyMap;
  /** False leaves the camera alone. */
  readonly camera?: boolean;
  readonly cameraDistance?: number;
  /** Gives each tick's input, for a joystick or an AI. It receives what the player's devices give. */
  readonly input?: (player: Input, controller: Controller) => InputLike;
  readonly onEvent?: (event: CharacterEvent, controller: Controller) => void;
  /** Called after each tick. */
  readonly onTick?: (controller: Controller) => void;
}

let loaded: { error?: unknown } | undefined;
let loading: Promise<void> | undefined;

/** Suspends until the WebAssembly is loaded. A larger module is used if its `init` was called first. */
export function useSurefoot(): void {
  if (loaded && 'error' in loaded) throw loaded.error;
  if (loaded) return;
  loading ??= init().then(
    () => void (loaded = {}),
    (error: unknown) => void (loaded = { error }),
  );
  throw loading; // eslint-disable-line @typescript-eslint/only-throw-error -- This is how React 18 suspends.
}

/** All characters in one `<Physics>` share one mirror, which the first of them updates. */
const mirrors = new WeakMap<RapierPhysics, { readonly world: RapierWorld; readonly users: Controller[] }>();

const describe = (collider: RapierCollider): Description | false | undefined =>
  (collider.parent()?.userData as { surefoot?: Description | false } | undefined)?.surefoot;

const usePhysics: () => { rapier: RapierModule; world: RapierPhysics } = useRapier;

function useController(
  { position, yaw = 0, keys }: ControllerProps,
  blueprint: Blueprint,
): Controller | undefined {
  const { rapier, world: physics } = usePhysics();
  const canvas = useThree((state) => state.gl.domElement);
  const [controller, setController] = useState<Controller>();
  const start = useRef({ position, yaw, keys, blueprint }).current;
  useEffect(() => {
    const shared = mirrors.get(physics) ?? {
      world: new RapierWorld(rapier, physics, { describe }),
      users: [],
    };
    mirrors.set(physics, shared);
    const [x, y, z] = start.position ?? [0, 0, 0];
    const character = new Character(start.blueprint, { x, y, z }, start.yaw);
    const controls = Object.assign(new PlayerControls(canvas, start.keys), { yaw: start.yaw });
    const made = { character, controls, world: shared.world, proxy: shared.world.addProxy(character) };
    shared.users.push(made);
    setController(made);
    return () => {
      controls.dispose();
      shared.users.splice(shared.users.indexOf(made), 1);
      if (shared.users.length === 0) mirrors.delete(physics);
      try {
        made.proxy.dispose();
      } catch {
        // When <Physics> unmounts too, it has freed its world first, and Rapier has no way to ask about that.
      }
    };
  }, [rapier, physics, canvas, start]);
  return controller;
}

/** A character that the player controls, with a camera that follows it. It ticks after each step of the physics. */
export const CharacterController = forwardRef<Controller | undefined, ControllerProps>(
  function CharacterController(props, ref) {
    useSurefoot();
    const { preset = 'traversal_adventure', blueprint: given, camera = true, cameraDistance } = props;
    const settings = JSON.stringify(props.settings ?? {});
    const blueprint = useMemo(
      () =>
        given ??
        Settings.preset(preset)
          .with(JSON.parse(settings) as Record<string, Value>)
          .compile(),
      [given, preset, settings],
    );
    const { world: physics } = usePhysics();
    const controller = useController(props, blueprint);
    const model = useRef<PoseTarget>(null);
    /** The time since the last tick, by which the model is interpolated. */
    const clock = useRef({ spare: 0, dt: 1 }).current;
    useImperativeHandle(ref, () => controller, [controller]);
    useEffect(() => {
      if (controller && cameraDistance !== undefined) controller.controls.distance = cameraDistance;
    }, [controller, cameraDistance]);

    useAfterPhysicsStep(({ timestep: dt }: { timestep: number }) => {
      if (!controller) return;
      const { character, world, controls, proxy } = controller;
      if (mirrors.get(physics)?.users[0] === controller) world.update();
      if (character.blueprint !== blueprint) character.change(world, blueprint);
      const player = controls.read(character, dt);
      const events = character.step(world, props.input?.(player, controller) ?? player, dt);
      world.push(character, dt, props);
      proxy.follow();
      clock.dt = dt;
      clock.spare -= dt;
      for (const event of events) props.onEvent?.(event, controller);
      props.onTick?.(controller);
    });

    useFrame((state, seconds) => {
      if (!controller || !model.current) return;
      const { character, world, controls } = controller;
      clock.spare = Math.min(Math.max(clock.spare + seconds, 0), clock.dt);
      const fraction = clock.dt > 0 ? clock.spare / clock.dt : 1;
      const { position } = character.pose(fraction, model.current);
      Object.assign(position, add(position, scale(character.up, character.stepOffsetAt(fraction))));
      if (camera) controls.placeCamera(state.camera, world, character, position, seconds);
    });

    return createElement('group', { ref: model }, props.children);
  },
);
