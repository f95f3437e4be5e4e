import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import type { Json } from "./http-client.ts";
import { onCleanup } from "./stores.ts";

export type Action = { shell: string } | { tool: string; input: object };

/** Plays the model. Each action that it yields is answered with all that the client then sends, as JSON text. */
export type Script = Generator<Action, void, string>;

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

function messagesEvents(id: string, action?: Action) {
  const [name, input] = !action
    ? []
    : "shell" in action
      ? ["Bash", { command: action.shell }]
      : [`mcp__casebook__${action.tool}`, action.input];
  const [block, delta, stop_reason] = action
    ? [
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
        "tool_use",
      ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: "Finished." }, "end_turn"];
  return [
    { type: "message_start", message: { id, type: "message", role: "assistant", model: "mock", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
}

function responsesEvents(id: string, action?: Action) {
  const call = (target: object, input: object) => ({
    type: "function_call",
    call_id: id,
    ...target,
    arguments: JSON.stringify(input),
  });
  const item = !action
    ? { type: "message", role: "assistant", content: [{ type: "output_text", text: "Finished." }] }
    : "shell" in action
      ? call({ name: "exec_command" }, { cmd: action.shell })
      : call({ namespace: "mcp__casebook", name: action.tool }, action.input);
  return [
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ];
}

/** Anthropic's Messages API and OpenAI's Responses API. */
const APIS = {
  "/v1/messages": { history: "messages", events: messagesEvents },
  "/v1/responses": { history: "input", events: responsesEvents },
};

const isFromModel = ({ role, type }: Json) => role === "assistant" || type === "function_call";

/** A model on loopback. As a client's proxy it connects to nothing, which keeps the client off the network. */
export async function startMockModel(script: Script) {
  let turns = 0;
  const progress: { isDone: boolean; error?: unknown } = { isDone: false };
  const server = createServer(async (request, response) => {
    const api = APIS[request.url?.split("?")[0] ?? ""];
    if (!api || request.method !== "POST") return void response.writeHead(404).end();
    const body: Json = await json(request);
    const history = body[api.history];
    let action: Action | undefined;
    try {
      // A request with no tools is on the side, such as one for a title.
      if (body.tools?.length > 0) {
        const { done, value } = script.next(JSON.stringify(history.slice(history.findLastIndex(isFromModel) + 1)));
        progress.isDone = Boolean(done);
        action = value || undefined;
      }
    } catch (error) {
      progress.error = error;
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    turns += 1;
    const events = api.events(`turn_${turns}`, action);
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onCleanup(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, progress };
}
