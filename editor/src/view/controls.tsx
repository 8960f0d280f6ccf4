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

let gestures = 0;

/** Names what is entered in a field until `end`, so that it undoes as one step. */
export function useGesture() {
  const own = useRef<string | undefined>(undefined);
  return {
    id: () => (own.current ??= `field ${++gestures}`),
    end: () => (own.current = undefined),
  };
}

/** What is typed stays while the field has the focus, so that "1." can become "1.5". */
export function NumberField(props: {
  label: string;
  value?: number;
  step?: number;
  /** Whether only multiples of `step` are taken. */
  isStrict?: boolean;
  /** What holds while it is empty. */
  placeholder?: string;
  onChange: (value: number, gesture: string) => void;
  onClear?: () => void;
}) {
  const [typed, setTyped] = useState<{ text: string; value?: number; isRefused?: boolean }>();
  const gesture = useGesture();
  // An undo changes the value from outside.
  const own = typed?.value === props.value ? typed : undefined;
  return (
    <label class="field number">
      <span>{props.label}</span>
      <input
        type="number"
        aria-label={props.label}
        aria-invalid={own?.isRefused}
        step={props.step ?? "any"}
        placeholder={props.placeholder}
        value={own?.text ?? props.value ?? ""}
        onBlur={() => {
          setTyped(undefined);
          gesture.end();
        }}
        onInput={({ currentTarget: { value: text, valueAsNumber: value } }) => {
          if (!Number.isFinite(value)) {
            setTyped({ text, value: props.onClear ? undefined : props.value });
            props.onClear?.();
          } else if (props.isStrict && value % (props.step ?? 1) !== 0) {
            setTyped({ text, value: props.value, isRefused: true });
          } else {
            setTyped({ text, value });
            props.onChange(value, gesture.id());
          }
        }}
      />
      {own?.isRefused && <small role="status">In steps of {props.step ?? 1}</small>}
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
