// Small tools for the page. Text only ever enters it as text nodes.

export type Child = Node | string | null | false;
type Attributes = Record<string, string | number | boolean | undefined>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
  return parent;
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function button(label: Child, action: () => unknown, attributes: Attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => action());
  return element;
}

export function form(attributes: Attributes, action: () => unknown, ...children: Child[]) {
  const element = h("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  return element;
}

export const field = (label: string, control: HTMLElement) =>
  h("label", { class: "field" }, h("span", {}, label), control);

export const tick = (label: string, box: HTMLInputElement) =>
  h("label", { class: "tick" }, box, label);

export const checkbox = (checked = false) => h("input", { type: "checkbox", checked });

export const options = (choices: [string, string][]) =>
  choices.map(([value, label]) => h("option", { value }, label));

export const select = (...choices: [string, string][]) => h("select", {}, ...options(choices));

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const named = (...values: string[]) =>
  values.map((value): [string, string] => [value, capital(value)]);

export const sentence = (text: string) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

export const pause = (milliseconds: number) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** For a screen reader. Each remark is added, so that a quick reply does not cut off a move. */
export function announce(text: string): void {
  const log = byId("spoken");
  log.append(h("p", {}, text));
  if (log.childElementCount > 4) log.firstElementChild?.remove();
}

let noticeTimer = 0;

/** Good news goes away by itself. A problem stays until it is dismissed. */
export function notify(text: string, isProblem = false): void {
  const notice = byId("notice");
  const hide = () => {
    notice.hidden = true;
  };
  clearTimeout(noticeTimer);
  notice.hidden = false;
  notice.classList.toggle("bad", isProblem);
  fill(notice, h("span", {}, sentence(text)), isProblem && button("Dismiss", hide));
  if (!isProblem) noticeTimer = setTimeout(hide, 2500);
}

export function modal(title: string, ...children: Child[]): HTMLDialogElement {
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** The value of the chosen button, or null if the person backs out. */
export function choose<Value>(title: string, choices: [Child, Value][]): Promise<Value | null> {
  return new Promise((resolve) => {
    const answer = (value: Value | null) => {
      resolve(value);
      dialog.close();
    };
    const buttons = choices.map(([label, value]) =>
      button(label, () => answer(value), { class: "primary" }),
    );
    const dialog = modal(
      title,
      h(
        "div",
        { class: "buttons" },
        ...buttons,
        button("Cancel", () => answer(null)),
      ),
    );
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** Over plain HTTP there is no clipboard API, so fall back on a selection, and then on the person. */
export async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const area = h("textarea", { readonly: true, rows: 5, "aria-label": what }, text);
    const dialog = modal(
      `Copy this ${what}`,
      area,
      button("Close", () => dialog.close()),
    );
    area.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
  }
  notify(`${what} copied`);
}

export const linkTo = (fragment: string) => `${location.href.split("#")[0]}#${fragment}`;

/** A dialog that stays open, with the reason, until `submit` finds nothing wrong. */
export function askFor(
  title: string,
  verb: string,
  content: HTMLElement,
  submit: () => Promise<string | null>,
): void {
  const problem = h("p", { class: "problem", role: "alert" });
  const attempt = async () => {
    const wrong = await submit();
    if (wrong === null) dialog.close();
    else problem.textContent = sentence(wrong);
  };
  const buttons = h(
    "div",
    { class: "buttons" },
    h("button", { class: "primary" }, verb),
    button("Cancel", () => dialog.close()),
  );
  const dialog = modal(title, form({}, attempt, content, problem, buttons));
}
