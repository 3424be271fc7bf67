// The switches that stay as they are set.

import { settings } from "../state/settings";
import { Tick } from "./controls";

const LABELS = {
  sounds: "Sounds",
  speaksUp: "Coach speaks up after a blunder",
  showsProofs: "Coach's view: colour the proven moves",
  showsLines: "Show the best lines",
};

export const Switch = ({ name }: { name: keyof typeof LABELS }) => (
  <Tick
    label={LABELS[name]}
    value={settings.now.value[name]}
    onChange={(isOn) => settings.update({ [name]: isOn })}
  />
);
