import { expect } from "vitest";
import { read } from "./http-client.ts";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const unescaped = (html) => html.replace(/&(amp|lt|gt|quot|#39);/g, (_all, name) => ENTITIES[name]);
const attribute = (tag, name) => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1];

/** What a browser would send from the form whose action ends in `ending`, with no box ticked that was not. */
export function formIn(page, ending) {
  const form = page.text.match(/<form .*?<\/form>/gs).find((html) => attribute(html, "action")?.endsWith(ending));
  expect(form, `a form for ${ending}`).toBeDefined();
  const inputs = (form.match(/<input [^>]*>/g) ?? [])
    .filter((tag) => attribute(tag, "type") !== "file" && (!/"(checkbox|radio)"/.test(tag) || tag.includes(" checked")))
    .map((tag) => [attribute(tag, "name"), attribute(tag, "value") ?? ""]);
  const boxes = [...form.matchAll(/(<textarea[^>]*>)\n?(.*?)<\/textarea>/gs)].map(([, tag, text]) => [
    attribute(tag, "name"),
    text,
  ]);
  const fields = Object.fromEntries([...inputs, ...boxes].map(([name, value]) => [name, unescaped(value)]));
  return { action: attribute(form, "action"), fields };
}

function withCookiesSet(header, lines) {
  const pairs = [...header.split("; "), ...lines.map((line) => line.split(";")[0])];
  const jar = new Map(pairs.map((pair) => [pair.split("=")[0], pair]));
  return [...jar.values()].filter((pair) => /=./.test(pair)).join("; ");
}

/** The fields that tick the boxes of a page's privacy findings, one for each. */
export function findingTicks(page) {
  return [...page.text.matchAll(/type="checkbox" name="(accept-\w+)"/g)].map(([, name]) => ({ [name]: "yes" }));
}

/** What a reader sees of a page. */
export const wordsOf = (page) =>
  unescaped(page.text.replace(/<textarea.*?<\/textarea>|<[^>]+>/gs, " ")).replace(/\s+/g, " ");

/** Someone with a browser, without the browser: cookies, an Origin header, and CRLF in forms. */
export function visitor(server, origin = server.url) {
  const call = async (path, init = {}) => {
    const all = { accept: "text/html", cookie: self.cookie, ...init.headers };
    const headers = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
    const reply = await read(await fetch(server.url + path, { ...init, headers, redirect: "manual" }));
    self.cookie = withCookiesSet(self.cookie, reply.headers.getSetCookie());
    return reply;
  };
  const self = {
    cookie: "",
    get: (path, headers = {}) => call(path, { headers }),
    post(path, fields, headers = {}) {
      const pairs = Object.entries(fields).map(([name, value]) => [name, value.replace(/\r?\n/g, "\r\n")]);
      return call(path, { method: "POST", body: new URLSearchParams(pairs), headers: { origin, ...headers } });
    },
    submit(page, ending, changes = {}, headers = {}) {
      const { action, fields } = formIn(page, ending);
      return self.post(action, { ...fields, ...changes }, headers);
    },
    /** Sends files with the form on `page`, or else on the Add page. */
    async upload(ending, files, changes = {}, page = undefined) {
      const { action, fields } = formIn(page ?? (await self.get("/desk/add")), ending);
      const body = new FormData();
      for (const [name, value] of Object.entries({ ...fields, ...changes })) body.append(name, value);
      for (const [name, content] of Object.entries(files)) body.append("files", new Blob([content]), name);
      return call(action, { method: "POST", body, headers: { origin } });
    },
    /** The page that a reply redirects to. */
    follow: (reply) => self.get(reply.headers.get("location")),
    /** Opens a sign-in link, and presses its button. */
    async useLink(url) {
      const { pathname } = new URL(url);
      return self.submit(await self.get(pathname), pathname);
    },
    signIn: async (token, path = "/desk/sign-in") => self.submit(await self.get(path), "/sign-in", { token }),
  };
  return self;
}

export type Visitor = ReturnType<typeof visitor>;

export async function signedInAs(server, name, role) {
  const person = visitor(server);
  expect((await person.signIn(await server.token(name, role))).status).toBe(303);
  return person;
}

export const signedInEditor = (server, name = "Ada") => signedInAs(server, name, "editor");
