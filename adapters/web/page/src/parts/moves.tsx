// A game's moves: a strip on a phone, and a table where there is room.

import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../library/declared";
import { moveNumber } from "../state/words";

/** Keeps the current move in sight, without scrolling the page. */
export function MoveBox(props: { kind?: string; place: unknown; children: ComponentChildren }) {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [all, current] = [box.current, box.current?.querySelector<HTMLElement>("[aria-current]")];
    all?.scrollTo(
      (current?.offsetLeft ?? 0) - all.clientWidth / 2,
      (current?.offsetTop ?? 0) - all.clientHeight / 2 + (current?.offsetHeight ?? 0) / 2,
    );
  }, [props.place]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may have to scroll
    <section ref={box} class={`moves ${props.kind ?? "table"}`} tabIndex={0} aria-label="Moves">
      {props.children}
    </section>
  );
}

interface MoveProps {
  text: string;
  isCurrent: boolean;
  grade?: string;
  onClick(): void;
}

export const Move = ({ text, isCurrent, grade, onClick }: MoveProps) => (
  <button
    type="button"
    class={grade}
    tabIndex={-1}
    aria-current={isCurrent ? "step" : undefined}
    onClick={onClick}
  >
    {text}
  </button>
);

export const GLYPHS: Record<string, string> = {
  find: "!",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

interface MovesProps {
  state: Pick<State, "san" | "start_fen">;
  ply: number;
  grades?: Map<number, string>;
  go(ply: number): void;
}

export const Moves = ({ state, ply, grades, go }: MovesProps) => (
  <MoveBox place={ply}>
    {state.san.map((san, index) => {
      const [number, grade] = [moveNumber(state.start_fen, index), grades?.get(index)];
      const isBlack = number.endsWith("...");
      return (
        <Fragment key={index}>
          {(!isBlack || !index) && <span class={isBlack ? "late" : ""}>{number}</span>}
          <Move
            text={san + (GLYPHS[grade ?? ""] ?? "")}
            grade={grade}
            isCurrent={index + 1 === ply}
            onClick={() => go(index + 1)}
          />
        </Fragment>
      );
    })}
  </MoveBox>
);
