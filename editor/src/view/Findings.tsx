// What `check` found, each with a way to its piece or line, and to settle it.

import type { ReadOptions } from "polyturn";

import type { Finding } from "../engine/jobs";
import { offers } from "../model/flags";

const MOST = 50;

interface Props {
  findings: Finding[];
  options: ReadOptions;
  onSettle: (options: ReadOptions) => void;
  onPiece?: (name: string) => void;
}

export function Findings({ findings, options, onSettle, onPiece }: Props) {
  return (
    <>
      {findings.slice(0, MOST).map(({ level, text, piece, line, excerpt }) => (
        <div class={`message ${level}`}>
          {piece &&
            (onPiece ? (
              <button onClick={() => onPiece(piece)}>{piece}</button>
            ) : (
              <b>{piece}:</b>
            ))}{" "}
          {text}{" "}
          {offers(text, options).map(([flag, settled]) => (
            <button onClick={() => onSettle(settled)}>Read with {flag}</button>
          ))}
          {line && (
            <pre>
              {excerpt?.map(([number, source]) => (
                <div class={number === line ? "meant" : ""}>
                  {number} │ {source}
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
