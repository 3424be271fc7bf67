// A choice of topics or lessons.

import type { ComponentChildren } from "preact";
import { Figure } from "./diagram";

export const Tiles = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <section class="stack">
    <h2>{title}</h2>
    <div class="tiles">{children}</div>
  </section>
);

interface TileProps {
  place: string;
  title: string;
  figure?: string;
  note?: string | false;
  isDone?: boolean;
}

export const Tile = ({ place, title, figure, note, isDone }: TileProps) => (
  <a href={`#${place}`} class={isDone ? "done" : ""}>
    {figure && <Figure kind={figure} />}
    <span>
      <b>{title}</b>
      <small>{isDone ? "✓ Done" : note}</small>
    </span>
  </a>
);
