// pawnstorm.js: the engine for any web page. `api.ts` has its types.

import type * as Api from "./api";
import type { FromWorker, ToWorker } from "./protocol";
import { addressOf, loadError, STALL_MILLISECONDS, type Trouble, whyNot } from "./troubles";

export const version = VERSION;

export const start: typeof Api.start = ({ onProgress, keep = false } = {}) =>
  new Promise((resolve, reject) => {
    const address = addressOf("worker.js", import.meta.url);
    const worker = new Worker(address);
    const post = (message: ToWorker) => worker.postMessage(message);
    const waiting: { message: Api.Envelope; answer(reply: Api.Reply): void }[] = [];
    const silence = setTimeout(() => fail("stalled"), STALL_MILLISECONDS);
    let isClosed = false;
    let onComplete = () => {};

    function refusal(message: Api.Envelope, code: string, text: string): Api.Refusal {
      return { id: message?.id ?? null, ok: false, error: { code, message: text } };
    }

    const closed = (message: Api.Envelope) =>
      refusal(message, "closed", "the engine has stopped; reload the page");

    function close(): void {
      isClosed = true;
      clearTimeout(silence);
      worker.terminate();
      for (const { message, answer } of waiting.splice(0)) answer(closed(message));
    }

    function fail(trouble: Trouble): void {
      close();
      reject(loadError(trouble));
    }

    async function send(message: Api.Message): Promise<Api.Reply> {
      if (isClosed) return closed(message);
      try {
        post({ kind: "message", text: JSON.stringify(message ?? null) });
      } catch {
        return refusal(message, "bad_message", "the message cannot be written as JSON");
      }
      return new Promise((answer) => waiting.push({ message, answer }));
    }

    const complete = new Promise<void>((done) => {
      onComplete = done;
    });
    worker.onerror = async () => fail(await whyNot(address));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      clearTimeout(silence);
      if (data.kind === "reply") waiting.shift()?.answer(JSON.parse(data.text));
      else if (data.kind === "progress") onProgress?.(data.share);
      else if (data.kind === "ready") resolve({ send, complete, close } as Api.Engine);
      else if (data.kind === "complete") onComplete();
      else if (data.kind === "failed") fail(data.trouble);
      else if (data.version === VERSION) post({ kind: "start", keep });
      else fail("damaged");
    };
  });
