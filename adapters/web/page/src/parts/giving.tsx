// Text and files that leave the page.

import { useEffect, useRef } from "preact/hooks";
import { closeDialog, notify, openDialog } from "../state/notices";
import { capital } from "../state/words";
import { Dialog } from "./dialogs";

const MILLISECONDS_TO_SAVE = 60_000;

/** Over plain HTTP there is no clipboard API. The older way needs the text on the screen. */
function CopyByHand({ what, text }: { what: string; text: string }) {
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    area.current?.select();
    if (!document.execCommand("copy")) return;
    closeDialog();
    notify(`${capital(what)} copied.`);
  }, []);
  return (
    <Dialog title={`Copy this ${what}`}>
      <textarea ref={area} readOnly rows={5} aria-label={what} value={text} />
    </Dialog>
  );
}

export async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${capital(what)} copied.`);
  } catch {
    openDialog(<CopyByHand what={what} text={text} />);
  }
}

export function save(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_SAVE);
}

export const savePgn = (name: string, pgn: string) =>
  save(`${name}.pgn`, pgn, "application/x-chess-pgn");
