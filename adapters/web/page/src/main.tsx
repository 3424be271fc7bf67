// Starts the page, and shows the screen that the address asks for.

import { effect, untracked } from "@preact/signals";
import { type FunctionComponent, render } from "preact";
import { Header, Notices, OpenDialog } from "./parts/frame";
import { AnalysisScreen } from "./screens/analysis";
import { EndingScreen } from "./screens/ending";
import { ExercisesScreen } from "./screens/exercises";
import { FriendsScreen } from "./screens/friends";
import { GamesScreen } from "./screens/games";
import { LearnScreen } from "./screens/learn";
import { PlayScreen } from "./screens/play";
import { PuzzleScreen } from "./screens/puzzle";
import { ReviewScreen } from "./screens/review";
import { TrainScreen } from "./screens/train";
import { failure } from "./state/engine";
import { complain } from "./state/notices";
import { beginGame, resume } from "./state/play";
import { replace, route } from "./state/route";
import { UNEXPECTED } from "./state/words";

/** By the address's first word: the section that it belongs to, and the screen. */
const SCREENS = new Map<string, [string, FunctionComponent<{ argument: string }>]>([
  ["play", ["Play", PlayScreen]],
  ["train", ["Train", TrainScreen]],
  ["ending", ["Train", EndingScreen]],
  ["puzzle", ["Puzzle", PuzzleScreen]],
  ["learn", ["Learn", LearnScreen]],
  ["analysis", ["Analysis", AnalysisScreen]],
  ["games", ["Games", GamesScreen]],
  ["review", ["Games", ReviewScreen]],
  ["exercises", ["Exercises", ExercisesScreen]],
  ["friends", ["Friends", FriendsScreen]],
]);

function Page() {
  const { view, argument } = route.value;
  const [section, Screen] = SCREENS.get(view) ?? ["Play", PlayScreen];
  document.title = `${section} · Pawnstorm: chess and pawn wars`;
  return (
    <>
      <Header section={section} />
      <main>
        <Screen argument={argument} />
      </main>
      <Notices />
      <OpenDialog />
    </>
  );
}

/** From here on the game is a kept one, and a reload must not go back to the link's. */
async function openLink(link: string): Promise<void> {
  const wrong = await beginGame({ op: "open", link });
  if (failure.value) return;
  if (!SCREENS.has(route.value.view)) replace("play");
  if (wrong) complain(wrong);
}

addEventListener("unhandledrejection", () => complain(UNEXPECTED));
addEventListener("error", ({ error }) => error && complain(UNEXPECTED));
resume();
effect(() => {
  const { view, argument } = route.value;
  if (!SCREENS.has(view)) untracked(() => openLink(view === "game" ? argument : view));
});
render(<Page />, document.getElementById("app") as HTMLElement);
