export const patterns = ['grid', 'paving', 'masonry', 'grass', 'rock', 'planks', 'plain'] as const;

/** How a surface is painted. */
export type Finish = readonly [pattern: (typeof patterns)[number], colour: string];

export interface Weather {
  readonly zenith: string;
  readonly horizon: string;
  readonly cloud: string;
  readonly sun: string;
  /** The direction to the sun. */
  readonly toSun: readonly [number, number, number];
  /** The light from the sky, and from the ground. */
  readonly ambient: readonly [string, string];
}

export interface Liquid {
  readonly deep: string;
  readonly shallow: string;
  /** It glows, and reflects nothing. */
  readonly isLava?: boolean;
}

export type Prop = 'tree' | 'pine' | 'palm' | 'house' | 'tower' | 'spire';

/** The look of a place. */
export interface Theme {
  readonly weather: Weather;
  readonly sea: Liquid;
  /** For the parts that have no colour of their own. */
  readonly top: Finish;
  readonly wall: Finish;
  /** The islands around it: their shore, their slopes, their cliffs, and what stands on them. */
  readonly land: readonly [string, string, string];
  readonly props: readonly Prop[];
  readonly accent: string;
}

const noon: Weather = {
  zenith: '#2f7fe0',
  horizon: '#cfe7f7',
  cloud: '#ffffff',
  sun: '#fff1da',
  toSun: [0.55, 0.8, 0.42],
  ambient: ['#dbe9ff', '#cfc4b2'],
};
const haze: Weather = { ...noon, zenith: '#4b97d6', horizon: '#f6e9cf', toSun: [-0.5, 0.75, 0.45] };
const sunrise: Weather = {
  zenith: '#6a6fdc',
  horizon: '#ffd9dc',
  cloud: '#fff0f4',
  sun: '#ffe6d8',
  toSun: [0.7, 0.55, 0.45],
  ambient: ['#e4defc', '#d9bfd0'],
};
const sunset: Weather = {
  zenith: '#3d4a8c',
  horizon: '#f9b983',
  cloud: '#ffd0b0',
  sun: '#ffc48a',
  toSun: [-0.8, 0.42, 0.2],
  ambient: ['#d2d4f2', '#bda59c'],
};
const smoke: Weather = {
  zenith: '#241a30',
  horizon: '#b85a3c',
  cloud: '#5a3436',
  sun: '#ffd6b4',
  toSun: [0.5, 0.7, 0.5],
  ambient: ['#b4a8c4', '#e89060'],
};

export const water: Liquid = { deep: '#0c63a8', shallow: '#2cc0d4' };
export const lava: Liquid = { deep: '#4a0d08', shallow: '#ff7a14', isLava: true };
const lagoon: Liquid = { deep: '#087f94', shallow: '#3ad6c0' };

const garden: Theme = {
  weather: noon,
  sea: water,
  top: ['paving', '#dcd2bf'],
  wall: ['masonry', '#c2b298'],
  land: ['#e9dab0', '#74b356', '#8d9088'],
  props: ['tree', 'tree', 'pine'],
  accent: '#ff6b2c',
};

export const themes = {
  garden,
  town: {
    ...garden,
    top: ['paving', '#ded0c0'],
    props: ['house', 'house', 'tree', 'tower'],
    accent: '#3fb6a8',
  },
  ocean: { ...garden, top: ['planks', '#d6b58a'], wall: ['planks', '#8a5a3a'], props: ['palm'] },
  volcano: {
    weather: smoke,
    sea: lava,
    top: ['paving', '#8d8488'],
    wall: ['masonry', '#80605a'],
    land: ['#57281c', '#3d3238', '#2c2630'],
    props: ['spire'],
    accent: '#e63b2e',
  },
  desert: {
    weather: haze,
    sea: lagoon,
    top: ['paving', '#e6d3a8'],
    wall: ['masonry', '#dcb57c'],
    land: ['#f0dfae', '#e0bf80', '#bd8a58'],
    props: ['house', 'palm', 'house'],
    accent: '#2f7fc0',
  },
  glacier: {
    weather: noon,
    sea: { deep: '#0b4a86', shallow: '#3aa6d8' },
    top: ['paving', '#e4f2fa'],
    wall: ['grid', '#6cb4ee'],
    land: ['#bfe4f4', '#f4f9fd', '#7f93ad'],
    props: ['pine'],
    accent: '#ff4f9a',
  },
  meadow: {
    weather: noon,
    sea: water,
    top: ['grass', '#7fcb52'],
    wall: ['masonry', '#dc9f60'],
    land: ['#f2e2a8', '#6cc04a', '#c99a62'],
    props: ['tree', 'tree', 'tower'],
    accent: '#ee3b2f',
  },
  dawn: {
    weather: sunrise,
    sea: { deep: '#5a63c8', shallow: '#9fc4f4' },
    top: ['paving', '#f0e4f6'],
    wall: ['masonry', '#a9a8e8'],
    land: ['#f8dfe8', '#b79ae0', '#7468b8'],
    props: ['spire', 'pine'],
    accent: '#ff5fa2',
  },
  jungle: {
    weather: haze,
    sea: lagoon,
    top: ['grass', '#86b455'],
    wall: ['rock', '#b9a684'],
    land: ['#e6d6a4', '#4f9a48', '#8a8672'],
    props: ['palm', 'tree', 'palm', 'tower'],
    accent: '#e0a020',
  },
  keep: {
    weather: sunset,
    sea: { deep: '#1c2f52', shallow: '#4a6a8c' },
    top: ['paving', '#b3ab9e'],
    wall: ['masonry', '#8f8b96'],
    land: ['#7a7268', '#55684a', '#5c5a68'],
    props: ['pine', 'pine', 'tower'],
    accent: '#b02a37',
  },
} satisfies Record<string, Theme>;

/** For a user's level, which is shown as it is, under a metre grid. */
export const plainTheme: Theme = { ...garden, top: ['grid', '#cfd0cf'], wall: ['grid', '#a9b4c4'] };
