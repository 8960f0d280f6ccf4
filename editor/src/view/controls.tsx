import type { Fault } from "polyturn";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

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
  value: number;
  step?: number;
  onChange: (value: number) => void;
}) {
  const [typed, setTyped] = useState<string>();
  return (
    <label class="field number">
      <span>{props.label}</span>
      <input
        type="number"
        step={props.step ?? "any"}
        value={typed ?? props.value}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget: { value, valueAsNumber } }) => {
          setTyped(value);
          if (Number.isFinite(valueAsNumber)) props.onChange(valueAsNumber);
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

export function Problem({ fault }: { fault?: Fault }) {
  if (!fault) return null;
  return (
    <p class="message error" role="alert">
      {fault.piece && <b>{fault.piece}: </b>}
      {fault.message}
      {fault.help && `; ${fault.help}`}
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
