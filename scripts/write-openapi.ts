import { writeFileSync } from "node:fs";
import { clientRoutes } from "../src/api/operations.ts";
import { createApp } from "../src/http/app.ts";
import { openApiDocument } from "../src/http/routes/openapi.ts";

const write = (file: string, value: unknown): void => writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);

write("openapi/openapi.json", openApiDocument(createApp()));
write("src/client/routes.json", clientRoutes());
