// The controls of forms. Each shows a value, and tells of a change.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capital } from "../state/words";

const MILLISECONDS_TO_SETTLE = 600;

export type Choices = (readonly [value: string, label: string])[];

interface Control<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  disabled?: boolean;
}

export const named = (values: string[]): Choices => values.map((value) => [value, capital(value)]);

export const Field = (props: { label: string; isWide?: boolean; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
  <label class={props.isWide ? "field wide" : "field"}>
    <span>{props.label}</span>
    {props.children}
  </label>
);

export const Select = (props: Control<string> & { choices: Choices }) => (
  <Field label={props.label}>
    <select
      value={props.value}
      disabled={props.disabled}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {props.choices.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  </Field>
);

export const Tick = ({ label, value, onChange, disabled }: Control<boolean>) => (
  <label class="tick">
    <input
      type="checkbox"
      checked={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
    {label}
  </label>
);

interface ButtonProps {
  onClick(): unknown;
  isPrimary?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

export const Button = ({ isPrimary, onClick, ...rest }: ButtonProps) => (
  <button type="button" class={isPrimary ? "primary" : ""} onClick={() => onClick()} {...rest} />
);

export const Problem = ({ text }: { text?: string | null }) => (
  <p class="problem" role="alert">
    {text}
  </p>
);

/** Buttons that may appear under a finger. For a moment after `about` changes, they take no tap. */
export function Settling({ about, children }: { about: string; children: ComponentChildren }) {
  const [settled, setSettled] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(about), MILLISECONDS_TO_SETTLE);
    return () => {
      clearTimeout(timer);
      setSettled(null);
    };
  }, [about]);
  return (
    <fieldset class="settling" disabled={settled !== about}>
      {children}
    </fieldset>
  );
}
