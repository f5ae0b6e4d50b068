// The little of Node.js and boardgame.io that cmd/mudload/peer.cjs uses, so that neither need be installed to check it.
declare const process: { argv: string[] };
declare const console: { log(line: string): void };
declare function require(id: string): unknown;

declare module "boardgame.io/core" {
  export const INVALID_MOVE: "INVALID_MOVE";
}

declare module "boardgame.io/server" {
  export function Server(options: { games: object[]; origins: boolean }): {
    app: { listen(port: number, hostOrReady: string | (() => void), ready?: () => void): unknown };
    run(port: number, ready: () => void): Promise<unknown>;
  };
}
