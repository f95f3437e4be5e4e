import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { Refusal } from "../../model/errors.ts";
import { deleteHeldForm, findHeldForm, saveHeldForm } from "../../store/access/held-forms.ts";
import type { Services } from "../services.ts";

// A form waits here while its writer signs in. It has not passed the privacy guard, and may hold a whole log,
// so it is encrypted with a secret that only their browser keeps.

export const HELD_SECONDS = 3600;

const CIPHER = "aes-256-gcm";

type Fields = Record<string, string | undefined>;

/** One form of one browser. */
export interface HeldFormKey {
  secret: string;
  path: string;
}

const derive = ({ secret, path }: HeldFormKey, use: "name" | "key"): Buffer =>
  createHmac("sha256", secret).update(`${use} ${path}`).digest();

const nameOf = (key: HeldFormKey): string => derive(key, "name").toString("hex");

export async function holdForm({ store, clock }: Services, key: HeldFormKey, fields: Fields): Promise<void> {
  const iv = randomBytes(12);
  const cipher = createCipheriv(CIPHER, derive(key, "key"), iv);
  const text = Buffer.concat([cipher.update(JSON.stringify(fields)), cipher.final()]);
  const sealed = [iv, cipher.getAuthTag(), text].map((part) => part.toString("base64url")).join(".");
  const now = clock();
  const expires_at = new Date(now.getTime() + HELD_SECONDS * 1000).toISOString();
  if (await saveHeldForm(store.db, { hash: nameOf(key), sealed, expires_at }, now.toISOString())) return;
  throw new Refusal("overloaded", "There is no room to keep your text. Sign in in another tab, and send it from here.");
}

export async function readHeldForm({ store, clock }: Services, key: HeldFormKey): Promise<Fields | undefined> {
  const sealed = await findHeldForm(store.db, nameOf(key), clock().toISOString());
  const [iv, tag, text] = sealed?.split(".").map((part) => Buffer.from(part, "base64url")) ?? [];
  if (!iv || !tag || !text) return undefined;
  const decipher = createDecipheriv(CIPHER, derive(key, "key"), iv).setAuthTag(tag);
  return JSON.parse(Buffer.concat([decipher.update(text), decipher.final()]).toString());
}

export function dropHeldForm({ store }: Services, key: HeldFormKey): Promise<void> {
  return deleteHeldForm(store.db, nameOf(key));
}
