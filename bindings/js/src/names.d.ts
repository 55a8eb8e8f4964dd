// The build replaces this file with one that lists the names that the library has.
export type PresetName = string & {};
/** Every key that is not under `abilities` or `overlays`. */
export type CoreKey = string & {};
/** The abilities of the presets, and the built-in kinds. */
export type AbilityName = string & {};
/** Every key that a built-in kind of ability has. */
export type AbilityKey = string & {};
