import type { Fault, Fix } from "polyturn";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { isForReading, spelled } from "../model/flags";

export function Choice<T extends string>(props: {
  label: string;
  value: T;
  /** Each value, and its text. */
  options: Partial<Record<T, string>>;
  onChange: (value: T) => void;
}) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as T)}
      >
        {Object.entries<string | undefined>(props.options).map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** What is typed stays while the field has the focus, so that "1." can become "1.5". */
export function NumberField(props: {
  label: string;
  value?: number;
  step?: number;
  /** What holds while it is empty. */
  placeholder?: string;
  onChange: (value: number) => void;
  onClear?: () => void;
}) {
  const [typed, setTyped] = useState<string>();
  return (
    <label class="field number">
      <span>{props.label}</span>
      <input
        type="number"
        step={props.step ?? "any"}
        placeholder={props.placeholder}
        value={typed ?? props.value ?? ""}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget: { value, valueAsNumber } }) => {
          setTyped(value);
          if (Number.isFinite(valueAsNumber)) props.onChange(valueAsNumber);
          else props.onClear?.();
        }}
      />
    </label>
  );
}

export function Check(props: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** What taking a fix does, or nothing if it cannot be taken here. */
export type Taker = (fix: Fix) => (() => void) | undefined;

export function Fixes({ fixes = [], take }: { fixes?: Fix[]; take?: Taker }) {
  return (
    <span class="fixes">
      {fixes.map((fix) => {
        const onClick = take?.(fix);
        return (
          onClick && (
            <button onClick={onClick} title={fix.when ? `If ${fix.when}` : undefined}>
              {isForReading(fix) ? "Read with" : "Use"} {spelled(fix)}
            </button>
          )
        );
      })}
    </span>
  );
}

export function Problem({ fault, take }: { fault?: Fault; take?: Taker }) {
  if (!fault) return null;
  return (
    <p class="message error" role="alert">
      {fault.piece && <b>{fault.piece}: </b>}
      {fault.message}
      {fault.help && `; ${fault.help}`}
      <Fixes fixes={fault.fixes} take={take} />
    </p>
  );
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} onClose={props.onClose} aria-label={props.title}>
      <div class="heading">
        <h2>{props.title}</h2>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </div>
      {props.children}
    </dialog>
  );
}

export function download(name: string, content: BlobPart): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([content])),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
