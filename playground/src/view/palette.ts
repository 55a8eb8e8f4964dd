/** The colours of the scene. The interface's own are in style.css. */
export const palette = {
  zenith: '#3f86dc',
  horizon: '#d3e6f5',
  below: '#a9c6e2',
  sun: '#fff1da',
  bounce: '#d6cbbb',
  /** Given in turn to labelled obstacles that have no colour of their own. */
  obstacles: ['#f2b24c', '#58b7a8', '#e9806b', '#6f9fe3', '#a78ad9', '#8fc267'],
  level: '#c9c3b8',
  mover: '#f6c844',
  ice: '#c4efff',
  zones: { water: '#2499dd', climb: '#57b846', kill: '#ee3b2f', jump_pad: '#e453d6', gravity: '#9d8bff' },
  player: '#ff6b2c',
  ghost: '#8a63ff',
} as const;

/** The colours of parts that have neither a colour nor a label. */
export interface Theme {
  readonly floor: string;
  readonly plain: string;
}

export const plainTheme: Theme = { floor: '#cfd0cf', plain: '#9eabbd' };

/** For the presets' courses, so that each looks like its genre. */
export const themes: Partial<Record<string, Theme>> = {
  arena_shooter: { floor: '#c4b8aa', plain: '#b87a63' },
  competitive_shooter: { floor: '#e6d8b4', plain: '#d6b47c' },
  surf: { floor: '#cfe8f5', plain: '#78b6ea' },
  retro_platformer: { floor: '#9bd06c', plain: '#dcab72' },
  modern_platformer: { floor: '#e9d9f2', plain: '#aeb4ee' },
  traversal_adventure: { floor: '#b4ca8b', plain: '#cdb58f' },
  action_rpg: { floor: '#bdb6a6', plain: '#948f9e' },
};
