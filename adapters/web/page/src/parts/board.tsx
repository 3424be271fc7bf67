// A board to play on. It knows no rules: it offers the moves that it is given.

import type { DrawShape } from "@lichess-org/chessground/draw";
import { read } from "@lichess-org/chessground/fen";
import type { Key } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pause } from "../state/engine";
import { type Shown, squaresOf } from "../state/marks";
import { playSound } from "../state/sounds";
import { type Color, capital } from "../state/words";
import { Button } from "./controls";
import { Figure, spokenPosition } from "./diagram";
import { Dialog } from "./dialogs";
import { useChessground, useLatest } from "./hooks";

const PROMOTIONS = { q: "queen", r: "rook", b: "bishop", n: "knight" };
const MILLISECONDS_TO_SETTLE = 500;

export interface BoardProps {
  shown: Shown;
  bottom: Color;
  marks?: DrawShape[];
  stars?: string[];
  /** It also passes on a move that is not on offer, so that a learner hears why. */
  triesAny?: boolean;
  /** This side may choose its move while it waits for its turn. */
  premover?: Color;
  /** Gets a dragged, tapped or typed move, and says whether it was taken. */
  onMove(move: string): Promise<boolean>;
  onTouch?(square: string): void;
}

function destinations({ legal, castles }: Shown): Map<Key, Key[]> {
  const dests = new Map<Key, Key[]>();
  const aliases = Object.keys(castles).filter((path) => legal.includes(castles[path] ?? ""));
  for (const [origin, target] of [...legal, ...aliases].map(squaresOf)) {
    dests.set(origin, [...(dests.get(origin) ?? []), target]);
  }
  return dests;
}

/** Only a move forward is heard, and not a step back or another game. */
function sound(before: Shown, now: Shown): void {
  const [there, here] = [read(before.fen), read(now.fen)];
  if (!now.move || !there.has(squaresOf(now.move)[0]) || here.size > there.size) return;
  playSound(now.check ? "check" : here.size < there.size ? "capture" : "move");
}

export function Board(props: BoardProps) {
  const { shown, bottom, marks, stars } = props;
  const latest = useLatest(props);
  const drawn = useRef(shown);
  const drops = useRef({ count: 0, heard: "" });
  const [promoting, setPromoting] = useState<{ fen: string; path: string } | null>(null);
  const { place, ground } = useChessground({
    animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches, duration: 220 },
    drawable: { eraseOnMovablePieceClick: true },
    movable: {
      free: Boolean(props.triesAny),
      rookCastle: true,
      events: { after: (from, to, { captured }) => dropped(from + to, Boolean(captured)) },
    },
    events: { select: (square) => latest.current.onTouch?.(square) },
  });

  function draw(): void {
    const { shown, bottom, premover, stars = [] } = latest.current;
    if (shown.fen !== drawn.current.fen) {
      if (!premover) ground.current?.cancelMove();
      if (shown.move !== drops.current.heard) sound(drawn.current, shown);
      drops.current.heard = "";
    }
    drawn.current = shown;
    const waiter = premover === shown.turn ? undefined : premover;
    ground.current?.set({
      fen: shown.fen,
      orientation: bottom,
      turnColor: shown.turn,
      check: shown.check,
      lastMove: shown.move ? squaresOf(shown.move) : undefined,
      highlight: { custom: new Map(stars.map((star) => [star as Key, "star"])) },
      movable: { color: shown.legal.length ? shown.turn : waiter, dests: destinations(shown) },
      premovable: { enabled: Boolean(premover) },
    });
    if (premover && shown.legal.length) ground.current?.playPremove();
    else if (!waiter) ground.current?.cancelPremove();
  }

  function dropped(path: string, isCapture: boolean): void {
    const { fen, legal, castles } = latest.current.shown;
    const [origin, target] = squaresOf(path);
    const [piece, there] = [origin, target].map((square) => read(fen).get(square));
    if (piece?.color === there?.color && !castles[path]) {
      draw(); // a tap on another piece of one's own only chooses that
      ground.current?.selectSquare(target);
    } else if (legal.includes(`${path}n`)) setPromoting({ fen, path });
    else make(castles[path] ?? legal.find((move) => move.startsWith(path)) ?? path, isCapture);
  }

  /** The piece stays where it was put, until the position is known. */
  async function make(move: string, isCapture = false): Promise<void> {
    const count = ++drops.current.count;
    drops.current.heard = move;
    setPromoting(null);
    playSound(isCapture ? "capture" : "move");
    if (await latest.current.onMove(move)) await pause(MILLISECONDS_TO_SETTLE);
    if (count === drops.current.count && place.current) draw();
  }

  const isPromoting = promoting?.fen === shown.fen && shown.legal.includes(`${promoting.path}n`);
  useLayoutEffect(() => {
    if (!isPromoting) setPromoting(null);
  }, [isPromoting]);
  useLayoutEffect(draw, [
    shown.fen,
    shown.move,
    String(shown.legal),
    bottom,
    String(stars),
    props.premover,
  ]);
  useLayoutEffect(() => ground.current?.setAutoShapes(marks ?? []), [JSON.stringify(marks)]);

  const goals = stars?.length ? ` Stars: ${stars.join(", ")}.` : "";
  return (
    <>
      <div class="board" role="img" aria-label={`Board. ${spokenPosition(shown.fen)}${goals}`}>
        <div ref={place} />
      </div>
      {isPromoting && (
        <Dialog
          title="Promote to"
          onClose={() => {
            setPromoting(null);
            draw();
          }}
        >
          <div class="promotions">
            {Object.entries(PROMOTIONS).map(([letter, kind]) => (
              <Button key={kind} onClick={() => make(promoting.path + letter)}>
                <Figure color={shown.turn} kind={kind} />
                {capital(kind)}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
