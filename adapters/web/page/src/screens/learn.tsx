// The rules, learnt by moving the pieces.

import type { LessonFacts } from "../library/declared";
import { useOwned } from "../parts/hooks";
import { Missing } from "../parts/missing";
import { Stage, Tool } from "../parts/stage";
import { Tile, Tiles } from "../parts/tiles";
import { Learning } from "../state/learning";
import { type Advice, EMPTY_BOARD, problem } from "../state/marks";
import { go } from "../state/route";
import { progress } from "../state/training";
import { TAUGHT } from "../state/variants";
import { counted } from "../state/words";
import { Tips } from "./tips";

const LESSONS = TAUGHT.flatMap(({ lessons }) => lessons);

function adviceOf({ taught, wrong }: Learning): Advice | null {
  if (!taught.value) return wrong.value ? problem(wrong.value) : null;
  const { outcome, text, remark } = taught.value;
  if (outcome === "open") return { text, heading: wrong.value ?? remark };
  return outcome === "right"
    ? { text: remark, tone: "praise" }
    : { ...problem(remark), heading: "Not yet" };
}

function Lesson({ lesson }: { lesson: LessonFacts }) {
  const learning = useOwned(
    lesson,
    () => new Learning(lesson),
    (own) => own.begin(0),
  );
  const [stage, taught] = [learning.stage.value, learning.taught.value];
  const [isLast, following] = [stage + 1 === lesson.stages, LESSONS[LESSONS.indexOf(lesson) + 1]];
  const next = () =>
    isLast ? go(following ? `learn=${following.id}` : "learn") : learning.begin(stage + 1);
  return (
    <Stage
      kind="lesson"
      shown={taught ?? EMPTY_BOARD}
      stars={taught?.stars}
      triesAny
      bottom="white"
      over={
        <div class="caption">
          <span>
            Step {stage + 1} of {lesson.stages}
          </span>
          <progress
            aria-label="Steps done"
            value={(stage + +(taught?.outcome === "right")) / lesson.stages}
          />
        </div>
      }
      status={lesson.title}
      advice={adviceOf(learning)}
      onMove={(move) => learning.move(move)}
      tools={
        <>
          <Tool icon="list" label="Lessons" onClick={() => go("learn")} />
          <Tool icon="back" label="Back" isOff={!stage} onClick={() => learning.begin(stage - 1)} />
          <Tool
            icon="again"
            label="Try again"
            isNext={taught?.outcome === "wrong"}
            onClick={() => learning.begin(stage)}
          />
          <Tool
            icon="next"
            label={isLast && following ? "Next lesson" : "Next"}
            isNext={taught?.outcome === "right"}
            onClick={next}
          />
        </>
      }
    />
  );
}

function Lessons() {
  const { done } = progress.now.value;
  return (
    <div class="column">
      {TAUGHT.map(({ name, title, lessons }) => (
        <Tiles key={name} title={title}>
          {lessons.map(({ id, title, figure, stages }) => (
            <Tile
              key={id}
              place={`learn=${id}`}
              title={title}
              figure={figure}
              note={counted(stages, "step")}
              isDone={done.includes(`lesson ${id}`)}
            />
          ))}
        </Tiles>
      ))}
      <Tips />
    </div>
  );
}

export function LearnScreen({ argument }: { argument: string }) {
  if (!argument) return <Lessons />;
  const lesson = LESSONS.find(({ id }) => id === argument);
  return lesson ? <Lesson lesson={lesson} /> : <Missing what="lesson" place="learn" />;
}
