// Puzzles by theme, and pawn races, at a difficulty that follows the solver.

import { useState } from "preact/hooks";
import { useOwned } from "../parts/hooks";
import { Missing } from "../parts/missing";
import { Solver } from "../parts/solver";
import { Tool } from "../parts/stage";
import { Tile, Tiles } from "../parts/tiles";
import { go } from "../state/route";
import { KINDS } from "../state/sheets";
import { failuresIn, keyOf, nextExercise, progress, ratingIn, type Topic } from "../state/training";
import { capital } from "../state/words";

interface Listed {
  topic: Topic;
  title: string;
  figure?: string;
}

const MIXED = KINDS.map(
  ({ name, sheet_title, pieces }): Listed => ({
    topic: { variant: name },
    title: sheet_title ?? name,
    figure: pieces.includes("knight") ? "knight" : "pawn",
  }),
).reverse();
const THEMED = KINDS.flatMap(({ name, themes }) =>
  Object.entries(themes).map(
    ([theme, title]): Listed => ({ topic: { variant: name, theme }, title: capital(title) }),
  ),
);

function Training({ topic, title }: Listed) {
  const [count, setCount] = useState(0);
  const { solving, isRepeat, skip } = useOwned(
    count,
    () => nextExercise(topic),
    (own) => own.solving.start(),
    (own) => own.solving.stop(),
  );
  const isSolved = solving.posed.value?.attempt.solved;
  const next = () => {
    skip();
    setCount(count + 1);
  };
  return (
    <Solver
      solving={solving}
      caption={
        <>
          <span>{isRepeat ? `${title}: a second try` : title}</span>
          <span>Your rating: {ratingIn(topic.variant)}</span>
        </>
      }
      before={<Tool icon="list" label="Topics" onClick={() => go("train")} />}
      after={
        <Tool icon="next" label={isSolved ? "Next" : "Skip"} isNext={isSolved} onClick={next} />
      }
    />
  );
}

function TopicTile({ topic, title, figure }: Listed) {
  const [solved, failed] = [progress.now.value.solved[keyOf(topic)], failuresIn(topic).length];
  const notes = [
    !topic.theme && `Rating ${ratingIn(topic.variant)}`,
    solved && `${solved} solved`,
    failed && `${failed} to try again`,
  ];
  return (
    <Tile
      place={`train=${keyOf(topic)}`}
      title={title}
      figure={figure}
      note={notes.filter(Boolean).join(", ")}
    />
  );
}

const tiles = (topics: Listed[]) => topics.map((one) => <TopicTile key={one.title} {...one} />);

function Topics() {
  const { done } = progress.now.value;
  const sheet = (query: string) => `exercises?variant=${THEMED[0]?.topic.variant}&${query}`;
  return (
    <div class="column">
      <Tiles title="At your level">{tiles(MIXED)}</Tiles>
      <Tiles title="One theme at a time">{tiles(THEMED)}</Tiles>
      <Tiles title="Endings against the engine">
        {GAMES.flatMap(({ drills }) => drills).map(({ id, title, figure }) => (
          <Tile
            key={id}
            place={`ending=${id}`}
            title={title}
            figure={figure}
            isDone={done.includes(`ending ${id}`)}
          />
        ))}
      </Tiles>
      <Tiles title="On paper">
        <Tile place={sheet(`theme=${THEMED[0]?.topic.theme}`)} title="A sheet on one theme" />
        <Tile place={sheet("from=games")} title="A sheet of my own mistakes" />
      </Tiles>
    </div>
  );
}

export function TrainScreen({ argument }: { argument: string }) {
  if (!argument) return <Topics />;
  const chosen = [...MIXED, ...THEMED].find(({ topic }) => keyOf(topic) === argument);
  return chosen ? <Training key={argument} {...chosen} /> : <Missing what="topic" place="train" />;
}
