// What is around every screen: the way to the others, and the page's notices.

import { failure, isNeeded, loading, offline, tryAgain } from "../state/engine";
import { closeDialog, dialog, dismiss, notice, openDialog, spoken } from "../state/notices";
import { HAS_SERVER } from "../state/server";
import { Button } from "./controls";
import { Dialog } from "./dialogs";
import { Icon } from "./icons";
import { Switch } from "./switches";

const SECTIONS = [
  "Play",
  "Train",
  "Puzzle",
  "Learn",
  "Analysis",
  "Games",
  "Exercises",
  ...(HAS_SERVER ? ["Friends"] : []),
];
const OFFLINE = {
  coming: "Fetching the rest, for offline use…",
  ready: "Ready for offline use.",
  impossible: "This browser cannot keep the page for offline use at this address.",
};

const Links = ({ section }: { section: string }) => (
  <nav aria-label="Sections">
    {SECTIONS.map((name) => (
      <a
        key={name}
        href={`#${name.toLowerCase()}`}
        aria-current={name === section ? "page" : undefined}
        onClick={closeDialog}
      >
        {name}
      </a>
    ))}
  </nav>
);

const Drawer = ({ section }: { section: string }) => (
  <Dialog title="Pawnstorm" kind="drawer">
    <div class="scrolls stack">
      <Links section={section} />
      <div>
        <Switch name="sounds" />
        <Switch name="speaksUp" />
      </div>
      <p class="aside">
        {isNeeded.value && OFFLINE[offline.value]} The engine runs in your browser, and your games
        stay there. <a href="notices.txt">Free software</a>
      </p>
    </div>
  </Dialog>
);

function Loading() {
  const share = loading.value;
  if (share === null || !isNeeded.value) return null;
  return (
    <label id="loading">
      {share < 1 ? `Loading ${Math.floor(share * 100)}%` : "Starting…"}
      <progress value={share} />
    </label>
  );
}

export const Header = ({ section }: { section: string }) => (
  <header>
    <h1>
      <img src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} alt="" />
      Pawnstorm
    </h1>
    <Links section={section} />
    <Loading />
    <button
      type="button"
      class="plain"
      aria-label={`Menu: ${section}`}
      onClick={() => openDialog(<Drawer section={section} />)}
    >
      <span>{section}</span>
      <Icon name="menu" />
    </button>
  </header>
);

/** They lie over the screen, and push nothing aside. */
export function Notices() {
  const [told, failed] = [notice.value, isNeeded.value ? failure.value : null];
  return (
    <>
      <div class="banners">
        <div id="engine" class="banner problem" role="alert" hidden={!failed}>
          <span>{failed?.message}</span>
          <Button onClick={tryAgain}>Try again</Button>
        </div>
        <div
          id="notice"
          class={told?.isProblem ? "banner problem" : "banner"}
          role="status"
          hidden={!told}
        >
          <span>{told?.text}</span>
          {told?.isProblem && <Button onClick={dismiss}>OK</Button>}
        </div>
      </div>
      <div id="spoken" class="unseen" aria-live="polite">
        {spoken.value.map(({ key, text }) => (
          <p key={key}>{text}</p>
        ))}
      </div>
    </>
  );
}

export const OpenDialog = () => dialog.value;
