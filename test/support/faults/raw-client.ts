import { connect } from "node:net";

/** A connection on which the test writes HTTP by hand. `closed` gives all that the server said. */
export function rawClient(url: string, firstBytes: string) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  let heard = "";
  socket.on("data", (bytes) => {
    heard += bytes;
  });
  socket.write(firstBytes);
  const closed = new Promise<string>((resolve) => socket.once("close", () => resolve(heard)));
  return { socket, closed, heard: () => heard };
}

export function postHead(path: string, headers: Record<string, string | number>) {
  const all = { host: "127.0.0.1", "content-type": "application/json", ...headers };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n`;
}
