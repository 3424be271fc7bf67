// Dialogs. The one that `openDialog` was last given is on the screen.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { closeDialog, dialog, openDialog } from "../state/notices";
import { Button, Problem } from "./controls";
import { Icon } from "./icons";

interface DialogProps {
  title: string;
  kind?: string;
  onClose?(): void;
  children: ComponentChildren;
}

export function Dialog({ title, kind, onClose = closeDialog, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const wasPressedOutside = useRef(false);
  useLayoutEffect(() => {
    const own = element.current;
    own?.showModal();
    return () => own?.close(); // which gives the focus back
  }, []);
  return (
    <dialog
      ref={element}
      class={kind}
      aria-label={title}
      onCancel={onClose}
      onPointerDown={(event) => {
        wasPressedOutside.current = event.target === event.currentTarget;
      }}
      onClick={() => wasPressedOutside.current && onClose()}
      onKeyDown={() => {
        wasPressedOutside.current = false;
      }}
    >
      <div>
        <h2>{title}</h2>
        {children}
        <button type="button" class="plain shut" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
    </dialog>
  );
}

interface FormProps {
  title: string;
  verb: string;
  /** Resolves to what was wrong, or to null. */
  submit(fields: FormData): Promise<string | null>;
  children: ComponentChildren;
}

/** It stays open, with the reason, until `submit` finds nothing wrong. */
export function FormDialog({ title, verb, submit, children }: FormProps) {
  const [wrong, setWrong] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  async function attempt(form: HTMLFormElement) {
    const own = dialog.peek();
    setBusy(true);
    const found = await submit(new FormData(form));
    setBusy(false);
    setWrong(found);
    if (!found && dialog.peek() === own) closeDialog();
  }
  return (
    <Dialog title={title}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!isBusy) attempt(event.currentTarget);
        }}
      >
        <div class="fields scrolls">{children}</div>
        <Problem text={wrong} />
        <button type="submit" class="primary" aria-busy={isBusy}>
          {verb}
        </button>
      </form>
    </Dialog>
  );
}

/** Those that are false are left out. */
export type Deeds = (readonly [label: string, deed: () => unknown] | false | null | undefined)[];

export function Menu(props: { title: string; deeds: Deeds; children?: ComponentChildren }) {
  const chosen = (deed: () => unknown) => () => {
    closeDialog();
    deed();
  };
  return (
    <Dialog title={props.title}>
      <div class="scrolls stack">
        <div class="deeds">
          {props.deeds.map(
            (one) =>
              one && (
                <Button key={one[0]} onClick={chosen(one[1])}>
                  {one[0]}
                </Button>
              ),
          )}
        </div>
        {props.children}
      </div>
    </Dialog>
  );
}

export const choose = (title: string, deeds: Deeds) =>
  openDialog(<Menu key={title} title={title} deeds={deeds} />);

export const confirm = (question: string, yes: string, deed: () => unknown) =>
  choose(question, [
    ["No", () => {}],
    [yes, deed],
  ]);
