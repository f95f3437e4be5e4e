import type { App } from "../context.ts";
import { redirect } from "../respond.ts";
import { deskAccountRoutes } from "./account.ts";
import { deskAddRoutes } from "./add.ts";
import { deskAttentionRoutes } from "./attention.ts";
import { contributeRoutes } from "./contribute.ts";
import { deskDraftRoutes } from "./draft-list.ts";
import { deskEditRoutes } from "./edit.ts";
import { deskImportRoutes } from "./import.ts";
import { deskInsightRoutes } from "./insights.ts";
import { deskPeopleRoutes } from "./people.ts";
import { deskRecordRoutes } from "./records.ts";
import { deskReviewRoutes } from "./review.ts";
import { signInRoutes } from "./sign-in.ts";
import { signInLinkRoutes } from "./sign-in-link.ts";
import { providerRoutes } from "./sign-in-provider.ts";

/** Addresses that stay in the address bar after a form, or that people type, and where a visit to each leads. */
const DETOURS = {
  "/desk/": "/desk",
  "/desk/decide": "/desk",
  "/desk/draft": "/desk/add",
  "/desk/drafts": "/desk/add",
  "/desk/import": "/desk/add",
};

export function deskRoutes(app: App): void {
  for (const add of [
    signInRoutes,
    signInLinkRoutes,
    providerRoutes,
    contributeRoutes,
    deskAccountRoutes,
    deskPeopleRoutes,
    deskReviewRoutes,
    deskAttentionRoutes,
    deskAddRoutes,
    deskDraftRoutes,
    deskImportRoutes,
    deskEditRoutes,
    deskRecordRoutes,
    deskInsightRoutes,
  ])
    add(app);
  for (const [path, target] of Object.entries(DETOURS)) app.get(path, (c) => redirect(c, 303, target));
}
