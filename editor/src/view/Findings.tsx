// What `check` found, each with a way to its piece or line, and to settle it.

import type { Finding } from "../engine/jobs";
import { Fixes, type Taker } from "./controls";

const MOST = 50;

interface Props {
  findings: Finding[];
  take: Taker;
  onPiece?: (name: string) => void;
}

/** `text`, with its first letter marked. */
function Marked({ text }: { text: string }) {
  const [first = " ", ...rest] = text;
  return (
    <>
      <mark>{first}</mark>
      {rest.join("")}
    </>
  );
}

export function Findings({ findings, take, onPiece }: Props) {
  return (
    <>
      {findings.slice(0, MOST).map(({ level, text, fixes, piece, line, column, excerpt }) => (
        <div class={`message ${level}`}>
          {piece &&
            (onPiece ? (
              <button onClick={() => onPiece(piece)}>{piece}</button>
            ) : (
              <b>{piece}:</b>
            ))}{" "}
          {text}
          <Fixes fixes={fixes} take={take} />
          {line && (
            <small>
              Line {line}, column {column}
            </small>
          )}
          {line && (
            <pre>
              {excerpt?.map(([number, before, rest]) => (
                <div class={number === line ? "meant" : ""}>
                  {number} │ {before}
                  {number === line ? <Marked text={rest} /> : rest}
                </div>
              ))}
            </pre>
          )}
        </div>
      ))}
      {findings.length > MOST && (
        <p class="hint">And {findings.length - MOST} more, which polyturn check lists.</p>
      )}
    </>
  );
}
