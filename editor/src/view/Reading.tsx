// The flags and the rules that the file is read with.

import type { ReadOptions, Role, Rules } from "polyturn";
import { useEffect, useRef, useState } from "preact/hooks";

import { files, useJob } from "../engine/client";
import { flags, without } from "../model/flags";
import { ROLES, roleOf, withRole, withRules } from "../model/rules";
import type { Source } from "../model/work";
import { Choice, Dialog, Fixes, Problem, download, type Taker } from "./controls";

interface Props {
  file: Source;
  onRead: (options: ReadOptions) => void;
}

export function Reading({ file: { name, options }, onRead }: Props) {
  const all = flags(options);
  const rules = options.rules as Rules | undefined;
  const setRole = (path: string, role?: Role) =>
    rules && onRead({ ...options, rules: withRole(rules, path, role) });
  if (all.length === 0) return null;
  return (
    <div class="reading" role="group" aria-label="Reading">
      <div class="row middle">
        <span class="hint">Read with</span>
        {all.map((flag) => {
          const text = flag.key === "rules" ? "--rules" : flag.text;
          return (
            <button aria-label={`Remove ${text}`} onClick={() => onRead(without(options, flag))}>
              {text} ×
            </button>
          );
        })}
        {rules && (
          <button
            onClick={() =>
              download(`${name.replace(/\.\w+$/, "")}.rules`, `${JSON.stringify(rules, null, 2)}\n`)
            }
          >
            Save the rules
          </button>
        )}
      </div>
      {rules && (
        <div class="row">
          {Object.keys(rules.fields).map((path) => (
            <div class="rule">
              <Choice
                label={path}
                value={roleOf(rules, path)}
                options={ROLES}
                onChange={(role) => setRole(path, role)}
              />
              <button aria-label={`Remove the rule for ${path}`} onClick={() => setRole(path)}>
                ×
              </button>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

/** Where rules cannot say how the file is read, a flag settles each doubt. */
function Flags({ file, take }: { file: Source; take: Taker }) {
  const { value = [], fault } = useJob(files, "findings", [file], [file]);
  const doubts = new Map(
    value.filter(({ fixes }) => fixes?.length).map((each) => [each.text, each]),
  );
  return (
    <>
      <Problem fault={fault} />
      {Array.from(doubts.values(), ({ text, fixes }) => (
        <p class="message warning">
          {text}
          <Fixes {...{ fixes, take }} />
        </p>
      ))}
    </>
  );
}

/** Rules leave nothing to a guess, so it asks about all the doubts of the file at once. */
export function RolesDialog(props: Props & { asked: string; take: Taker; onClose: () => void }) {
  const { file, asked, take, onRead, onClose } = props;
  const { value, fault } = useJob(files, "proposal", [file], [file]);
  const [chosen, setRules] = useState<Rules>();
  const rules = chosen ?? value?.rules;
  const first = useRef<HTMLDivElement>(null);
  useEffect(() => first.current?.querySelector("select")?.focus(), [value]);
  return (
    <Dialog title="What do these values mean?" onClose={onClose}>
      {fault && <Flags {...{ file, take }} />}
      {rules && (
        <>
          {value?.doubts.map(([path, reason]) => (
            <div ref={`${path}.`.startsWith(`${asked}.`) ? first : undefined}>
              <Choice
                label={path}
                value={roleOf(rules, path)}
                options={ROLES}
                onChange={(role) => setRules(withRole(rules, path, role))}
              />
              <small>{reason}</small>
            </div>
          ))}
          <button
            class="primary"
            onClick={() => {
              onRead(withRules(file.options, rules));
              onClose();
            }}
          >
            Use these roles
          </button>
        </>
      )}
    </Dialog>
  );
}
