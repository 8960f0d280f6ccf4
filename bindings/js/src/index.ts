// `polyturn`. With the engine inside, it needs no fetch, no await and no bundler plugin.

import { inflateSync } from "fflate";

import { initSync } from "../generated/engine.js";
import { packed } from "../generated/packed.js";

initSync({ module: inflateSync(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))) });

export * from "./api.js";
