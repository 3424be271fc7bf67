// Sets a position up, by typing it or by placing pieces.

import type { MouchEvent, Piece, Role } from "@lichess-org/chessground/types";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../state/engine";
import { EMPTY_BOARD } from "../state/marks";
import * as typed from "../state/typed-position";
import { gameNamed, ownRules, type Rules } from "../state/variants";
import { Button, Field, named, Select, Tick } from "./controls";
import { Figure } from "./diagram";
import { useChessground, useLatest } from "./hooks";

const COLORS = ["white", "black"] as const;
const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

interface EditorProps {
  rules: Rules;
  /** Null is the game's usual start. */
  position: string | null;
  onChange(position: string | null): void;
}

/** Undefined until the engine has answered for these very rules. */
function useStart(rules: Rules): string | undefined {
  const key = JSON.stringify(ownRules(rules));
  const [found, setFound] = useState<{ key?: string; fen?: string }>({});
  useEffect(() => {
    ask({ op: "new", ...ownRules(rules), game: "setting up" }).then(({ state }) =>
      setFound({ key, fen: state?.fen ?? "" }),
    );
  }, [key]);
  return found.key === key ? found.fen : undefined;
}

export function Editor({ rules, position, onChange }: EditorProps) {
  const start = useStart(rules);
  const text = position ?? start ?? "";
  // The start would land in the middle of what is typed before it comes.
  const isComing = position === null && start === undefined;
  const [chosen, setChosen] = useState<Piece | null>(null);
  const latest = useLatest({ text, chosen, onChange });
  const kinds = gameNamed(rules.variant).pieces as Role[];
  const write = (placement = ground.current?.getFen() ?? "") =>
    latest.current.onChange(typed.withPlacement(latest.current.text, placement));
  const { place, ground } = useChessground({
    fen: EMPTY_BOARD.fen,
    autoCastle: false,
    animation: { enabled: false },
    highlight: { lastMove: false },
    draggable: { deleteOnDropOff: true },
    events: {
      change: () => write(),
      select(square) {
        const [board, piece] = [ground.current, latest.current.chosen];
        if (!board || !piece) return;
        const there = board.state.pieces.get(square);
        const isSame = there?.role === piece.role && there.color === piece.color;
        board.cancelMove();
        board.setPieces(new Map([[square, isSame ? undefined : { ...piece }]]));
        write();
      },
    },
  });
  const whole = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => whole.current?.scrollIntoView({ block: "start" }), []);
  const placement = typed.placementOf(text);
  useLayoutEffect(() => {
    if (placement) ground.current?.set({ fen: placement });
  }, [placement]);

  function spare(piece: Piece) {
    const name = `${piece.color} ${piece.role}`;
    const isChosen = chosen?.color === piece.color && chosen.role === piece.role;
    const drag = (event: Event) =>
      ground.current?.dragNewPiece({ ...piece }, event as MouchEvent, true);
    return (
      <button
        key={name}
        type="button"
        aria-label={name}
        aria-pressed={isChosen}
        onClick={() => setChosen(isChosen ? null : piece)}
        onMouseDown={drag}
        onTouchStart={drag}
      >
        <Figure color={piece.color} kind={piece.role} />
      </button>
    );
  }

  return (
    <div ref={whole} class="editor fields wide">
      <p class="aside wide">Drag pieces on and off, or tap a spare one and then squares.</p>
      <div class="board wide" aria-hidden="true">
        <div ref={place} />
      </div>
      <div class="spares wide">
        {COLORS.flatMap((color) => kinds.map((role) => spare({ color, role })))}
      </div>
      <Field label="Position (FEN)" isWide>
        <textarea
          rows={2}
          spellcheck={false}
          autocapitalize="off"
          maxLength={400}
          disabled={isComing}
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </Field>
      <Button onClick={() => write(EMPTY_BOARD.fen.split(" ")[0])}>Clear the board</Button>
      <Button onClick={() => onChange(null)}>Usual start</Button>
      <Select
        label="To move"
        value={typed.turnOf(text)}
        choices={named([...COLORS])}
        disabled={isComing}
        onChange={(turn) => onChange(typed.withTurn(text, turn))}
      />
      {kinds.includes("rook") && (
        <fieldset class="fields wide">
          <legend>May still castle</legend>
          {Object.entries(RIGHTS).map(([right, label]) => (
            <Tick
              key={right}
              label={label}
              value={typed.castlingOf(text).includes(right)}
              onChange={(isAllowed) => onChange(typed.withCastling(text, right, isAllowed))}
            />
          ))}
        </fieldset>
      )}
    </div>
  );
}
