// The link to a game that waits for a friend, and the ways to pass it on.

import { encode } from "uqr";
import { openDialog } from "../state/notices";
import { Button } from "./controls";
import { Dialog } from "./dialogs";
import { copy } from "./giving";

const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: "M", border: 4 });
  const modules = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={modules.join("")} />
    </svg>
  );
}

export function Invitation({ link }: { link: string }) {
  // It rejects when the person closes the share sheet.
  const share = () => navigator.share({ text: "Play me!", url: link }).catch(() => {});
  const showCode = () =>
    openDialog(
      <Dialog title="Scan this to play">
        <QrCode text={link} />
      </Dialog>,
    );
  return (
    <>
      <div class="link">
        <input
          readOnly
          value={link}
          aria-label="The game's link"
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button isPrimary onClick={() => copy("link", link)}>
          Copy link
        </Button>
      </div>
      <div class="buttons">
        {"share" in navigator && <Button onClick={share}>Share…</Button>}
        <Button onClick={showCode}>QR code</Button>
      </div>
      {IS_LOCAL && (
        <p class="aside">
          This link works only on this computer. For other devices, start the server with --host
          0.0.0.0, and open it by the computer's own address.
        </p>
      )}
    </>
  );
}
