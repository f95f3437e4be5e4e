import { mkdirSync, writeFileSync } from "node:fs";
import { createApp } from "../src/http/app.ts";
import { openApiDocument } from "../src/http/routes/openapi.ts";

mkdirSync("openapi", { recursive: true });
writeFileSync("openapi/openapi.json", `${JSON.stringify(openApiDocument(createApp()), null, 2)}\n`);
