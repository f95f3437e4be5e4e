import { afterAll } from "vitest";
import { cleanUp } from "./stores.ts";

// Test files share their modules, so a hook in one of those would be added for the first file alone.
afterAll(cleanUp);
