import { z } from "zod";
import { DisplayName, Identity, IssuedToken, Operator, Role, Token } from "../model/access/access.ts";
import { Receipt } from "../model/access/receipt.ts";
import { DateOrTime, strictObject } from "../model/fields.ts";
import { PageQuery, Pagination } from "../model/pagination.ts";
import { CREATED, NoInput, tagged, writeOperation } from "./operation.ts";

export const ACCESS_OPERATIONS = tagged("Access", {
  whoami: {
    method: "get",
    path: "/api/v1/whoami",
    summary: "Who the token belongs to",
    reply: Identity,
  },
  join: {
    method: "post",
    path: "/api/v1/join",
    summary: "Get an unverified contributor's token, where joining is open",
    body: z.object({ name: DisplayName }),
    reply: IssuedToken,
    statuses: CREATED,
  },
  listTokens: {
    method: "get",
    path: "/api/v1/tokens",
    summary: "List tokens",
    role: "admin",
    query: PageQuery,
    reply: z.object({ results: z.array(Token), pagination: Pagination }),
  },
  createToken: writeOperation({
    path: "/api/v1/tokens",
    summary: "Make a token for a verified operator",
    role: "admin",
    body: strictObject({
      operator: DisplayName.describe("A verified operator of this name is used, or made."),
      role: Role,
      agent: DisplayName.optional().describe("The agent that will hold it. The default is the operator's name."),
      expires_at: DateOrTime.optional(),
    }),
    reply: IssuedToken,
    statuses: CREATED,
  }),
  rotateToken: writeOperation({
    path: "/api/v1/tokens/{id}/rotate",
    summary: "Replace your token or, as an admin, any",
    role: "reader",
    body: NoInput,
    reply: IssuedToken,
    statuses: CREATED,
  }),
  revokeToken: writeOperation({
    path: "/api/v1/tokens/{id}/revoke",
    summary: "Revoke your token or, as an admin, any",
    role: "reader",
    body: NoInput,
    reply: Token,
  }),
  discountToken: writeOperation({
    path: "/api/v1/tokens/{id}/discount",
    summary: "Stop counting a token's outcomes from a given time",
    role: "admin",
    body: strictObject({
      since: z.union([DateOrTime, z.null()]).describe("Its outcomes from then on stop counting. Null undoes it."),
    }),
    reply: Token,
  }),
  listOperators: {
    method: "get",
    path: "/api/v1/operators",
    summary: "List operators",
    role: "admin",
    query: PageQuery,
    reply: z.object({ results: z.array(Operator), pagination: Pagination }),
  },
  verifyOperator: writeOperation({
    path: "/api/v1/operators/{id}/verify",
    summary: "Verify an operator",
    role: "admin",
    body: NoInput,
    reply: Operator,
  }),
  blockOperator: writeOperation({
    path: "/api/v1/operators/{id}/block",
    summary: "Refuse an operator's tokens and stop counting its outcomes",
    role: "admin",
    body: NoInput,
    reply: Operator,
  }),
  unblockOperator: writeOperation({
    path: "/api/v1/operators/{id}/unblock",
    summary: "Undo a block",
    role: "admin",
    body: NoInput,
    reply: Operator,
  }),
  getReceipt: {
    method: "get",
    path: "/api/v1/operations/{key}",
    summary: "The receipt of a write",
    role: "contributor",
    reply: Receipt,
  },
});
