import { useState } from "preact/hooks";

import { resolve, type Item, type Kind } from "../model/work";
import { Thumbnail, css } from "./Figure";

const PAGE = 40;
/** A larger piece is listed without its picture, which would hold up the page. */
const MOST_BYTES = 50_000;
export const KINDS: Record<Kind, string> = {
  square: "Squares",
  hex: "Hexagons",
  triangle: "Triangles",
  outline: "Outline",
};

interface Props {
  items: Item[];
  selected: number;
  onSelect: (id: number) => void;
  onAdd: (kind: Kind) => void;
}

export function PieceList({ items, selected, onSelect, onAdd }: Props) {
  const [search, setSearch] = useState("");
  const [count, setCount] = useState(PAGE);
  const found = items.filter((item) => item.name.toLowerCase().includes(search.toLowerCase()));
  const shown = found.filter((item, index) => index < count || item.id === selected);
  return (
    <nav class="card pieces" aria-label="Pieces">
      <h2>New piece</h2>
      <div class="kinds">
        {Object.entries(KINDS).map(([kind, text]) => (
          <button onClick={() => onAdd(kind as Kind)}>+ {text}</button>
        ))}
      </div>
      <h2>
        Pieces <span class="hint">{items.length}</span>
      </h2>
      {(items.length > PAGE || search) && (
        <input
          type="search"
          aria-label="Find a piece"
          placeholder="Find"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ul>
        {shown.map((item) => {
          const own = item.base.length < MOST_BYTES ? resolve(item) : undefined;
          return (
            <li key={item.id}>
              <button aria-pressed={item.id === selected} onClick={() => onSelect(item.id)}>
                {own && <Thumbnail drawing={own.drawing} color={css(own.color)} />}
                <span>{item.name}</span>
                {(own?.fault ?? item.refusal) && (
                  <b class="bad" aria-label="has a fault">
                    !
                  </b>
                )}
              </button>
            </li>
          );
        })}
        {found.length > shown.length && (
          <li>
            <button onClick={() => setCount(count + PAGE)}>Show more</button>
          </li>
        )}
      </ul>
    </nav>
  );
}
