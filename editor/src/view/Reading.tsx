// The flags and the rules that the file is read with.

import type { ReadOptions, Role, Rules } from "polyturn";
import { useState } from "preact/hooks";

import { files, useJob } from "../engine/client";
import { flags, without } from "../model/flags";
import { ROLES, roleOf, withRole, withRules } from "../model/rules";
import type { Source } from "../model/work";
import { Choice, Dialog, Problem, download } from "./controls";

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

/** Rules leave nothing to a guess, so it asks about all the doubts of the file at once. */
export function RolesDialog({ file, onRead, onClose }: Props & { onClose: () => void }) {
  const { value, fault } = useJob(files, "proposal", [file], [file]);
  const [chosen, setRules] = useState<Rules>();
  const rules = chosen ?? value?.rules;
  return (
    <Dialog title="What do these values mean?" onClose={onClose}>
      <Problem fault={fault} />
      {fault && <p class="hint">The flags that the Turn card offers settle it without rules.</p>}
      {rules && (
        <>
          {value?.doubts.map(([path, reason]) => (
            <div>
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
