// A board for any position or game, with variations and the engine's lines.

import { useEffect, useRef } from "preact/hooks";
import { confirm, Menu } from "../parts/dialogs";
import { BestLines, EvaluationBar } from "../parts/evaluation";
import { copy } from "../parts/giving";
import { useOwned } from "../parts/hooks";
import { Missing } from "../parts/missing";
import { askForNewBoard } from "../parts/new-game";
import { askWhatToOpen } from "../parts/open";
import { Proofs } from "../parts/proofs";
import { Stage, StepTools, Tool } from "../parts/stage";
import { Switch } from "../parts/switches";
import { Variations } from "../parts/variations";
import { lastStudied, newStudy, Study, studyFound } from "../state/analysis";
import { arrow, EMPTY_BOARD, problem, proofMarks } from "../state/marks";
import { complain, openDialog } from "../state/notices";
import { type Kept, keptGame, wholePgn } from "../state/past-games";
import { beginGame } from "../state/play";
import { go, replace, route } from "../state/route";
import { useLines, useProofs } from "../state/searches";
import { chosenSkill, settings } from "../state/settings";
import { describeGame, rulesOf } from "../state/variants";
import { capital, flip } from "../state/words";

async function playFrom({ kept, current }: Study): Promise<void> {
  const { fen, turn } = current.value ?? kept.state;
  const wrong = await beginGame({
    op: "new",
    ...rulesOf(kept.state),
    fen,
    human: turn,
    ...chosenSkill(),
  });
  if (wrong) complain(wrong);
  else go("play");
}

function More({ study }: { study: Study }) {
  const [{ kept }, current] = [study, study.current.value];
  return (
    <Menu
      title={describeGame(kept.state)}
      deeds={[
        ["Open…", () => askWhatToOpen(studyFound)],
        ["Flip board", () => flip(study.bottom)],
        kept.isStudy && current?.parent && ["Make it the main line", () => study.makeMainLine()],
        !study.isPlayed &&
          current?.parent && [
            "Delete from this move",
            () =>
              confirm("Delete this move, and all after it?", "Yes, delete", () => study.remove()),
          ],
        ["Copy FEN", () => copy("FEN", current?.fen ?? kept.state.fen)],
        ["Copy PGN", async () => copy("PGN", await wholePgn(kept))],
        !current?.message && ["Play from here", () => playFrom(study)],
        kept.state.moves.length > 0 && ["Review the game", () => go(`review=${kept.id}`)],
      ]}
    >
      <Switch name="showsLines" />
    </Menu>
  );
}

function Analyser({ kept, ply }: { kept: Kept; ply: number }) {
  const study = useOwned(
    kept.id,
    () => new Study(kept),
    (own) => own.start(ply),
  );
  const [current, told, isOn] = [
    study.current.value,
    study.adviser.advice.value,
    settings.now.value.showsLines,
  ];
  const { analysis, wrong } = useLines((isOn && study.subject.value) || null);
  const proofs = useProofs(rulesOf(kept.state), isOn && !current?.message ? current : null);
  const share = useRef(0.5);
  share.current = isOn ? (analysis?.white_expectation ?? share.current) : 0.5;
  const advice = told ?? (wrong ? problem(wrong) : null);
  const best = analysis?.lines[0]?.moves.slice(0, 1).map((move) => arrow(move, "paleBlue"));
  return (
    <Stage
      kind="studies"
      shown={current ?? EMPTY_BOARD}
      bottom={study.bottom.value}
      marks={told?.marks ?? (proofs ? proofMarks(proofs) : best)}
      over={<EvaluationBar analysis={analysis} share={share.current} />}
      status={current ? (current.message ?? `${capital(current.turn)} to move`) : "Loading…"}
      advice={advice}
      onMove={(move) => study.move(move)}
      moves={<Variations study={study} />}
      tools={
        <>
          <Tool icon="new" label="New board" onClick={askForNewBoard} />
          <Tool icon="more" label="More" onClick={() => openDialog(<More study={study} />)} />
          <Tool
            icon="hint"
            label="Hint"
            isOff={!current?.legal.length}
            onClick={() => study.hint()}
          />
          <StepTools
            step={(plies) => study.step(plies)}
            isFirst={!current?.parent}
            isLast={!current?.children.length}
          />
        </>
      }
    >
      {analysis && <BestLines analysis={analysis} onMove={(move) => study.move(move)} />}
      {proofs && <Proofs results={proofs} />}
    </Stage>
  );
}

async function openLastOrNew(): Promise<void> {
  const kept = lastStudied() ?? (await newStudy({ op: "new", human: "both" }));
  if (typeof kept === "string") complain(kept);
  else if (route.value.view === "analysis") replace(`analysis=${kept.id}`);
}

/** The argument is a kept game's id, and perhaps a slash and the ply to show. */
export function AnalysisScreen({ argument }: { argument: string }) {
  const [id = "", ply] = argument.split("/");
  useEffect(() => void (id || openLastOrNew()), [id]);
  if (!id)
    return (
      <Stage
        shown={EMPTY_BOARD}
        bottom="white"
        status="Loading…"
        canType={false}
        onMove={async () => false}
        tools={null}
      />
    );
  const kept = keptGame(id);
  return kept ? (
    <Analyser kept={kept} ply={Number(ply) || 0} />
  ) : (
    <Missing what="game" place="games" />
  );
}
