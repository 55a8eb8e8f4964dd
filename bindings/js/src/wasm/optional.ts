// What the core module leaves out, to stay small.

export const optionalPresets: readonly string[] = ['parkour', 'horse', 'wolf'];

export const optionalKinds: readonly string[] = [
  'vault',
  'wall_run',
  'sprint_slide',
  'swing',
  'zip_line',
  'glide',
  'push',
  'constraint',
  'drop_through',
  'ride',
  'saddle',
];

/** If an error of the core module is about one of these, says where to find it. */
export function withModuleHint(message: string): string {
  if (message.startsWith('hull.length: this'))
    return `${message}. They need "surefoot/full": import \`init\` from there`;
  const words = /^(there is no preset|abilities\.|movement\.model)/.test(message) ? message.split(/\W+/) : [];
  const name = [...optionalPresets, ...optionalKinds, 'gait'].find((optional) => words.includes(optional));
  return name
    ? `${message}. The built-in "${name}" needs "surefoot/full": import \`init\` from there`
    : message;
}
