import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { workerApi } from "./modules";
import { tuneEngine } from "./nodeTuning";

tuneEngine();
expose(workerApi, nodeEndpoint(parentPort!));
