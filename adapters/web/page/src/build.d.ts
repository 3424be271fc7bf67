// The constants that the build writes into the scripts.

declare const VERSION: string;
/** By file name: the size, and the last eight bytes. */
declare const PACKS: Record<string, { bytes: number; trailer: number[] }>;
/** By variant: the packs that its searches need. */
declare const LARGE_PACKS: Record<string, string[]>;
declare const PYODIDE_LOCK: import("pyodide").Lockfile;
declare const GAMES: import("./library/declared").GameFacts[];
/** By name: the rating, or null for full strength. */
declare const LEVELS: Record<string, number | null>;
declare const RATINGS: { min: number; max: number };
/** So that the board can take the first move before the engine has loaded. */
declare const FIRST_STATE: import("./library/declared").State;
