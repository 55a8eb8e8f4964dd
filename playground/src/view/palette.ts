/** The colours that are the same in every place. Each place's own are in themes.ts. */
export const palette = {
  /** Given in turn to labelled obstacles that have no colour of their own. */
  obstacles: ['#f2b24c', '#58b7a8', '#e9806b', '#6f9fe3', '#a78ad9', '#8fc267'],
  level: '#c9c3b8',
  mover: '#f6c844',
  ice: '#c4efff',
  zones: {
    water: '#2499dd',
    climb: '#57b846',
    kill: '#ee3b2f',
    jump_pad: '#e453d6',
    gravity: '#9d8bff',
    hit: '#ff3b3b',
    rope: '#c99a52',
    zip_line: '#3c4658',
    updraft: '#bdf1ff',
  },
  /** Added to a matt surface, because the tone mapping takes away the sheen that it expects of every surface. */
  sheen: '#2e2e2e',
  goal: '#ffd23e',
  foe: '#8c2f39',
  timber: '#8a6242',
  player: '#ff6b2c',
  ghost: '#8a63ff',
} as const;
