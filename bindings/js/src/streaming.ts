// `polyturn/streaming`. The browser compiles the engine while it downloads.

import start from "../generated/engine.js";

await start({ module_or_path: new URL("./polyturn.wasm", import.meta.url) });

export * from "./api.js";
