import fc from "fast-check";
import { expect, test } from "vitest";
import { recordInput } from "../../support/arbitraries.ts";
import { uniqueId } from "../../support/builders.ts";
import { startServer } from "../../support/server.ts";

test("any valid record survives import, fetch and import again, as JSON and as Markdown", async () => {
  const server = await startServer();
  const token = await server.token("editors", "editor");
  const send = async (body: unknown, type = "application/json") =>
    (await server.post("/api/v1/import?accept_findings=true", body, { token, headers: { "content-type": type } })).body;

  await fc.assert(
    fc.asyncProperty(recordInput, async (generated) => {
      const id = uniqueId();
      const children = (generated.children ?? []).map((child, at) => ({ ...child, id: `${id}-fix-${at}` }));
      const record = JSON.parse(JSON.stringify({ ...generated, id, children }));
      expect(await send(record)).toMatchObject({ created: 1 + children.length, rejected: [] });

      const served = await server.json(`/problems/${id}.json`);
      const withoutEmptyBody = ({ body, ...rest }) => (body ? { ...rest, body } : rest);
      const { children: sentChildren, ...sent } = record;
      expect(served).toMatchObject(withoutEmptyBody(sent));
      for (const child of sentChildren)
        expect(await server.json(`/solutions/${child.id}.json`)).toMatchObject(withoutEmptyBody(child));

      const unchanged = { created: 0, revised: 0, unchanged: 1 + children.length, rejected: [] };
      expect(await send(record)).toMatchObject(unchanged);
      expect(await send(served)).toMatchObject(unchanged);
      expect(await send((await server.get(`/problems/${id}.md`)).text, "text/markdown")).toMatchObject(unchanged);
      for (const suffix of ["", ".md?view=brief"])
        expect((await server.get(`/problems/${id}${suffix}`)).status).toBe(200);
    }),
    { seed: 20_261_225, numRuns: 40 },
  );
});
