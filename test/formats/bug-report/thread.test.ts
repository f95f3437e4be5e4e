import { expect, it } from "vitest";
import { firstDraft } from "../../support/bug-reports.ts";

const ERROR = "```\nError: lid lock is jammed shut\n```";

async function recordOf(body, comments = [], more = {}) {
  const posts = comments.map(([login, text, extra]) => ({ author: { login }, body: text, ...extra }));
  const url = "https://github.com/example-org/kilnworks/issues/3";
  return (await firstDraft({ title: "Lid is stuck", url, author: { login: "asker" }, body, comments: posts, ...more }))
    .record;
}

it.each([
  [
    "confirmed by the reporter",
    [
      ["h1", "Try changing `LATCH` to `off`."],
      ["asker", "ok, it helped"],
    ],
    ["Change `LATCH` to `off`"],
  ],
  [
    "confirmed by name",
    [
      ["h1", "Could you try oiling the hinge?"],
      ["h2", "Use a crowbar."],
      ["asker", "@h1 That did it!"],
    ],
    ["Oiling the hinge"],
  ],
  [
    "only thanked for",
    [
      ["h1", "Turning off `LATCH` should do."],
      ["asker", "Perfect, thank you!"],
    ],
    ["Turn off `LATCH`"],
  ],
  [
    "confirmed in another language",
    [
      ["h1", "Setze `LATCH=0`."],
      ["asker", "Danke, das hat funktioniert!"],
    ],
    ["Setze `LATCH=0`"],
  ],
  [
    "told after a lead-in",
    [["asker", "After a long search, I fixed the issue by pinning Latchlib."]],
    ["Pin Latchlib"],
  ],
  ["told of a name", [["h1", "It comes from Latchlib and upgrading it to 2.1 fixed it."]], ["Upgrade Latchlib to 2.1"]],
  [
    "given by a maintainer",
    [["h1", "Pass `--force` for now.", { authorAssociation: "MEMBER" }]],
    ["Pass `--force` for now"],
  ],
  [
    "not yet tried",
    [
      ["h1", "Use a crowbar."],
      ["asker", "Thanks, I will try that."],
    ],
    [],
  ],
  ["a request for details", [["h1", "Run it with `-v` and paste the log.", { authorAssociation: "OWNER" }]], []],
  [
    "a bot's",
    [
      ["github-actions", "Workaround: remove the label."],
      ["x", "I am a bot. Workaround: comment."],
    ],
    [],
  ],
])("takes the right solutions from a suggestion that is %s", async (_name, comments, titles) => {
  expect((await recordOf(ERROR, comments)).children.map(({ title }) => title)).toEqual(titles);
});

it("takes the last advice of a closed issue, unless it was closed as not planned", async () => {
  const comments = [["h1", "Run it as the kiln's owner."]];
  expect((await recordOf(ERROR, comments, { state: "CLOSED" })).children).toHaveLength(1);
  const dropped = await recordOf(ERROR, comments, { state: "CLOSED", stateReason: "NOT_PLANNED" });
  expect([dropped.children, dropped.body]).toEqual([[], expect.stringContaining("**Reply 1**\n\n- Run it as")]);
});

it("lists what the reporter tried in vain, also at another's word", async () => {
  const body = `${ERROR}\n\nI installed liblatch and rebooted however same error each time.`;
  const { data, children } = await recordOf(body, [
    ["h1", "Try oiling the hinge."],
    ["asker", "No luck."],
  ]);
  expect([children, data.pack.known_negative_results]).toEqual([
    [],
    ["I installed liblatch and rebooted. Result: same error each time.", "Oiling the hinge. Result: No luck."],
  ]);
});

it.each([
  ["启动时报错 LatchError: lid lock is jammed shut，无法继续。", ["LatchError: lid lock is jammed shut"]],
  ["起動すると lid sensor not found と出ます", ["lid sensor not found"]],
  ["Beim Start kommt die Meldung: latch: address already in use", ["latch: address already in use"]],
  ["I get LatchError: lid lock is jammed shut when I lift it.", ["LatchError: lid lock is jammed shut"]],
  ["1. Lift the lid\n2. See error: as above", undefined],
  ["The build fails and I cannot tell why.", undefined],
  ["```\nBUILD FAILED in 2s\n```", undefined],
  ["It calls `new Error(message, options)` there.", undefined],
])("finds the error outside a fence, and takes no prose or banner for one: %j", async (body, errors) => {
  expect((await recordOf(body)).data.pack.exact_signature).toEqual(errors);
});

it.each([
  ["Extension version: 0.4.0\nVersion: 1.88.1", "kilnworks", "0.4.0"],
  ["### 🔥 Kilnworks SDK Version\n\n3.8.2\n\n### Xcode Version\n\n15.2", "kilnworks", "3.8.2"],
  ["```\nnpm ERR! engine Unsupported engine for latch\n$ npm --version\n7.5.2\n```", "npm", "7.5.2"],
  ["```\ngo: latch requires a newer go version\n$ go version\ngo version go1.19.2 linux/amd64\n```", "Go", "1.19.2"],
])("takes the version of the tool that failed from %j", async (body, product, from) => {
  expect((await recordOf(body)).data.versions).toMatchObject([{ product, from }]);
});

it("keeps an issue's id when it is retitled", async () => {
  expect((await recordOf(ERROR, [], { title: "Other" })).id).toBe((await recordOf("Text")).id);
});

it.each([
  ["Latchlib was too old, and bumping it to 2.1 made the error go away.", ["Bump Latchlib to 2.1"]],
  ["The cause was an old Latchlib. Updated to 2.1 and it compiles now.", ["Update Latchlib to 2.1"]],
  ["It was Latchlib, since removing it took care of that.", ["Remove Latchlib"]],
  ["With Latchlib 2.1 the error is gone.", ["Use Latchlib 2.1"]],
  ["What worked in the end was reinstalling Latchlib.", ["Reinstall Latchlib"]],
  ["I expect that the error goes away when I restart the kiln.", []],
  ["Same on Windows 11.2, no idea how to get around it.", []],
  ["I run the build and it compiles, then the upload hangs.", []],
])("tells a fix in the report's own words from a wish or a step: %j", async (words, titles) => {
  const { children, data } = await recordOf(`${ERROR}\n\n${words}`);
  expect([children.map(({ title }) => title), data.versions]).toEqual([titles, undefined]);
});

it.each([
  ["`LATCH` must be off on gas.", "That was the problem. Thanks", 1],
  ["Have you tried turning `LATCH` off?", "great, fires fine now", 1],
  ["Is `LATCH` set?", "Yes.", 0],
  ["Could you run `kiln doctor` and paste the output?", "Sure, thanks for looking", 0],
])("counts %j as a fix only if %j agrees to it", async (suggestion, answer, count) => {
  const thread = [
    ["h1", suggestion],
    ["asker", answer],
  ];
  expect((await recordOf(ERROR, thread)).children).toHaveLength(count);
});

it.each([
  "We added liblatch to the image, though it fails in the same way.",
  "I added liblatch and rebooted however the error is shown every time.",
  "I switched to liblatch, sadly it did not change a thing.",
  "Even after installing liblatch I get this.",
])("takes %j for a failed attempt", async (words) => {
  const { data } = await recordOf(`${ERROR}\n\n${words}`);
  expect(data.pack.known_negative_results).toEqual([expect.stringContaining("liblatch")]);
});

it.each([
  ["It ends with an error.\n\n```\n$ kiln open\nReading state\nlatch: lid is too hot\n```", ["latch: lid is too hot"]],
  ["My settings:\n\n```\nname: my little test kiln\n```", undefined],
  ["The following error is shown.\n\n> Lid is `hot` today\n\nTo avoid this, wait.", ["Lid is `hot` today"]],
])("takes an unlabelled line only where the text speaks of an error: %j", async (body, errors) => {
  expect((await recordOf(body)).data.pack.exact_signature).toEqual(errors);
});

it("takes a plugin's version over that of the host that it is named after", async () => {
  const url = "https://github.com/example-org/studio-timer/issues/3";
  const { data } = await recordOf("Studio version: 1.5.3\nPlugin: 0.9.2", [["h1", "Just released 0.9.3 with a fix."]], {
    url,
  });
  expect(data.versions).toMatchObject([{ from: "0.9.2", fixed_in: "0.9.3" }]);
});
