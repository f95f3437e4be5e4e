CREATE TABLE "wordings" (
	"id" text PRIMARY KEY NOT NULL,
	"problem_id" text NOT NULL,
	"number" bigint NOT NULL,
	"text" text NOT NULL,
	"unreviewed" boolean DEFAULT false NOT NULL,
	"operator_id" text NOT NULL,
	"shared_with" text,
	"created_at" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "derived_parts" (
	"name" text PRIMARY KEY NOT NULL,
	"version" integer DEFAULT 0 NOT NULL,
	"total" integer DEFAULT 0 NOT NULL,
	"remaining" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "rebuild_queue" (
	"part" text NOT NULL,
	"record_id" text NOT NULL,
	CONSTRAINT "rebuild_queue_part_record_id_pk" PRIMARY KEY("part","record_id")
);
--> statement-breakpoint
CREATE TABLE "revision_steps" (
	"record_id" text NOT NULL,
	"revision" integer NOT NULL,
	"steps_hash" text,
	"evidence_revision" integer NOT NULL,
	CONSTRAINT "revision_steps_record_id_revision_pk" PRIMARY KEY("record_id","revision")
);
--> statement-breakpoint
CREATE TABLE "unsafe_revisions" (
	"record_id" text NOT NULL,
	"revision" integer NOT NULL,
	CONSTRAINT "unsafe_revisions_record_id_revision_pk" PRIMARY KEY("record_id","revision")
);
--> statement-breakpoint
ALTER TABLE "documents" DISABLE ROW LEVEL SECURITY;--> statement-breakpoint
DROP TABLE "documents" CASCADE;--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "product_key" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "reported_at" text;--> statement-breakpoint
ALTER TABLE "tallies" ADD COLUMN "independent_partly" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "feedback" ADD COLUMN "discounted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "feedback" ADD COLUMN "answered" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "proposals" ADD COLUMN "shared_with" text;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "updated_number" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "unreviewed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "shared_with" text;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "reported_incorrect" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "has_open_question" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "has_wordings" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "merit" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "revisions" ADD COLUMN "carries_evidence" text;--> statement-breakpoint
ALTER TABLE "store_state" ADD COLUMN "rebuilt_slices" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "wordings" ADD CONSTRAINT "wordings_problem_id_records_id_fk" FOREIGN KEY ("problem_id") REFERENCES "public"."records"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "wordings" ADD CONSTRAINT "wordings_operator_id_operators_id_fk" FOREIGN KEY ("operator_id") REFERENCES "public"."operators"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "wordings_by_problem" ON "wordings" USING btree ("problem_id","number");--> statement-breakpoint
CREATE INDEX "standings_by_time" ON "standings" USING btree ("record_id","revision","reported_at");--> statement-breakpoint
CREATE INDEX "records_by_update" ON "records" USING btree ("updated_number","updated_at") WHERE "records"."kind" = 'problem';--> statement-breakpoint
CREATE INDEX "records_by_sharer" ON "records" USING btree ("shared_with") WHERE "records"."shared_with" is not null;--> statement-breakpoint
INSERT INTO unsafe_revisions SELECT record_id, revision FROM revisions WHERE NOT public_safe AND suppressed_at IS NULL;
--> statement-breakpoint
INSERT INTO derived_parts (name, version)
SELECT unnest('{signatures,evidence,record_columns,search,privacy}'::text[]), 1 FROM store_state WHERE index_version <> '';
--> statement-breakpoint
UPDATE feedback f SET discounted = true WHERE created_at >= (SELECT discounted_since FROM tokens WHERE id = f.token_id);
--> statement-breakpoint
UPDATE feedback SET answered = true WHERE id IN (SELECT reply_to FROM feedback WHERE review = 'approved');
--> statement-breakpoint
ALTER TABLE "outcomes" DROP COLUMN "normal_environment";--> statement-breakpoint
ALTER TABLE "outcomes" DROP COLUMN "environment_key";--> statement-breakpoint
ALTER TABLE "outcomes" DROP COLUMN "version_key";--> statement-breakpoint
ALTER TABLE "revisions" DROP COLUMN "public_safe";--> statement-breakpoint
ALTER TABLE "store_state" DROP COLUMN "index_version";
--> statement-breakpoint
-- Suppression now erases an outcome's environment with its note, also where only the note was erased before.
CREATE OR REPLACE FUNCTION guard_outcome() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  moderated text[] := '{review,discounted}';
BEGIN
  IF NEW.suppressed_at = coalesce(OLD.suppressed_at, NEW.suppressed_at) AND NEW.note IS NULL AND NEW.environment::text = '{}' THEN
    moderated := moderated || '{note,environment,suppressed_at}'::text[];
  END IF;
  IF to_jsonb(NEW) - moderated = to_jsonb(OLD) - moderated THEN
    RETURN NEW;
  END IF;
  RAISE EXCEPTION 'outcomes is append-only' USING ERRCODE = 'restrict_violation';
END $$;
