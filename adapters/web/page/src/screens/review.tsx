// The review of a game: its graph, the accuracy, each remark, and a second try at each mistake.

import type { Mistake, Review } from "../library/declared";
import { Button } from "../parts/controls";
import { choose } from "../parts/dialogs";
import { copy } from "../parts/giving";
import { Graph } from "../parts/graph";
import { useOwned } from "../parts/hooks";
import { Missing } from "../parts/missing";
import { GLYPHS, Moves } from "../parts/moves";
import { Stage, StepTools, Tool } from "../parts/stage";
import { Player } from "../parts/table";
import { type Advice, problem, refutationOf } from "../state/marks";
import { type Kept, keptGame, ownSide, playerName } from "../state/past-games";
import { Reviewing } from "../state/review";
import { go } from "../state/route";
import { HAS_SERVER } from "../state/server";
import {
  type Color,
  capital,
  counted,
  flip,
  moveNumber,
  opposite,
  toldTo,
  withoutAnswer,
} from "../state/words";

function gradesOf(review: Review | null): Map<number, string> {
  const grades = [
    ...(review?.finds.map(({ ply }) => [ply, "find"] as const) ?? []),
    ...(review?.mistakes.map(({ ply, kind }) => [ply, kind] as const) ?? []),
  ];
  return new Map(grades);
}

function moveText({ state }: Kept, ply: number, grade = ""): string {
  return `${moveNumber(state.start_fen, ply)} ${state.san[ply]}${GLYPHS[grade] ?? ""}`;
}

const ownRemark = ({ kept }: Reviewing, { text }: { text: string }) =>
  toldTo(ownSide(kept), withoutAnswer(text));

/** About the move that led to the shown position. One's own better move is left to be found. */
function remarkOn(reviewing: Reviewing, ply: number): Advice | null {
  const { mistakes = [], finds = [], unproven = [] } = reviewing.review.value ?? {};
  const [mistake, find] = [mistakes, finds].map((all) => all.find((one) => one.ply === ply));
  if (mistake) {
    const text = reviewing.isOwn(mistake) ? ownRemark(reviewing, mistake) : mistake.text;
    return { text, marks: refutationOf(mistake) };
  }
  if (find) return { text: find.text, tone: "praise" };
  return unproven.find(({ first, last }) => first <= ply && ply <= last) ?? null;
}

function Summary({ reviewing, review }: { reviewing: Reviewing; review: Review }) {
  const [own, turning] = [reviewing.ownMistakes.value, review.turning_point];
  const row = (mistake: Mistake) => (
    <li key={mistake.ply}>
      <button type="button" class="plain" onClick={() => reviewing.go(mistake.ply + 1)}>
        <b class={mistake.kind}>{capital(mistake.kind)}: </b>
        {ownRemark(reviewing, mistake)}
      </button>
      <Button onClick={() => reviewing.tryAgain(mistake)}>Try again</Button>
    </li>
  );
  return (
    <>
      <p>
        {own.length
          ? `${counted(own.length, "move")} to learn from.`
          : "This quick check found no mistakes."}
        {turning !== null && ` The game turned at ${moveText(reviewing.kept, turning)}.`}
      </p>
      <ul class="review">{own.map(row)}</ul>
    </>
  );
}

function statusOf(reviewing: Reviewing, grades: Map<number, string>): string {
  const [ply, trial, scores] = [
    reviewing.ply.value,
    reviewing.trial.value,
    reviewing.review.value?.scores,
  ];
  if (trial) return trial.solved ? "You found it" : `${capital(trial.mistake.color)} to move`;
  if (ply === 0) return "The start";
  if (ply) {
    const grade = grades.get(ply - 1);
    const name =
      grade === "find" ? "a good find" : grade && `${/^i/.test(grade) ? "an" : "a"} ${grade}`;
    return moveText(reviewing.kept, ply - 1, grade) + (name ? ` is ${name}` : "");
  }
  if (reviewing.isDone.value || reviewing.failure.value) return "The review";
  const share = scores?.length ? scores.filter(Boolean).length / scores.length : 0;
  return `Reviewing… ${Math.floor(99 * share)}%`;
}

function Reviewer({ kept }: { kept: Kept }) {
  const reviewing = useOwned(
    kept.id,
    () => new Reviewing(kept),
    (own) => own.start(),
    (own) => own.stop(),
  );
  const [review, ply, trial] = [reviewing.review.value, reviewing.ply.value, reviewing.trial.value];
  const [place, bottom, isDone] = [
    reviewing.place.value,
    reviewing.bottom.value,
    reviewing.isDone.value,
  ];
  const [grades, failure, own] = [
    gradesOf(review),
    reviewing.failure.value,
    reviewing.ownMistakes.value,
  ];
  const mistake = own.find((one) => one.ply + 1 === ply);
  const player = (color: Color) => {
    const accuracy = isDone ? review?.accuracy[color] : null;
    return (
      <Player color={color} name={playerName(kept.state, color)}>
        {typeof accuracy === "number" && (
          <span class="accuracy">Accuracy {Math.round(accuracy)}%</span>
        )}
      </Player>
    );
  };
  const more = () =>
    choose("The review", [
      ["Summary", () => reviewing.go(null)],
      ["Flip board", () => flip(reviewing.bottom)],
      ["Analyse", () => go(`analysis=${kept.id}/${place}`)],
      ["Copy PGN", () => copy("PGN", kept.pgn)],
      kept.id.startsWith("friend-") &&
        HAS_SERVER && ["Back to the game", () => go(`friends=${kept.id.slice("friend-".length)}`)],
      ["Past games", () => go("games")],
    ]);
  const remark = failure ? problem(failure) : ply && !trial ? remarkOn(reviewing, ply - 1) : null;
  return (
    <Stage
      kind={trial ? "reviews tries" : "reviews"}
      shown={reviewing.shown.value}
      bottom={bottom}
      over={player(opposite(bottom))}
      under={player(bottom)}
      status={statusOf(reviewing, grades)}
      advice={reviewing.adviser.advice.value ?? remark}
      onMove={(move) => reviewing.move(move)}
      canType={Boolean(trial)}
      moves={
        <>
          <Graph
            scores={review?.scores ?? []}
            grades={new Map(own.map((one) => [one.ply, one.kind]))}
            ply={ply}
            go={(target) => reviewing.go(target)}
          />
          <Moves
            state={kept.state}
            ply={place}
            grades={grades}
            go={(target) => reviewing.go(target)}
          />
        </>
      }
      tools={
        <>
          <Tool icon="more" label="More" onClick={more} />
          <Tool
            icon="hint"
            label="Hint"
            isOff={!trial || Boolean(trial.solved)}
            onClick={() => reviewing.hint()}
          />
          <Tool
            icon="again"
            label="Try again"
            isOff={!mistake}
            isNext={Boolean(mistake)}
            onClick={() => mistake && reviewing.tryAgain(mistake)}
          />
          <Tool
            icon="next"
            label="Next mistake"
            isOff={!own.length}
            isNext={Boolean(trial?.solved) || (ply === null && own.length > 0)}
            onClick={() => reviewing.nextMistake()}
          />
          <StepTools
            step={(plies) => reviewing.go(reviewing.place.peek() + plies)}
            isFirst={!place}
            isLast={ply === null || ply === kept.state.moves.length}
          />
        </>
      }
    >
      {ply === null && isDone && review && <Summary reviewing={reviewing} review={review} />}
    </Stage>
  );
}

export function ReviewScreen({ argument }: { argument: string }) {
  const kept = keptGame(argument);
  return kept ? <Reviewer kept={kept} /> : <Missing what="game" place="games" />;
}
