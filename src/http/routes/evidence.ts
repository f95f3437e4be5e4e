import { giveFeedback } from "../../actions/evidence/give-feedback.ts";
import { reportOutcome } from "../../actions/evidence/report-outcome.ts";
import type { App } from "../context.ts";
import { addWrites } from "./define-route.ts";

export function evidenceRoutes(app: App): void {
  addWrites(app, reportOutcome, giveFeedback);
}
