import { themes, type Theme } from './view/themes';

/** A place that comes with the page. */
export interface BuiltIn {
  /** As the address has it, in `place=`. */
  readonly name: string;
  readonly title: string;
  readonly path: string;
  readonly text: string;
  readonly theme: Theme;
  /** The height of the sea around it (m). It covers the kill zones at the bottom of a course's pits. */
  readonly seaLevel: number;
}

const texts = import.meta.glob<string>(['../scenes/*.toml', '../../scenarios/presets/*.toml'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

function builtIn(name: string, theme: Theme, seaLevel: number, title = name.replace('_', ' ')): BuiltIn {
  const [, text = ''] = Object.entries(texts).find(([path]) => path.endsWith(`/${name}.toml`)) ?? [];
  return { name, title, path: `built-in/${name}.toml`, text, theme, seaLevel };
}

/** The playground's own scenes. */
export const areas = [
  builtIn('course', themes.garden, -3.7, 'Opening course'),
  builtIn('footings', themes.garden, -1.5, 'Three footings'),
  builtIn('movers', themes.town, -1.5, 'Lifts, planet and crowd'),
  builtIn('ship', themes.ocean, -3, 'The ship'),
];

/** The presets' courses, each under its preset's name. */
export const courses = [
  builtIn('arena_shooter', themes.volcano, -4.4),
  builtIn('competitive_shooter', themes.desert, -3.4),
  builtIn('surf', themes.glacier, -2.9),
  builtIn('retro_platformer', themes.meadow, -4.4),
  builtIn('modern_platformer', themes.dawn, -4.4),
  builtIn('traversal_adventure', themes.jungle, -4.4),
  builtIn('action_rpg', themes.keep, -3.4),
  builtIn('parkour', themes.town, -4.4),
  builtIn('horse', themes.meadow, -3.4),
  builtIn('wolf', themes.glacier, -3.4),
];

const all = [...areas, ...courses];
export const builtInAt = (path: string): BuiltIn | undefined => all.find((place) => place.path === path);
export const builtInNamed = (name: string): BuiltIn | undefined => all.find((place) => place.name === name);
