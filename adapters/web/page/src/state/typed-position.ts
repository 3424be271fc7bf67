// A position as it was typed. Each change touches one part of it, and the engine judges the whole.

const ROW = "[pnbrqk1-8.]{1,8}";
const PLACEMENT = new RegExp(`^\\s*((?:${ROW}[/\\s]+){7}${ROW})(?=\\s|$)`, "i");

function split(text: string): [placement: string, rest: string[]] {
  const [whole = "", placement = ""] = PLACEMENT.exec(text) ?? /^\s*(\S*)/.exec(text) ?? [];
  return [placement, text.slice(whole.length).split(/\s+/).filter(Boolean)];
}

/** For a board to show. Null while it has no eight rows. */
export const placementOf = (text: string) =>
  PLACEMENT.exec(text)?.[1]
    ?.replaceAll(".", "1")
    .replace(/[/\s]+/g, "/") ?? null;

export const turnOf = (text: string) => (/^b/i.test(split(text)[1][0] ?? "") ? "black" : "white");

export const castlingOf = (text: string) => (split(text)[1][1] ?? "").replace("-", "");

/** A pawn that has just stepped twice does not outlast a change of the pieces or of the turn. */
function joined(placement: string, [turn = "w", castling, passed, ...counts]: string[]): string {
  return [placement, turn, castling, passed && "-", ...counts].filter(Boolean).join(" ");
}

export const withPlacement = (text: string, placement: string) => joined(placement, split(text)[1]);

export function withTurn(text: string, turn: string): string {
  const [placement, [, ...rest]] = split(text);
  return joined(placement, [turn.charAt(0), ...rest]);
}

export function withCastling(text: string, right: string, isAllowed: boolean): string {
  const [placement, [turn = "w", , ...rest]] = split(text);
  const rights = [...castlingOf(text).replace(right, ""), ...(isAllowed ? right : "")].sort();
  return [placement, turn, rights.join("") || "-", ...rest].join(" ");
}

/** What the form shows, as the engine takes it. What the form cannot show goes as it was typed. */
export function asFen(text: string): string {
  const [placement, [turn = "w", ...rest]] = [placementOf(text), split(text)[1]];
  return placement ? [split(text)[0].replace(/[/\s]+/g, "/"), turn, ...rest].join(" ") : text;
}
