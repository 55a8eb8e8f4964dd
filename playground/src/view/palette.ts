/** The colours of the scene. The interface's own are in style.css. */
export const palette = {
  zenith: '#3f86dc',
  horizon: '#d3e6f5',
  below: '#a9c6e2',
  sun: '#fff1da',
  bounce: '#d6cbbb',
  floor: '#cfd0cf',
  /** Given in turn to labelled obstacles that have no colour of their own. */
  obstacles: ['#f2b24c', '#58b7a8', '#e9806b', '#6f9fe3', '#a78ad9', '#8fc267'],
  plain: '#9eabbd',
  level: '#c9c3b8',
  mover: '#f6c844',
  ice: '#c4efff',
  zones: { water: '#2499dd', climb: '#57b846', kill: '#ee3b2f', jump_pad: '#e453d6', gravity: '#9d8bff' },
  player: '#ff6b2c',
  ghost: '#8a63ff',
} as const;
