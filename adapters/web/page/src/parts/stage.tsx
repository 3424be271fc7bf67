// The frame of every screen with a board. Each part has a fixed place, so nothing moves under a finger.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Advice } from "../state/marks";
import { Board, type BoardProps } from "./board";
import { useStepKeys } from "./hooks";
import { Icon, type IconName } from "./icons";

interface StageProps extends BoardProps {
  /** Above and below the board. */
  over?: ComponentChildren;
  under?: ComponentChildren;
  status: string;
  /** Its marks go on the board, unless there are others. */
  advice?: Advice | null;
  /** Under the coach's words. */
  children?: ComponentChildren;
  moves?: ComponentChildren;
  /** Buttons that want an answer. On a phone they take the place of the moves. */
  question?: ComponentChildren;
  canType?: boolean;
  tools: ComponentChildren;
  kind?: string;
}

export function Stage(props: StageProps) {
  const { advice, question, canType = true } = props;
  const coach = useRef<HTMLElement>(null);
  useLayoutEffect(() => coach.current?.scrollTo(0, 0), [advice?.text]);
  return (
    <div class={`stage ${props.kind ?? ""}`}>
      <div class="over">{props.over}</div>
      <Board {...props} marks={props.marks ?? advice?.marks} />
      <div class="under">{props.under}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may have to scroll */}
      <section ref={coach} class="coach" tabIndex={0} aria-label="The coach">
        <div aria-live="polite">
          <h2 class="status">{props.status}</h2>
          <p class={`advice ${advice?.tone ?? ""}`}>
            {advice?.heading && <b>{advice.heading.replace(/\w$/, "$&:")} </b>}
            {advice?.text}
          </p>
        </div>
        {props.children}
      </section>
      <div class={question ? "strip asks" : "strip"}>
        {props.moves}
        {question && <div class="question">{question}</div>}
        {canType && <Entry onMove={props.onMove} />}
      </div>
      <div class="tools">{props.tools}</div>
    </div>
  );
}

function Entry({ onMove }: Pick<BoardProps, "onMove">) {
  async function submit(input: HTMLInputElement) {
    const text = input.value.trim();
    input.value = "";
    if (text && !(await onMove(text)) && !input.value) {
      input.value = text;
      input.select();
    }
  }
  return (
    <form
      class="entry"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget.elements[0] as HTMLInputElement);
      }}
    >
      <input
        aria-label="Type a move"
        placeholder="Type…"
        autocomplete="off"
        autocapitalize="off"
        enterKeyHint="go"
        spellcheck={false}
        maxLength={20}
      />
    </form>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  /** What fits under the icon, if the label does not. */
  short?: string;
  onClick(): unknown;
  /** It keeps the keyboard's focus, which a disabled button would lose. */
  isOff?: boolean;
  isNext?: boolean;
}

export const Tool = ({ icon, label, short, onClick, isOff, isNext }: ToolProps) => (
  <button
    type="button"
    class={isNext ? "primary" : ""}
    aria-label={label}
    aria-disabled={isOff}
    onClick={() => isOff || onClick()}
  >
    <Icon name={icon} />
    {short ?? label}
  </button>
);

export function StepTools(props: { step(plies: number): void; isFirst: boolean; isLast: boolean }) {
  const { step, isFirst, isLast } = props;
  useStepKeys(step);
  return (
    <>
      <Tool
        icon="back"
        label="Previous move"
        short="Previous"
        isOff={isFirst}
        onClick={() => step(-1)}
      />
      <Tool icon="forward" label="Next move" short="Next" isOff={isLast} onClick={() => step(1)} />
    </>
  );
}
