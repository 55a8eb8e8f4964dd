// What stands on the islands. Each is built from a few shapes, with its foot at `at`.
import { BoxGeometry, Color, ConeGeometry, CylinderGeometry, IcosahedronGeometry, type Vector3 } from 'three';
import type { Dice } from '../noise';
import { palette } from '../palette';
import type { Prop, Theme } from '../themes';
import type { Kit } from './kit';

type Builder = (kit: Kit, at: Vector3, roll: Dice, theme: Theme) => void;

const varied = (colour: string, roll: Dice): Color =>
  new Color(colour).offsetHSL(roll(-0.03, 0.03), 0, roll(-0.04, 0.04));
const trunk = (radius: number, height: number): CylinderGeometry =>
  new CylinderGeometry(0.7 * radius, radius, height + 1, 4, 1, true).translate(0, height / 2 - 0.5, 0);

export const props: Record<Prop, Builder> = {
  tree(kit, at, roll) {
    const size = roll(1.6, 2.8);
    kit.add(trunk(0.2 * size, 1.4 * size), palette.timber, at);
    kit.add(
      new IcosahedronGeometry(size).rotateY(roll(0, 3)).translate(0, 1.7 * size, 0),
      varied('#58a84e', roll),
      at,
    );
  },
  pine(kit, at, roll) {
    const size = roll(1.4, 2.3);
    const green = varied('#2f7a56', roll);
    for (const tier of [0, 1, 2]) {
      const cone = new ConeGeometry(size * (1 - 0.25 * tier), 1.7 * size, 6, 1, true);
      kit.add(cone.translate(0, size * (0.7 + 0.85 * tier), 0), green, at);
    }
  },
  palm(kit, at, roll) {
    const height = roll(4, 7);
    const green = varied('#3f9e4c', roll);
    kit.add(trunk(0.3, height), palette.timber, at);
    for (let leaf = 0; leaf < 6; leaf++) {
      const frond = new ConeGeometry(0.7, 3.4, 3, 1, true).translate(0, 1.5, 0).scale(1, 1, 0.3);
      kit.add(
        frond
          .rotateX(roll(1.4, 2.1))
          .rotateY(1.05 * leaf)
          .translate(0, height, 0),
        green,
        at,
      );
    }
  },
  house(kit, at, roll) {
    const [width, height, turn] = [roll(3, 5), roll(2.5, 5), roll(0, 3)];
    kit.add(
      new BoxGeometry(width, height + 3, width).rotateY(turn).translate(0, height / 2 - 1.5, 0),
      varied('#f3e8d4', roll),
      at,
    );
    const roof = new ConeGeometry(0.82 * width, 1.7, 4).rotateY(turn + Math.PI / 4);
    kit.add(roof.translate(0, height + 0.85, 0), varied('#cf6a48', roll), at);
    for (const side of [0, Math.PI / 2])
      kit.add(
        new BoxGeometry(0.7, 1, width + 0.1).rotateY(turn + side).translate(0, height - 1.1, 0),
        '#40506c',
        at,
      );
  },
  tower(kit, at, roll, { wall, accent }) {
    const [radius, height] = [roll(1.6, 2.4), roll(8, 15)];
    kit.add(
      new CylinderGeometry(radius, 1.15 * radius, height + 3, 7, 1, true).translate(0, height / 2 - 1.5, 0),
      wall[1],
      at,
    );
    kit.add(new CylinderGeometry(1.3 * radius, radius, 1.4, 7).translate(0, height, 0), wall[1], at);
    kit.add(
      new ConeGeometry(1.4 * radius, 2.2 * radius, 7).translate(0, height + 0.7 + 1.1 * radius, 0),
      accent,
      at,
    );
  },
  spire(kit, at, roll, { land }) {
    const height = roll(5, 16);
    const cone = new ConeGeometry(roll(1, 2.2), height, 5, 1, true).translate(0, height / 2 - 1, 0);
    kit.add(cone.rotateZ(roll(-0.2, 0.2)), varied(land[2], roll), at);
  },
};
