// node serve.js PORT [FOLDER]: games are kept in memory, or as files in the folder.

import boardgame from "boardgame.io/dist/cjs/server.js";
import { cribbage } from "./cribbage.js";

const [port, dir] = process.argv.slice(2);
const db = dir ? new boardgame.FlatFile({ dir }) : undefined;
const server = boardgame.Server({ games: [cribbage], db, origins: [] });

// Its own run() would listen on every address.
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, ready) => listen(Number(port), "127.0.0.1", ready);
await server.run(Number(port));
