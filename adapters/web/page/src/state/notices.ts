// What the page tells on top of any screen.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

const NEWS_MILLISECONDS = 3000;

export const notice = signal<{ text: string; isProblem: boolean } | null>(null);
export const dialog = signal<VNode | null>(null);
/** For a screen reader. Remarks are added, so that a quick reply does not cut off a move. */
export const spoken = signal<{ key: number; text: string }[]>([]);
let count = 0;

export function announce(text: string): void {
  spoken.value = [...spoken.peek().slice(-3), { key: ++count, text }];
}

/** Good news goes away by itself, and does not push a problem aside. */
export function notify(text: string): void {
  if (notice.peek()?.isProblem) return;
  const news = { text, isProblem: false };
  notice.value = news;
  setTimeout(() => notice.peek() === news && dismiss(), NEWS_MILLISECONDS);
}

export function complain(text: string): void {
  notice.value = { text, isProblem: true };
}

export function dismiss(): void {
  notice.value = null;
}

export function openDialog(content: VNode): void {
  dialog.value = content;
}

export function closeDialog(): void {
  dialog.value = null;
}
