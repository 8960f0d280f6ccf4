import { faultOf } from "../model/work";
import { jobs, type Jobs } from "./jobs";

onmessage = ({ data: [name, args] }: MessageEvent<[keyof Jobs, unknown[]]>) => {
  try {
    postMessage({ value: (jobs[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    postMessage({ fault: faultOf(error) });
  }
};
