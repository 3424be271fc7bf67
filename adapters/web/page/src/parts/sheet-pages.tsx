// A sheet's pages, for the screen and for the printer.

import type { ComponentChildren } from "preact";
import type { SheetContent } from "../library/declared";
import type { SheetSettings } from "../state/sheets";
import { Diagram } from "./diagram";

const LONGEST_LARGE_TITLE = 36;

export function SheetPages({ sheet, settings }: { sheet: SheetContent; settings: SheetSettings }) {
  const [title, perPage] = [settings.title.trim() || sheet.title, Number(settings.per_page)];
  const page = (kind: string, label: string, content: ComponentChildren) => (
    <article class={`page ${settings.paper} ${kind}`}>
      <div class="heading">
        <h3 class={title.length > LONGEST_LARGE_TITLE ? "long" : ""}>{title}</h3>
        <span>{label}</span>
      </div>
      <p class="rules">{sheet.rules}</p>
      {content}
    </article>
  );
  const tasks = sheet.exercises.map(({ fen, task, note }, index) => (
    <div key={index} class="task">
      <b>
        {index + 1}. {task}
      </b>
      <Diagram fen={fen} />
      <div class="lines" />
      <small>{note}</small>
    </div>
  ));
  const count = settings.key === "only" ? 0 : Math.ceil(tasks.length / perPage);
  const forPupil = (index: number) => (
    <>
      <p class="pupil">
        <span>Name</span>
        <span>Date</span>
      </p>
      <div class={`tasks per-${perPage}`}>
        {tasks.slice(index * perPage, (index + 1) * perPage)}
      </div>
    </>
  );
  const answers = sheet.exercises.map(({ task, idea, answer, reason }, index) => (
    <li key={index}>
      <b>
        {task}. Idea: {idea}.
      </b>
      {answer}
      {reason && <p>{reason}</p>}
    </li>
  ));
  return (
    <>
      {Array.from({ length: count }, (_, index) => page("fixed", sheet.label, forPupil(index)))}
      {settings.key !== "none" &&
        page("", `Answer key. ${sheet.label}`, <ol class="key">{answers}</ol>)}
    </>
  );
}
