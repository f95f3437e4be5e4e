import { expect, test } from "vitest";
import { problem } from "../../../support/builders.ts";
import { formIn, signedInAs, signedInEditor, visitor } from "../../../support/desk-visitor.ts";
import { tablesHolding } from "../../../support/scene.ts";
import { startServer } from "../../../support/server.ts";

const server = await startServer();
await server.import([problem({ id: "kept" })]);

const PAGES = ["/", "/products", "/problems", "/problems/kept", "/problems/kept/history", "/search", "/connect"];
const isSignedIn = async (who) => (await who.get("/")).text.includes("Sign out");
const copyOf = ({ cookie }) => Object.assign(visitor(server), { cookie });

test("the cookie holds no token, and neither the store nor an export holds the cookie", async () => {
  const token = await server.token("Ada", "editor");
  const editor = visitor(server);
  await editor.signIn(token);
  const secret = editor.cookie.split(".")[1];
  expect([secret.length, editor.cookie.includes(token.slice(4))]).toEqual([43, false]);
  expect(await tablesHolding(server, secret)).toEqual([]);
  expect(await (await server.local("/api/v1/export")).text()).not.toContain("session");
});

test("signing out ends a copy of the cookie too, and no other session", async () => {
  const [editor, elsewhere] = [await signedInEditor(server), await signedInEditor(server)];
  const copy = copyOf(editor);
  expect(await isSignedIn(copy)).toBe(true);
  await editor.submit(await editor.get("/problems/kept"), "/sign-out");
  expect([await isSignedIn(copy), await isSignedIn(elsewhere)]).toEqual([false, true]);
  expect((await copy.get("/desk/sign-in")).text).toContain("Your session has ended.");
});

test("Sign out works from a tab of an earlier sign-in, but not from another site", async () => {
  const editor = await signedInEditor(server);
  const oldTab = await editor.get("/");
  await editor.signIn(await server.token("Bo", "contributor"));
  for (const origin of ["https://other.example", "null", undefined])
    expect((await editor.submit(oldTab, "/sign-out", {}, { origin })).status).toBe(403);
  expect(await isSignedIn(editor)).toBe(true);
  expect((await editor.submit(oldTab, "/sign-out")).status).toBe(303);
  expect(await isSignedIn(editor)).toBe(false);
  expect((await editor.submit(oldTab, "/sign-out")).status).toBe(303);
});

test("a block ends the operator's sessions for good", async () => {
  const { token, operator_id } = await server.issue("Blocked", "contributor");
  const person = visitor(server);
  await person.signIn(token);
  await server.admin(`operators/${operator_id}/block`);
  expect(await isSignedIn(person)).toBe(false);
  await server.admin(`operators/${operator_id}/unblock`);
  expect(await isSignedIn(person)).toBe(false);
});

test("every page names who is signed in, and no cache gives it to anyone else", async () => {
  const [one, other] = [await signedInAs(server, "Una <b>", "reader"), await signedInAs(server, "Otto", "contributor")];
  for (const path of PAGES) {
    const [own, strangers, others] = [await one.get(path), await visitor(server).get(path), await other.get(path)];
    expect(own.text, path).toContain("Una &lt;b&gt;");
    expect(own.headers.get("cache-control"), path).toBe("private, no-store");
    expect(others.text, path).toContain("Otto");
    expect(others.text + strangers.text, path).not.toContain("Una &lt;");
    expect(strangers.text, path).toContain(">Sign in<");
    expect(strangers.headers.get("cache-control"), path).toContain("public");
    expect(strangers.headers.get("vary"), path).toContain("Cookie");
    expect(strangers.headers.has("set-cookie"), path).toBe(false);
  }
  expect(formIn(await one.get("/nowhere"), "/sign-out").fields.form_token).toBeTruthy();
});

test("a message shows once, and cannot be put in an address", async () => {
  const editor = await signedInEditor(server);
  const done = await editor.submit(await editor.get("/desk/records/kept"), "/reviewed");
  expect(done.headers.get("location")).toBe("/desk/records/kept");
  expect((await editor.follow(done)).text).toContain("Marked as still true today.");
  expect((await editor.follow(done)).text).not.toContain("Marked as still true today.");
  expect((await editor.get("/desk/records/kept?done=withdrawn")).text).not.toContain("Withdrawn. It has left");
});

test("a session ends after 30 days", async () => {
  const editor = await signedInEditor(server);
  server.setDate(new Date(Date.now() + 29 * 86_400_000));
  expect(await isSignedIn(editor)).toBe(true);
  server.setDate(new Date(Date.now() + 31 * 86_400_000));
  expect(await isSignedIn(editor)).toBe(false);
});
