// Line drawings, each on a grid of 24.

const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  new: "M12 5v14M5 12h14",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  again: "M19 4v5h-5M19 9a8 8 0 1 0 1 4",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  next: "M4 12h15M13 6l6 6-6 6",
  list: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  eye: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  half: "M5 9h14M5 15h14",
  close: "M6 6l12 12M18 6 6 18",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
