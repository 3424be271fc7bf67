// Printable sheets: the same as `pawnstorm sheet` makes.

import type { SheetContent } from "./declared";
import { diagram } from "./diagram";
import { button, copy, field, fill, form, h, linkTo, named, select, sentence } from "./dom";
import { session } from "./engine";
import { canProve, LISTED } from "./games";
import type { Request } from "./messages";
import { RulesForm } from "./rules-form";

const SHEET_FORMAT = "1";

const ask = session("exercises");
const rules = new RulesForm(
  // Those with proven answers come first.
  LISTED.filter((game) => game.sheet_title).sort(
    (one, other) => +canProve(other.name) - +canProve(one.name),
  ),
  (game) => game.sheet_title ?? game.title,
);
const own = {
  difficulty: select(...named("easy", "medium", "hard")),
  number: h("input", { type: "number", min: 1, max: 999999, value: 1, required: true }),
  count: select(...named("4", "6", "8", "12")),
  per_page: select(...named("2", "4", "6")),
  paper: select(["a4", "A4"], ["letter", "US Letter"]),
  key: select(["with", "Included"], ["none", "Left out"], ["only", "Key only"]),
  title: h("input", { maxlength: 80, placeholder: "Optional" }),
};
const controls: Record<string, HTMLInputElement | HTMLSelectElement> = {
  variant: rules.variant,
  ...own,
  ...rules.controls,
};
const problem = h("p", { class: "problem", role: "alert" });
const preview = h("div", { class: "preview" });
const save = button("Save as PDF", savePdf, { class: "primary" });
let ticket = 0;

function settings(): Record<string, unknown> {
  const values = Object.entries(own).map(([name, control]) => [name, control.value]);
  return { ...Object.fromEntries(values), ...rules.values(), number: Number(own.number.value) };
}

const request = (): Request<"sheet"> => ({ op: "sheet", ...settings() });

function fragment(): string {
  const pairs = Object.entries(settings()).map(([name, value]) => [name, String(value)]);
  return `exercises?${new URLSearchParams([["format", SHEET_FORMAT], ...pairs.filter(([, value]) => value)])}`;
}

function pages(sheet: SheetContent): HTMLElement[] {
  const perPage = Number(own.per_page.value);
  const page = (label: string, ...content: HTMLElement[]) =>
    h(
      "article",
      { class: `page ${own.paper.value}` },
      h(
        "div",
        { class: "heading" },
        h("h3", {}, own.title.value || sheet.title),
        h("span", {}, label),
      ),
      h("p", { class: "rules" }, sheet.rules),
      ...content,
    );
  const tasks = sheet.exercises.map(({ fen, task, note }, index) =>
    h(
      "div",
      { class: "task" },
      h("b", {}, `${index + 1}. ${task}`),
      diagram(fen),
      h("div", { class: "lines" }),
      h("small", {}, note),
    ),
  );
  const made = [];
  for (let first = 0; first < tasks.length && own.key.value !== "only"; first += perPage) {
    const grid = h(
      "div",
      { class: `tasks per-${perPage}` },
      ...tasks.slice(first, first + perPage),
    );
    made.push(
      page(
        sheet.label,
        h("p", { class: "pupil" }, h("span", {}, "Name"), h("span", {}, "Date")),
        grid,
      ),
    );
  }
  const answers = sheet.exercises.map(({ task, idea, answer }) =>
    h("li", {}, h("b", {}, `${task}. Idea: ${idea}.`), answer),
  );
  if (own.key.value !== "none")
    made.push(page(`Answer key. ${sheet.label}`, h("ol", { class: "key" }, ...answers)));
  return made;
}

async function refresh(): Promise<void> {
  const mine = ++ticket;
  preview.setAttribute("aria-busy", "true");
  const reply = await ask(request());
  if (mine !== ticket) return;
  preview.removeAttribute("aria-busy");
  problem.textContent = reply.ok ? "" : sentence(reply.error.message);
  fill(preview, ...(reply.ok ? pages(reply.sheet) : []));
}

async function savePdf(): Promise<void> {
  const name = `${rules.variant.value}-${own.difficulty.value}-${own.number.value}.pdf`;
  [save.disabled, save.textContent] = [true, "Making the PDF…"];
  const reply = await ask({ ...request(), pdf: true });
  [save.disabled, save.textContent] = [false, "Save as PDF"];
  const advice = ". Print can use your own fonts";
  problem.textContent = reply.ok
    ? ""
    : sentence(reply.error.message.replace(/;.*--font.*/, advice));
  if (!reply.ok || !reply.pdf) return;
  const bytes = Uint8Array.from(atob(reply.pdf), (char) => char.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What is wrong with a link's settings, if anything. Nothing is taken from a bad link. */
function flawOf(given: URLSearchParams): string | null {
  for (const [name, value] of given) {
    const control = Object.hasOwn(controls, name) ? controls[name] : null;
    if (name === "format" && value !== SHEET_FORMAT) return "it needs a later Pawnstorm";
    if (!control && name !== "format") return `it has an unknown setting "${name}"`;
    const allowed =
      control instanceof HTMLSelectElement
        ? [...control.options].map((option) => option.value)
        : control?.type === "checkbox"
          ? ["true", "false"]
          : null;
    if (allowed && !allowed.includes(value)) return `${name} must be one of ${allowed.join(", ")}`;
  }
  return null;
}

export function showExercises(query: string): void {
  const given = new URLSearchParams(query);
  const flaw = flawOf(given);
  if (flaw) {
    ticket++;
    fill(preview);
    problem.textContent = `This link is broken: ${flaw}.`;
    return;
  }
  for (const [name, value] of given) {
    const control = controls[name];
    if (control instanceof HTMLInputElement && control.type === "checkbox")
      control.checked = value === "true";
    else if (control) control.value = value;
  }
  rules.refresh();
  refresh();
}

export function startExercises(view: HTMLElement): void {
  own.count.value = own.per_page.value = "6";
  const changed = () => {
    history.replaceState(null, "", `#${fragment()}`);
    refresh();
  };
  const fields = h(
    "div",
    { class: "fields" },
    field("Kind", rules.variant),
    field("Difficulty", own.difficulty),
    field("Sheet number", own.number),
    field("Exercises", own.count),
    rules.switches,
    field("On each page", own.per_page),
    field("Paper", own.paper),
    field("Answer key", own.key),
    field("Title", own.title),
  );
  fields.addEventListener("change", changed);
  const actions = h(
    "div",
    { class: "buttons" },
    save,
    button("Print", () => print()),
    button("Copy link", () => copy("link", linkTo(fragment()))),
  );
  const aside = h(
    "p",
    { class: "aside" },
    "Every answer is checked, and the same number always gives the same sheet.",
  );
  view.append(
    h(
      "div",
      { class: "sheets" },
      form(
        { class: "card panel" },
        changed,
        h("h2", {}, "Exercises"),
        fields,
        problem,
        actions,
        aside,
      ),
      preview,
    ),
  );
}
