import { type Material, Mesh, type Object3D } from 'three';
import { AnimalBody } from './animal';
import { Avatar } from './avatar';
import { Body } from './body';

/** The robot, on two legs or on four. A `material` replaces all of its own, and then it casts no shadow. */
export function builtInAvatar(colour: string, material?: Material): Avatar {
  const made = new Map<boolean, Object3D>();
  return new Avatar((isLongBody) => {
    const body = made.get(isLongBody) ?? (isLongBody ? new AnimalBody(colour) : new Body(colour));
    made.set(isLongBody, body);
    body.traverse((part) => {
      if (material && part instanceof Mesh) Object.assign(part, { material, castShadow: false });
    });
    return body;
  });
}
