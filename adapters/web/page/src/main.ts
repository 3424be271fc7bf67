// Starts the page, and shows the view that the address asks for.

import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./page.css";
import "./board.css";
import "./sheet.css";
import { diagram } from "./diagram";
import { byId } from "./dom";
import { showExercises, startExercises } from "./exercises";
import { showFriendGame, showFriends, startFriends } from "./friends";
import { openLink, startPlay } from "./play";
import { showPuzzle, startPuzzle } from "./puzzle";

const views: Record<string, (argument: string) => void> = {
  play: () => {},
  friends: (game) => (game ? showFriendGame(game) : showFriends()),
  exercises: showExercises,
  puzzle: showPuzzle,
  learn: () => {},
};

function route(): void {
  let [, name = "", argument = ""] = /^#?([^=?]*)[=?]?(.*)$/.exec(location.hash) ?? [];
  if (name && !Object.hasOwn(views, name)) {
    // From here on the game is the stored one, and a reload must not go back to the link's.
    history.replaceState(null, "", "#play");
    openLink(name === "game" ? argument : name);
    name = "";
  }
  name ||= "play";
  for (const view of document.querySelectorAll<HTMLElement>("main > section")) {
    view.hidden = view.id !== `view-${name}`;
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  views[name]?.(argument);
}

for (const lesson of document.querySelectorAll<HTMLElement>("figure[data-fen]")) {
  lesson.prepend(diagram(lesson.dataset.fen ?? "", lesson.dataset.marks?.split(" ")));
}
byId("view-play").hidden = false;
startPlay(byId("view-play"));
startFriends(byId("view-friends"));
startExercises(byId("view-exercises"));
startPuzzle(byId("view-puzzle"));
addEventListener("hashchange", route);
route();
