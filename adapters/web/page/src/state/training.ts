// Training that follows the solver: a rating for each game, and a place in line for each failure.

import { ask } from "./engine";
import { Solving } from "./solving";
import { stored } from "./storage";

const FIRST_RATING = 800;
/** A failed exercise comes back after so many others of its topic. */
const OTHERS_BETWEEN = 3;
const MOST_REMEMBERED = 1500;

export interface Topic {
  variant: string;
  theme?: string;
}

interface Failure extends Topic {
  name: string;
  /** How many others are still to come first. */
  wait: number;
}

export const progress = stored("training", {
  ratings: {} as Record<string, number>,
  tries: {} as Record<string, number>,
  /** By theme, or by game where it is mixed. */
  solved: {} as Record<string, number>,
  seen: [] as string[],
  failures: [] as Failure[],
  /** The ids of the lessons and endings that are done. */
  done: [] as string[],
});

export const ratingIn = (variant: string) => progress.now.value.ratings[variant] ?? FIRST_RATING;

export const keyOf = ({ variant, theme }: Topic) => theme ?? variant;

/** A game's mixed exercises bring back the failures of all its themes. */
const belongsTo = (topic: Topic) => (failure: Failure) =>
  failure.variant === topic.variant && (!topic.theme || failure.theme === topic.theme);

export const failuresIn = (topic: Topic) => progress.now.value.failures.filter(belongsTo(topic));

export function markDone(id: string): void {
  progress.update({ done: [...new Set([...progress.now.value.done, id])] });
}

/** Elo's rule, with long strides at first. A second try, or one with a hint, counts for nothing. */
function record(topic: Topic, name: string, rating: number, outcome: string): void {
  const { ratings, tries, solved, seen, failures } = progress.now.value;
  const [{ variant }, key] = [topic, keyOf(topic)];
  const earlier = failures.find((failure) => failure.name === name);
  const expected = 1 / (1 + 10 ** ((rating - ratingIn(variant)) / 400));
  const stride =
    earlier || outcome === "helped" ? 0 : Math.max(160 - 10 * (tries[variant] ?? 0), 40);
  const own = Math.round(ratingIn(variant) + stride * (+(outcome === "solved") - expected));
  const others = failures
    .filter((failure) => failure !== earlier)
    .map((failure) => ({ ...failure, wait: failure.wait - +belongsTo(topic)(failure) }));
  const again = { ...topic, name, ...earlier, wait: OTHERS_BETWEEN };
  progress.update({
    ratings: { ...ratings, [variant]: Math.min(Math.max(own, 100), 3000) },
    tries: { ...tries, [variant]: (tries[variant] ?? 0) + 1 },
    solved: { ...solved, [key]: (solved[key] ?? 0) + +(outcome === "solved") },
    seen: [...seen.filter((other) => other !== name), name].slice(-MOST_REMEMBERED),
    failures: outcome === "solved" ? others : [...others, again],
  });
}

export interface Exercise {
  solving: Solving;
  isRepeat: boolean;
  /** For one that is left before it has an outcome. */
  skip(): void;
}

export function nextExercise(topic: Topic): Exercise {
  let name = failuresIn(topic).find(({ wait }) => wait <= 0)?.name;
  let [rating, isSettled] = [0, false];
  const choice = { rating: ratingIn(topic.variant), seen: progress.now.value.seen };
  const settle = (outcome: string) => {
    if (name && !isSettled) record(topic, name, rating, outcome);
    isSettled = true;
  };
  const solving = new Solving(async (moves) => {
    const reply = await ask({ op: "practice", ...topic, ...(name ? { name, moves } : choice) });
    if (!reply.ok) return reply;
    [name, rating] = [reply.name, reply.exercise.rating ?? choice.rating];
    return { ...reply.exercise, ok: true, attempt: reply.attempt };
  }, settle);
  return { solving, isRepeat: Boolean(name), skip: () => settle("helped") };
}
